"""Real themes in Chromium, judged by their pixels. scripts/try-dark-pages.sh runs this."""

from __future__ import annotations

import io
import os
import shutil
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Callable, Iterator, NamedTuple

import pytest
from conftest import Site
from dark_samples import FOREIGN, OPAQUE, TRANSPARENT, blocks_in_manual, css_in_manual
from PIL import Image
from selenium.webdriver import Chrome, ChromeOptions, ChromeService
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement

PAPER = {"light": (255, 255, 255), "dark": (0x1E, 0x21, 0x29)}
LEAST_CONTRAST = 4.5
LEAST_PIXELS_OF_INK = 200
DARK_CHOICES = ("dark", "coal", "navy", "ayu")
AUTOMATIC_CHOICES = ("auto", "default_theme")


class State(NamedTuple):
    system: str
    choice: str  # In the theme's toggle.

    @property
    def palette(self) -> str:
        if self.choice in AUTOMATIC_CHOICES:
            return self.system
        return "dark" if self.choice in DARK_CHOICES else "light"


def shown(browser: Chrome, selector: str) -> list[WebElement]:
    found = browser.find_elements(By.CSS_SELECTOR, selector)
    return [element for element in found if element.is_displayed()]


def menu(button: str, item: str) -> Callable[[Chrome, str], None]:
    def choose(browser: Chrome, choice: str) -> None:
        if not shown(browser, item.format(choice)):
            shown(browser, button)[0].click()
        shown(browser, item.format(choice))[0].click()

    return choose


def cycle(button: str, when_chosen: str) -> Callable[[Chrome, str], None]:
    def choose(browser: Chrome, choice: str) -> None:
        for _ in range(3):
            shown(browser, button)[0].click()
            if browser.find_elements(By.CSS_SELECTOR, when_chosen.format(choice)):
                return
        pytest.fail(f"the toggle never came to {choice}")

    return choose


@dataclass(frozen=True)
class Theme:
    name: str  # As the manual has it.
    builder: str
    setting: str
    wrong_unaided: set[tuple[str, str]]  # The states in which a figure is wrong with no added CSS.
    choices: tuple[str, ...] = ("light",)
    choose: Callable[[Chrome, str], None] = lambda _browser, _choice: None


def sphinx_theme(name: str, *details: object) -> Theme:
    return Theme(name, "sphinx", f"html_theme = '{name}'", *details)


MODES = ("light", "dark", "auto")
LIGHT_PAGE_ON_DARK_SYSTEM = {("dark", "light")}
EVERY_DARK_PAGE = {("light", "dark"), ("dark", "dark"), ("dark", "auto")}
PYDATA_MENU = menu(".theme-switch-button", ".theme-change-button[data-mode={}]")
MATERIAL_PALETTES = (
    "[{scheme: default, toggle: {icon: material/brightness-7, name: Dark}},"
    " {scheme: slate, toggle: {icon: material/brightness-4, name: Light}}]"
)


def choose_in_material(browser: Chrome, choice: str) -> None:
    scheme = {"light": "default", "dark": "slate"}[choice]
    cycle("label[for^=__palette]", "body[data-md-color-scheme={}]")(browser, scheme)


THEMES = {
    "furo": sphinx_theme(
        "furo",
        {("light", "dark"), ("dark", "light")},
        MODES,
        cycle(".theme-toggle", "body[data-theme={}]"),
    ),
    "pydata": sphinx_theme("pydata_sphinx_theme", EVERY_DARK_PAGE, MODES, PYDATA_MENU),
    "book": sphinx_theme("sphinx_book_theme", EVERY_DARK_PAGE, MODES, PYDATA_MENU),
    "alabaster": sphinx_theme("alabaster", LIGHT_PAGE_ON_DARK_SYSTEM),
    "classic": sphinx_theme("classic", LIGHT_PAGE_ON_DARK_SYSTEM),
    "sphinx-rtd": sphinx_theme("sphinx_rtd_theme", LIGHT_PAGE_ON_DARK_SYSTEM),
    "mkdocs-toggle": Theme(
        "mkdocs",
        "mkdocs",
        "{name: mkdocs, user_color_mode_toggle: true}",
        LIGHT_PAGE_ON_DARK_SYSTEM,
        MODES,
        menu("#theme-menu", "[data-bs-theme-value={}]"),
    ),
    "mkdocs-light": Theme("mkdocs", "mkdocs", "mkdocs", LIGHT_PAGE_ON_DARK_SYSTEM),
    "readthedocs": Theme("readthedocs", "mkdocs", "readthedocs", LIGHT_PAGE_ON_DARK_SYSTEM),
    "material-toggle": Theme(
        "material",
        "mkdocs",
        f"{{name: material, palette: {MATERIAL_PALETTES}}}",
        set(),
        ("light", "dark"),
        choose_in_material,
    ),
    "material-light": Theme(
        "material without a palette", "mkdocs", "material", LIGHT_PAGE_ON_DARK_SYSTEM
    ),
    "mdbook": Theme(
        "mdbook",
        "mdbook",
        "",
        {("dark", "rust")},
        ("light", "rust", "coal", "navy", "ayu", "default_theme"),
        menu("#mdbook-theme-toggle", "#mdbook-theme-{}"),
    ),
}


