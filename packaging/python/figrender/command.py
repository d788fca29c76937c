"""Runs figrender and reads its JSON report, which docs/commands.md describes."""

from __future__ import annotations

import glob
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from figrender.program import find_program


class CannotRunError(Exception):
    """figrender gave no report."""


@dataclass(frozen=True)
class Diagnostic:
    is_error: bool
    path: Path | None
    line: int | None
    text: str


@dataclass(frozen=True)
class Report:
    """Every path is absolute."""

    diagnostics: list[Diagnostic]
    inputs: list[str]  # As globs.
    outputs: set[Path]
    exports: dict[Path, Path]


def build_or_check(project: Path, check_only: bool) -> Report:
    return run(project, "check" if check_only else "build")


def run(project: Path, *arguments: str) -> Report:
    """Runs a command as if in the folder `project`."""
    project = project.resolve()
    if not project.is_dir():
        raise CannotRunError(f"figrender's project is set to {project}, which is not a folder")
    try:
        finished = subprocess.run(
            [find_program(), "-C", str(project), *arguments, "--format", "json"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
    except OSError as error:
        raise CannotRunError(f"cannot run figrender: {error}") from error
    if not finished.stdout:
        raise CannotRunError(
            finished.stderr.strip() or f"figrender ended with status {finished.returncode}"
        )
    return _read_report(json.loads(finished.stdout), project)


def _read_report(report: dict[str, Any], project: Path) -> Report:
    if "root" not in report:
        raise CannotRunError(f"{find_program()} is too old: install figrender 0.2 or later")
    root = (project / (report["root"] or ".")).resolve()
    figures = report["figures"]
    return Report(
        diagnostics=[_read_diagnostic(each, root) for each in report["diagnostics"]],
        inputs=[f"{glob.escape(str(root))}/{pattern}" for pattern in report["inputs"]],
        outputs={(root / path).resolve() for figure in figures for path in figure["outputs"]},
        exports={
            (root / output).resolve(): root / file
            for figure in figures
            for output, file in figure.get("exports", {}).items()
        },
    )


def _read_diagnostic(diagnostic: dict[str, Any], root: Path) -> Diagnostic:
    lines = [diagnostic["message"]]
    lines += [f"included from {at['path']}:{at['line']}" for at in diagnostic["included_from"]]
    if diagnostic["hint"]:
        lines.append(f"hint: {diagnostic['hint']}")
    return Diagnostic(
        # To `build` an orphan is only a warning, but a page may still show it.
        is_error=diagnostic["severity"] == "error" or diagnostic["rule"] == "orphan",
        path=root / diagnostic["path"] if diagnostic["path"] else None,
        line=diagnostic["line"],
        text="\n".join(lines),
    )
