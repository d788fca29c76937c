"""The MkDocs plug-in `figrender`. docs/sites.md describes its options."""

from __future__ import annotations

import logging
import os
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from figrender.command import CannotRunError, Diagnostic, build_or_check
from figrender.inline import inline_figures
from figrender.watch import InputWatcher

# `--strict` counts the warnings of the loggers below "mkdocs".
log = logging.getLogger("mkdocs.plugins.figrender")


class FigrenderConfig(Config):  # type: ignore[no-untyped-call]
    check_only = config_options.Type(bool, default=False)
    inline = config_options.Type(bool, default=False)
    project = config_options.Type(str, default=".")


class FigrenderPlugin(BasePlugin[FigrenderConfig]):  # type: ignore[no-untyped-call]
    def __init__(self) -> None:
        self._watcher: InputWatcher | None = None
        self._inputs: list[str] = []
        self._outputs: set[Path] = set()
        self._figures_by_url: dict[str, Path] = {}

    def on_startup(self, **_: Any) -> None:
        """Having this makes `mkdocs serve` keep the plug-in from one build to the next."""

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        project = Path(config.config_file_path).parent / self.config.project
        try:
            report = build_or_check(project, self.config.check_only)
        except CannotRunError as error:
            raise PluginError(str(error)) from error
        for diagnostic in report.diagnostics:
            level = logging.WARNING if diagnostic.is_error else logging.INFO
            log.log(level, "%s: %s", _place_of(diagnostic), diagnostic.text)
        self._outputs = report.outputs
        self._inputs = report.inputs
        if self._watcher:
            self._watcher.patterns = self._inputs

    def on_serve(self, server: LiveReloadServer, /, **_: Any) -> LiveReloadServer:
        self._watcher = InputWatcher(self._inputs)
        server.watch(str(self._watcher.signal))
        return server

    def on_shutdown(self) -> None:
        if self._watcher:
            self._watcher.stop()

    def on_nav(self, _nav: object, /, *, files: Files, **_: Any) -> None:
        # By now other plug-ins have settled the files, such as which language's has a URL.
        paths = {file.url: Path(file.abs_src_path) for file in files if file.abs_src_path}
        self._figures_by_url = {
            urljoin("/", url): path
            for url, path in paths.items()
            if path.suffix == ".svg" and path.resolve() in self._outputs
        }

    def on_page_content(self, html: str, /, *, page: Page, **_: Any) -> str:
        if not self.config.inline:
            return html
        page_url = urljoin("/", page.url)
        return inline_figures(html, lambda src: self._figures_by_url.get(urljoin(page_url, src)))


def _place_of(diagnostic: Diagnostic) -> str:
    if diagnostic.path is None:
        return "figrender"
    path = os.path.relpath(diagnostic.path)
    return f"{path}:{diagnostic.line}" if diagnostic.line else path
