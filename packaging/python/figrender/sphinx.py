"""The Sphinx extension `figrender.sphinx`. docs/sites.md describes its options."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError
from sphinx.util import logging

from figrender import themes
from figrender.command import CannotRunError, Diagnostic, build_or_check, run

log = logging.getLogger(__name__)

_SVG = "image/svg+xml"
_PDF = "application/pdf"


class _Figures:
    """The figures of one run of Sphinx."""

    def __init__(self) -> None:
        self._outputs: set[Path] = set()
        self._pdfs: dict[Path, Path] = {}
        self._styled: set[Path] = set()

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

    def add_stylesheet(self, app: Sphinx) -> None:
        stylesheet = themes.stylesheet_for(_theme_names(app))
        self._styled = themes.figures_with_two_palettes(self._outputs if stylesheet else ())
        if stylesheet and self._styled:
            themes.write_stylesheet(Path(app.outdir, "_static"), stylesheet)
            app.add_css_file(themes.STYLESHEET_NAME)

    def outdated_pages(self, _app: Sphinx, environment: BuildEnvironment, *_: object) -> set[str]:
        """A page that has not changed would miss a figure's new language, or its new class."""
        # What is put on the environment is kept until the next run.
        earlier = vars(environment).get("figrender_outputs")
        now = vars(environment)["figrender_outputs"] = (self._outputs, self._styled)
        if earlier == now:
            return set()
        return {page for pages, _ in environment.images.values() for page in pages}

    def use_pdfs(self, app: Sphinx, doctree: nodes.document, docname: str) -> None:
        for image in doctree.findall(nodes.image):
            svg = _svg_of(app, image)
            pdf = svg and self._pdfs.get(svg)
            if pdf:
                image["uri"] = str(pdf)
                image["candidates"] = {_PDF: str(pdf)}
                app.env.images.add_file(docname, str(pdf))

    def add_classes(self, app: Sphinx, doctree: nodes.document, _docname: str) -> None:
        for image in doctree.findall(nodes.image):
            if _svg_of(app, image) in self._styled:
                image["classes"].append(themes.FIGURE_CLASS)


def _svg_of(app: Sphinx, image: nodes.image) -> Path | None:
    # Sphinx has put the file in the page's language here.
    candidates: dict[str, str] = image.get("candidates", {})
    svg = candidates.get(_SVG) or candidates.get("*")
    return Path(app.srcdir, svg).resolve() if svg else None


def _theme_names(app: Sphinx) -> list[str]:
    """The theme of a web site, and then those that it inherits from."""
    # The colours of an e-book are up to the program that shows it.
    if not isinstance(app.builder, StandaloneHTMLBuilder) or app.builder.name == "epub":
        return []
    return [Path(folder).name for folder in app.builder.theme.get_theme_dirs()]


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
    app.connect("builder-inited", figures.add_stylesheet)
    app.connect("env-get-outdated", figures.outdated_pages)
    app.connect("doctree-resolved", figures.use_pdfs)
    app.connect("doctree-resolved", figures.add_classes)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
