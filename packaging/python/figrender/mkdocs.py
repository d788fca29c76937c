"""The MkDocs plug-in `figrender`. docs/sites.md describes its options."""

from __future__ import annotations

import logging
import os
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urljoin

from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.theme import Theme
from mkdocs.utils import get_theme_dir, get_themes

from figrender import themes
from figrender.command import CannotRunError, Diagnostic, build_or_check
from figrender.images import Image, replace_images, with_class
from figrender.inline import inlined
from figrender.watch import InputWatcher

# `--strict` counts the warnings of the loggers below "mkdocs".
log = logging.getLogger("mkdocs.plugins.figrender")

_STYLESHEET = f"assets/{themes.STYLESHEET_NAME}"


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
        self._stylesheet: str | None = None
        self._styled: set[Path] = set()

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
        self._stylesheet = themes.stylesheet_for(_names_of(config.theme))
        self._styled = themes.figures_with_two_palettes(self._outputs if self._stylesheet else ())
        # A plug-in for languages builds several times with one configuration.
        if self._styled and _STYLESHEET not in config.extra_css:
            config.extra_css.insert(0, _STYLESHEET)  # The site's own come later, and win.

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if self._stylesheet and self._styled:
            themes.write_stylesheet(Path(config.site_dir, _STYLESHEET).parent, self._stylesheet)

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
            urljoin("/", url): path.resolve()
            for url, path in paths.items()
            if path.suffix == ".svg" and path.resolve() in self._outputs
        }

    def on_page_content(self, html: str, /, *, page: Page, **_: Any) -> str:
        if not self.config.inline and not self._styled:
            return html
        return replace_images(html, lambda image: self._replacement(image, page))

    def _replacement(self, image: Image, page: Page) -> str | None:
        # MkDocs leaves an address that is not ASCII as it was written, but quotes a file's.
        address = quote(unquote(image.address.partition("#")[0]))
        figure = self._figures_by_url.get(urljoin(urljoin("/", page.url), address))
        if figure and self.config.inline and (element := inlined(figure, image)):
            return element
        return with_class(image, themes.FIGURE_CLASS) if figure in self._styled else None


def _names_of(theme: Theme) -> list[str]:
    """As themes.css has them, for the theme and then for those that it extends."""
    candidates = {*themes.rules_by_theme(), "material"} & set(get_themes())
    names_by_folder = {get_theme_dir(name): name for name in candidates}
    names = [names_by_folder[folder] for folder in theme.dirs if folder in names_by_folder]
    # Before MkDocs 1.5 a theme has no `get`.
    if "material" in names and not ("palette" in theme and theme["palette"]):
        names.append("material without a palette")
    return names


def _place_of(diagnostic: Diagnostic) -> str:
    if diagnostic.path is None:
        return "figrender"
    path = os.path.relpath(diagnostic.path)
    return f"{path}:{diagnostic.line}" if diagnostic.line else path
