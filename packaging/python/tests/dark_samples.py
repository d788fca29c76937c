"""Figures for dark pages, and the CSS that the manual gives for them."""

from __future__ import annotations

import re

from conftest import PACKAGE


def drawing(body: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="240" height="60">{body}</svg>'


_LABEL = '<text x="60" y="42" font-size="32" font-weight="bold">Order</text>'
TRANSPARENT = drawing(_LABEL)
OPAQUE = drawing('<rect width="240" height="60" fill="white"/>' + _LABEL)
# Not figrender's, though it too changes with the colour scheme.
FOREIGN = drawing("<style>@media (prefers-color-scheme:dark){text{fill:red}}</style>" + _LABEL)


def blocks_in_manual(heading: str, language: str) -> list[str]:
    manual = (PACKAGE.parents[1] / "docs/sites.md").read_text(encoding="utf-8")
    section = manual.split(f"\n### {heading}\n")[1].split("\n##")[0]
    return re.findall(rf"```{language}\n(.*?)```", section, re.DOTALL)


def css_in_manual(heading: str, theme: str) -> str:
    """The paragraph whose comment names the theme. Empty if there is none."""
    [css] = blocks_in_manual(heading, "css")
    for paragraph in css.split("\n\n"):
        if theme in re.split(r",\s+", paragraph[len("/* ") : paragraph.index(" */")]):
            return paragraph
    return ""
