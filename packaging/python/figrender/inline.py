"""Puts figures into a page in place of the images that show them."""

from __future__ import annotations

import re
from html import escape
from pathlib import Path
from xml.dom import minidom

from figrender.command import OUTPUT_MARKER
from figrender.images import Image

_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}

# What the page would hand down to the figure, as it is for an image.
_AS_IN_AN_IMAGE = (
    "display:contents;color:#000;font:initial;letter-spacing:normal;word-spacing:normal;"
    "text-transform:none;white-space:normal"
)


def inlined(figure: Path, image: Image) -> str | None:
    """None for a figure that has to stay an image."""
    # The page chooses its file, by `<picture>` or by `#only-dark`.
    if image.is_in_picture or "#" in image.address:
        return None
    svg = figure.read_bytes()
    # The styles and scripts of a copy would reach the page.
    if OUTPUT_MARKER not in svg:
        return None
    return _as_element(svg, image.attributes, f"-{image.number}")


def _as_element(svg: bytes, image: dict[str, str], id_suffix: str) -> str:
    root = minidom.parseString(svg).documentElement
    assert root is not None
    _make_ids_unique(root, id_suffix)
    _take_over_attributes(root, image)
    _make_accessible(root, image.get("alt", "").strip())
    _let_it_scale(root)
    for link in root.getElementsByTagName("a"):
        if not link.hasAttribute("color"):
            link.setAttribute("style", "color:inherit;" + link.getAttribute("style"))
    tooltip = f' title="{escape(image["title"])}"' if "title" in image else ""
    return f'<span style="{_AS_IN_AN_IMAGE}"{tooltip}>{root.toxml()}</span>'


def _make_accessible(root: minidom.Element, alt: str) -> None:
    """The page's words name the figure. Without any, it keeps the name that it has."""
    if alt:
        root.setAttribute("aria-label", alt)
        if root.hasAttribute("aria-labelledby"):  # It would win over the label.
            root.removeAttribute("aria-labelledby")
    # A screen reader does not look inside an image.
    if root.getAttribute("role") == "img" and root.getElementsByTagName("a"):
        root.setAttribute("role", "group")


def _let_it_scale(root: minidom.Element) -> None:
    """With no viewBox, a narrow page would cut the figure off."""
    size = [_pixels(root.getAttribute(side)) for side in ("width", "height")]
    if all(size) and not root.hasAttribute("viewBox"):
        root.setAttribute("viewBox", f"0 0 {size[0]:g} {size[1]:g}")


def _pixels(length: str) -> float | None:
    match = re.fullmatch(r"(\d*\.?\d+)([a-z]*)", length.strip())
    if not match or match[2] not in _PIXELS_IN:
        return None
    return float(match[1]) * _PIXELS_IN[match[2]]


def _make_ids_unique(root: minidom.Element, suffix: str) -> None:
    """Figures share the id of a like marker or gradient, and one in a hidden tab is not drawn."""
    elements = [root, *root.getElementsByTagName("*")]
    ids = {element.getAttribute("id") for element in elements} - {""}

    def renamed(text: str, reference: str) -> str:
        return re.sub(reference, lambda name: name[0] + (suffix if name[0] in ids else ""), text)

    for element in elements:
        for name, value in element.attributes.items():
            names_ids = name in ("id", "aria-labelledby", "aria-describedby")
            if names_ids or "#" in value:
                element.setAttribute(name, renamed(value, r"\S+" if names_ids else r"(?<=#)[\w-]+"))
        if element.tagName == "style":
            for rules in element.childNodes:
                rules.nodeValue = renamed(rules.nodeValue or "", r"(?<=#)[\w-]+")


def _take_over_attributes(root: minidom.Element, image: dict[str, str]) -> None:
    styles = [root.getAttribute("style"), "max-width:100%", "height:auto"]
    if "height" in image and "width" not in image:
        styles.append("width:auto")
    for side in ("width", "height"):
        if side in image:
            styles.append(f"{side}:{image[side]}{'px' if image[side].isdigit() else ''}")
    if image.get("align") in ("left", "right"):
        styles.append(f"float:{image['align']}")
    styles.append(image.get("style", ""))
    root.setAttribute("style", ";".join(filter(None, styles)))

    classes = ["figrender", root.getAttribute("class"), image.get("class", "")]
    root.setAttribute("class", " ".join(filter(None, classes)))
    # A figure's own styles may need the id that it has.
    if "id" in image and not root.hasAttribute("id"):
        root.setAttribute("id", image["id"])
