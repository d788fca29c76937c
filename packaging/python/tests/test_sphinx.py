import re
import subprocess

import pytest
from conftest import uml

CONFIGURATION = "extensions = ['figrender.sphinx']\nproject = 'Trial'\n"


@pytest.fixture(autouse=True)
def pages(site):
    site.write("docs/conf.py", CONFIGURATION)
    site.write("docs/index.rst", "Guide\n=====\n\n.. figure:: img/call.svg\n")


def text_of_pdfs(site):
    """Of those that the LaTeX file shows, in its order."""
    names = re.findall(r"\\sphinxincludegraphics\{\{(.*?)\}\.pdf\}", site.read("out/trial.tex"))
    return [
        subprocess.check_output(["pdftotext", site.root / f"out/{name}.pdf", "-"], encoding="utf-8")
        for name in names
    ]


def test_each_build_shows_the_figure_as_it_is_now(site):
    site.run("sphinx", "-W", "docs", "out")
    assert "place an order" in site.read("out/_images/call.svg")
    site.write("figures/call.en.puml", uml("pay"))
    site.run("sphinx", "-W", "docs", "out")
    assert "pay" in site.read("out/_images/call.svg")


def test_a_broken_figure_is_a_warning_at_its_line(site):
    site.run("sphinx", "docs", "out")
    site.write("figures/call.en.puml", "@startuml\nA -> B\n!include _gone.puml\n@enduml")
    assert "figures/call.en.puml:3: WARNING: " in site.run("sphinx", "docs", "out")
    site.run("sphinx", "-W", "docs", "out", fails=True)


def test_check_only_finds_a_stale_figure_and_renders_nothing(site):
    site.run("figrender")
    site.write("docs/conf.py", CONFIGURATION + "figrender_check_only = True")
    site.run("sphinx", "-W", "docs", "out")
    site.write("figures/call.en.puml", uml("pay"))
    assert "stale" in site.run("sphinx", "-W", "docs", "out", fails=True)
    assert "place an order" in site.read("docs/img/call.svg")


@pytest.mark.parametrize("language, label", [("en", "place an order"), ("zh", "提交订单")])
def test_latex_gets_a_pdf_of_each_figure_in_its_language(site, language, label):
    site.write("figures/other/call.puml", uml("the same name"))
    site.write(
        "docs/index.rst",
        "Guide\n=====\n\n.. figure:: img/call.svg\n\n.. image:: other/img/call.*\n",
    )
    site.run("sphinx", "-b", "latex", "-D", f"language={language}", "docs", "out")
    first, second = text_of_pdfs(site)
    assert label in first
    assert "the same name" in second
    assert not list((site.root / "docs").rglob("*.pdf"))


def test_a_page_that_has_not_changed_gets_a_new_translation(site):
    (site.root / "figures/call.zh.puml").unlink()
    site.run("sphinx", "-W", "-D", "language=zh", "docs", "out")
    site.write("figures/call.zh.puml", uml("提交订单"))
    site.run("sphinx", "-W", "-D", "language=zh", "docs", "out")
    assert "_images/call.zh.svg" in site.read("out/index.html")
