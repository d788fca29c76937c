"""Finds and replaces the `<img>` tags of a page, and leaves the rest of it as it was written."""

from __future__ import annotations

from html import escape
from html.parser import HTMLParser
from itertools import accumulate
from typing import Callable, NamedTuple


class Image(NamedTuple):
    number: int
    start: int
    end: int
    attributes: dict[str, str]
    is_in_picture: bool

    @property
    def address(self) -> str:
        return self.attributes.get("src", "")


class _ImageFinder(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.images: list[Image] = []
        self._line_starts = [0, *accumulate(len(line) + 1 for line in html.split("\n"))]
        self._in_picture = False
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "picture":
            self._in_picture = True
        elif tag == "img":
            line, column = self.getpos()
            start = self._line_starts[line - 1] + column
            end = start + len(self.get_starttag_text() or "")
            attributes = {name: value or "" for name, value in attrs}
            self.images.append(Image(len(self.images), start, end, attributes, self._in_picture))

    def handle_endtag(self, tag: str) -> None:
        if tag == "picture":
            self._in_picture = False


def replace_images(html: str, replacement: Callable[[Image], str | None]) -> str:
    """An image stays if `replacement` gives None."""
    pieces = []
    done = 0
    for image in _ImageFinder(html).images:
        replaced = replacement(image)
        if replaced is not None:
            pieces += [html[done : image.start], replaced]
            done = image.end
    return "".join(pieces) + html[done:]


def with_class(image: Image, name: str) -> str:
    classes = [*image.attributes.get("class", "").split(), name]
    attributes = {**image.attributes, "class": " ".join(classes)}
    written = " ".join(f'{key}="{escape(value)}"' for key, value in attributes.items())
    return f"<img {written} />"