def build(site: Site, theme: Theme, out: str, *, css: str = "", plugin: str | None = None) -> Path:
    """Gives the built page. `plugin` holds the options, or is None for a site without it."""
    if theme.builder == "sphinx":
        site.write("docs/_static/own.css", css)
        site.write(
            "docs/conf.py",
            f"{theme.setting}\nhtml_static_path = ['_static']\nhtml_css_files = ['own.css']\n"
            f"extensions = {[] if plugin is None else ['figrender.sphinx']}",
        )
        site.run("sphinx", "-W", "docs", out)
    elif theme.builder == "mkdocs":
        site.write("docs/own.css", css)
        site.write(
            "mkdocs.yml",
            f"site_name: Trial\ntheme: {theme.setting}\nextra_css: [own.css]\n"
            f"plugins: [{'' if plugin is None else f'figrender: {plugin}'}]",
        )
        site.run("mkdocs", "build", "--strict", "--no-directory-urls", "--site-dir", out)
    else:
        site.write("own.css", css)
        site.write("book.toml", "book.src = 'docs'\noutput.html.additional-css = ['own.css']")
        subprocess.run(["mdbook", "build", "--dest-dir", out], cwd=site.root, check=True)
    return site.root / out / "guide/page.html"


def write_page(site: Site, theme: Theme, dark: str, images: list[str]) -> None:
    """The page is in a sub-folder, and starts with a paragraph that shows its palette."""
    shutil.rmtree(site.root / "figures")
    site.write("figrender.toml", f"dark = '{dark}'\nlanguages = ['en']")
    site.write("figures/guide/opaque.svg", OPAQUE)
    site.write("figures/guide/transparent.svg", TRANSPARENT)
    site.write("docs/guide/img/foreign.svg", FOREIGN)
    site.run("figrender")
    body = "\n\n".join(["Page\n====", "Words of the page.", *images])
    if theme.builder == "sphinx":
        site.write("docs/index.rst", "Trial\n=====\n\n.. toctree::\n\n   guide/page")
        site.write("docs/guide/page.rst", body)
    else:
        first_page = "SUMMARY" if theme.builder == "mdbook" else "index"
        site.write(f"docs/{first_page}.md", "- [Page](guide/page.md)")
        site.write("docs/guide/page.md", body)


def write_automatic_page(site: Site, theme: Theme) -> None:
    image = ".. figure:: img/{}.svg" if theme.builder == "sphinx" else "![A figure](img/{}.svg)"
    names = ("opaque", "transparent", "foreign")
    write_page(site, theme, "auto", [image.format(name) for name in names])


@pytest.fixture(scope="session")
def browser() -> Iterator[Chrome]:
    options = ChromeOptions()
    options.add_argument("--headless")
    options.add_argument("--window-size=1400,1000")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")  # Themes link to web fonts.
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with Chrome(options, ChromeService(shutil.which("chromedriver"))) as chrome:
        yield chrome


def luminance(colour: tuple[int, ...]) -> float:
    shares = [channel / 255 for channel in colour]
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(*pair: tuple[int, ...]) -> float:
    darker, lighter = sorted(map(luminance, pair))
    return (lighter + 0.05) / (darker + 0.05)


class Look(NamedTuple):
    """An element's commonest colour, and the one that stands out most from it."""

    ground: tuple[int, ...]
    ink: tuple[int, ...]

    @property
    def palette(self) -> str:
        return "light" if luminance(self.ground) > 0.5 else "dark"


def look_of(element: WebElement, screenshot: Image.Image) -> Look:
    frame = 8  # What a theme may draw around an image.
    x, y, width, height = (element.rect[key] for key in ("x", "y", "width", "height"))
    inside = screenshot.crop((x + frame, y + frame, x + width - frame, y + height - frame))
    counts = inside.getcolors(2**24)
    _, ground = max(counts)
    common = [colour for count, colour in counts if count >= LEAST_PIXELS_OF_INK]
    return Look(ground, max(common, key=lambda colour: contrast(ground, colour)))


