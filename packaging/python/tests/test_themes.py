"""What the plug-in and the extension add for dark pages. try_dark_pages.py has the real themes."""

from __future__ import annotations

import re
import shutil

import pytest
from conftest import PACKAGE, Site
from dark_samples import FOREIGN, OPAQUE, blocks_in_manual

PICTURES = ("图 一", "copied", "foreign")


@pytest.fixture(autouse=True)
def figures(site: Site) -> None:
    shutil.rmtree(site.root / "figures")
    set_dark(site, "auto")
    site.write("figures/图 一.svg", OPAQUE)
    site.write("figures/copied.svg", FOREIGN)
    site.write("docs/img/foreign.svg", FOREIGN)


def set_dark(site: Site, mode: str) -> None:
    site.write("figrender.toml", f"dark = '{mode}'\ncopy = ['copied.svg']")


def build_mkdocs(site: Site, theme: str = "mkdocs") -> str:
    site.write("mkdocs.yml", f"site_name: Trial\ntheme: {theme}\nplugins: [figrender]")
    images = [f'![a "b" & c](<../img/{name}.svg>)' for name in PICTURES]
    site.write("docs/guide/page.md", "\n".join(images))
    site.run("mkdocs", "build", "--strict", "--no-directory-urls", "--site-dir", "out")
    return site.read("out/guide/page.html")


def build_sphinx(site: Site, theme: str = "alabaster") -> str:
    if not (site.root / "docs/conf.py").exists():  # A later build is then an incremental one.
        site.write(
            "docs/conf.py",
            f"extensions = ['figrender.sphinx']\nhtml_theme = '{theme}'\nhtml_theme_path = ['..']",
        )
        site.write("docs/index.rst", ".. toctree::\n\n   guide/page")
        images = [f".. image:: ../img/{name}.svg".replace("图 ", "图\\ ") for name in PICTURES]
        site.write("docs/guide/page.rst", "\n".join(["Page\n====\n", *images]))
    site.run("sphinx", "-W", "docs", "out")
    return site.read("out/guide/page.html")


def marked(html: str) -> list[bool]:
    return ["figrender-auto" in image for image in re.findall(r"<img [^>]*\.svg[^>]*>", html)]


def linked_stylesheet(site: Site, html: str) -> str | None:
    link = re.search(r'href="([^"]*figrender\.css)', html)
    return site.read(f"out/guide/{link[1]}") if link else None


def test_the_manual_quotes_the_rules() -> None:
    rules = (PACKAGE / "figrender/themes.css").read_text(encoding="utf-8")
    assert blocks_in_manual("Following the page", "css") == [rules]


@pytest.mark.parametrize("builder", ["mkdocs", "sphinx"])
def test_only_figures_with_two_palettes_are_styled(site: Site, builder: str) -> None:
    build = {"mkdocs": build_mkdocs, "sphinx": build_sphinx}[builder]
    for mode in ("none", "auto", "file"):
        set_dark(site, mode)
        html = build(site)
        stylesheet = linked_stylesheet(site, html)
        assert marked(html) == [mode == "auto", False, False]
        assert (stylesheet is not None) == (mode == "auto")
        if stylesheet:
            assert "img.figrender-auto { color-scheme: light; }" in stylesheet
            assert ".svg" not in stylesheet


def test_mkdocs_knows_a_theme_under_the_sites_own_templates(site: Site) -> None:
    site.write("readthedocs/main.html", '{% extends "base.html" %}')
    html = build_mkdocs(site, "{name: mkdocs, custom_dir: readthedocs}")
    assert "data-bs-theme" in (linked_stylesheet(site, html) or "")
    assert 'alt="a &quot;b&quot; &amp; c" src="../img/图' in html.replace("%E5%9B%BE", "图")


def test_mkdocs_leaves_an_unknown_theme_alone(site: Site) -> None:
    site.write("own/main.html", "{{ page.content }}")
    assert marked(build_mkdocs(site, "{name: null, custom_dir: own}")) == [False] * 3
    assert not list(site.root.rglob("figrender.css"))


@pytest.mark.parametrize(
    "parent, rule", [("furo", 'body[data-theme="dark"] img.figrender-auto'), ("basic", None)]
)
def test_sphinx_goes_by_the_nearest_theme_it_knows(
    site: Site, parent: str, rule: str | None
) -> None:
    site.write("furo/theme.conf", "[theme]\ninherit = classic")
    site.write("own/theme.conf", f"[theme]\ninherit = {parent}")
    stylesheet = linked_stylesheet(site, build_sphinx(site, "own"))
    assert rule in (stylesheet or "") if rule else stylesheet is None


@pytest.mark.parametrize("builder", ["text", "epub"])
def test_sphinx_adds_nothing_to_what_is_not_a_web_site(site: Site, builder: str) -> None:
    site.write("docs/conf.py", "extensions = ['figrender.sphinx']\nepub_theme = 'classic'")
    site.write("docs/index.rst", "Page\n====\n\n.. image:: img/图\\ 一.svg")
    site.run("sphinx", "-b", builder, "docs", "out")
    assert list(site.root.glob("out/index.*"))
    assert not list(site.root.rglob("figrender.css"))
