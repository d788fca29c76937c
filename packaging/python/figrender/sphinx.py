"""The Sphinx extension `figrender.sphinx`. docs/sites.md describes its options."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError
from sphinx.util import logging

from figrender.command import CannotRunError, Diagnostic, build_or_check, run

log = logging.getLogger(__name__)

_SVG = "image/svg+xml"
_PDF = "application/pdf"


class _Figures:
    """The figures of one run of Sphinx."""

    def __init__(self) -> None:
        self._outputs: set[Path] = set()
        self._pdfs: dict[Path, Path] = {}

    def prepare(self, app: Sphinx) -> None:
        project = Path(app.confdir, app.config.figrender_project)
        try:
            report = build_or_check(project, app.config.figrender_check_only)
            self._outputs = report.outputs
            diagnostics = report.diagnostics
            if _wants_pdfs(app):
                folder = Path(app.doctreedir, "figrender")
                exported = run(project, "export", "--to", "pdf", "--out", str(folder))
                self._pdfs = exported.exports
                # A figure that failed is stale too, which is no news.
                known = {each.path for each in diagnostics if each.is_error}
                diagnostics += [each for each in exported.diagnostics if each.path not in known]
        except CannotRunError as error:
            raise ExtensionError(str(error)) from error
        for diagnostic in diagnostics:
            _log(diagnostic)

    def outdated_pages(self, _app: Sphinx, environment: BuildEnvironment, *_: object) -> set[str]:
        """Sphinx picks a figure's language when it reads a page, and would miss a new one."""
        # What is put on the environment is kept until the next run.
        earlier = vars(environment).get("figrender_outputs")
        vars(environment)["figrender_outputs"] = self._outputs
        if earlier == self._outputs:
            return set()
        return {page for pages, _ in environment.images.values() for page in pages}

    def use_pdfs(self, app: Sphinx, doctree: nodes.document, docname: str) -> None:
        for image in doctree.findall(nodes.image):
            # Sphinx has put the file in the page's language here.
            candidates = image["candidates"]
            svg = candidates.get(_SVG) or candidates.get("*")
            pdf = svg and self._pdfs.get(Path(app.srcdir, svg).resolve())
            if pdf:
                image["uri"] = str(pdf)
                image["candidates"] = {_PDF: str(pdf)}
                app.env.images.add_file(docname, str(pdf))


def _wants_pdfs(app: Sphinx) -> bool:
    types = app.builder.supported_image_types
    return _PDF in types and _SVG not in types


def _log(diagnostic: Diagnostic) -> None:
    # Without a colon, Sphinx would take the place for the name of a document.
    place = f"{diagnostic.path}:{diagnostic.line or ''}" if diagnostic.path else None
    if diagnostic.is_error:
        log.warning("%s", diagnostic.text, location=place, type="figrender")
    else:
        log.info("%s", diagnostic.text, location=place)


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("figrender_check_only", False, "", bool)
    app.add_config_value("figrender_project", ".", "", str)
    figures = _Figures()
    app.connect("builder-inited", figures.prepare)
    app.connect("env-get-outdated", figures.outdated_pages)
    app.connect("doctree-resolved", figures.use_pdfs)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
