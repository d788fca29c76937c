"""What a theme lacks for `dark = "auto"` figures to follow its palette.

themes.css has a paragraph for each kind of theme, below a comment that names the themes.
`figrender init` prints from the same file, and docs/sites.md quotes it.
"""

from __future__ import annotations

import pkgutil
import re
from pathlib import Path
from typing import Iterable

from figrender.command import OUTPUT_MARKER

STYLESHEET_NAME = "figrender.css"
FIGURE_CLASS = "figrender-auto"

# Lines that are pasted by hand cannot tell a figure from any other SVG.
_ANY_SVG = 'img[src$=".svg"]'

# A site may have given a light theme a dark palette of its own. CSS cannot ask for an element's
# colour scheme, but it can ask for a colour that depends on it.
_UNLESS_THE_PAGE_IS_DARK = f"""\
@property --figrender-page {{ syntax: "<color>"; inherits: false; initial-value: white; }}
:has(> {_ANY_SVG}) {{ --figrender-page: light-dark(white, black); }}
@container style(--figrender-page: black) {{
  {_ANY_SVG} {{ color-scheme: dark !important; }}
}}
"""


def rules_by_theme() -> dict[str, str]:
    text = (pkgutil.get_data("figrender", "themes.css") or b"").decode()
    paragraphs = re.findall(r"/\*(.*?)\*/([^/]*)", text, re.DOTALL)
    return {
        name.strip(): rules.strip() + "\n"
        for names, rules in paragraphs
        for name in names.split(",")
    }


def stylesheet_for(themes: Iterable[str]) -> str | None:
    """`themes` is a theme and then those that it inherits from. Only FIGURE_CLASS is styled."""
    known = rules_by_theme()
    rules = next((known[theme] for theme in themes if theme in known), None)
    if rules is None:
        return None
    if "color-scheme: light" in rules and "color-scheme: dark" not in rules:
        rules += _UNLESS_THE_PAGE_IS_DARK
    return rules.replace(_ANY_SVG, f"img.{FIGURE_CLASS}")


def figures_with_two_palettes(outputs: Iterable[Path]) -> set[Path]:
    """Any other picture is better off with what its theme does, such as a white ground."""
    return {path for path in outputs if path.is_file() and _has_two_palettes(path.read_bytes())}


def _has_two_palettes(svg: bytes) -> bool:
    return OUTPUT_MARKER in svg and bool(re.search(rb"<style[^<]*prefers-color-scheme", svg))


def write_stylesheet(folder: Path, stylesheet: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / STYLESHEET_NAME).write_text(stylesheet, encoding="utf-8")