def looks_of_pictures(browser: Chrome, theme: Theme, page: Path) -> dict[State, list[Look]]:
    looks = {}
    for system in PAPER:
        media = {"features": [{"name": "prefers-color-scheme", "value": system}]}
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", media)
        browser.get(page.as_uri())
        browser.execute_script("localStorage.clear()")
        browser.refresh()
        words = browser.find_element(By.XPATH, "//p[.='Words of the page.']")
        for choice in theme.choices:
            state = State(system, choice)
            theme.choose(browser, choice)
            # Some themes fade from one palette to the other.
            browser.execute_script("document.getAnimations().forEach(each => each.cancel())")
            screenshot = Image.open(io.BytesIO(browser.get_screenshot_as_png())).convert("RGB")
            screenshot.save(page.parents[2] / f"{page.parents[1].name}-{system}-{choice}.png")
            assert look_of(words, screenshot).palette == state.palette, "the page itself is wrong"
            pictures = browser.execute_script(
                "return [...arguments[0].parentNode.querySelectorAll('img, svg.figrender')]", words
            )
            looks[state] = [look_of(each, screenshot) for each in pictures if each.is_displayed()]
    return looks


def wrong_states(looks: dict[State, list[Look]]) -> set[State]:
    """The first picture is the opaque figure, and the second the transparent one."""

    def is_right(palette: str, opaque: Look, transparent: Look, *_: Look) -> bool:
        return (
            opaque.ground == PAPER[palette]
            and transparent.palette == palette
            and min(contrast(*opaque), contrast(*transparent)) >= LEAST_CONTRAST
        )

    return {state for state, each in looks.items() if not is_right(state.palette, *each)}


@pytest.mark.parametrize("name", THEMES)
def test_automatic_figures_follow_the_toggle(site: Site, browser: Chrome, name: str) -> None:
    theme = THEMES[name]
    write_automatic_page(site, theme)
    unaided = looks_of_pictures(browser, theme, build(site, theme, "unaided"))
    assert wrong_states(unaided) == theme.wrong_unaided

    page = build(site, theme, "lines", css=css_in_manual("Following the page", theme.name))
    assert not wrong_states(looks_of_pictures(browser, theme, page))

    ways = {"sphinx": ["{}"], "mkdocs": ["{}", "{inline: true}"], "mdbook": []}[theme.builder]
    for number, options in enumerate(ways):
        page = build(site, theme, f"plugin{number}", plugin=options)
        aided = looks_of_pictures(browser, theme, page)
        assert not wrong_states(aided)
        for state, (_, _, foreign) in aided.items():
            assert foreign == unaided[state][2]


@pytest.mark.parametrize("name", ["alabaster", "mkdocs-light"])
def test_a_sites_own_colour_scheme_holds(site: Site, browser: Chrome, name: str) -> None:
    theme = replace(THEMES[name], choices=("auto",))
    write_automatic_page(site, theme)
    css = """:root { color-scheme: light dark; }
        body, div.body, .col-md-9 img { background: Canvas !important; color: CanvasText; }"""
    page = build(site, theme, "plugin", css=css, plugin="{}")
    assert not wrong_states(looks_of_pictures(browser, theme, page))


def test_pydatas_own_class_does_instead_of_the_line(site: Site, browser: Chrome) -> None:
    theme = THEMES["pydata"]
    image = ".. figure:: img/{}.svg\n   :class: dark-light"
    write_page(site, theme, "auto", [image.format("opaque"), image.format("transparent")])
    assert not wrong_states(looks_of_pictures(browser, theme, build(site, theme, "classes")))


@pytest.mark.parametrize("name", [name for name, each in THEMES.items() if len(each.choices) > 1])
def test_the_toggle_picks_one_of_two_files(site: Site, browser: Chrome, name: str) -> None:
    theme = THEMES[name]
    heading = "A file for each palette"
    [pair] = blocks_in_manual(heading, "rst" if theme.builder == "sphinx" else "markdown")
    pairs = [pair.replace("img/call", f"img/{figure}") for figure in ("opaque", "transparent")]
    write_page(site, theme, "file", pairs)
    css = css_in_manual(heading, theme.name)
    if css:
        unaided = looks_of_pictures(browser, theme, build(site, theme, "unaided"))
        assert {len(pictures) for pictures in unaided.values()} == {4}
    looks = looks_of_pictures(browser, theme, build(site, theme, "files", css=css, plugin="{}"))
    assert {len(pictures) for pictures in looks.values()} == {2}
    assert not wrong_states(looks)
