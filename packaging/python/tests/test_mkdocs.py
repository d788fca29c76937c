import os
import re
import socket
import subprocess
import threading
import time
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import pytest
from conftest import uml

DRAWING = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 40" width="200" height="40">
<linearGradient id="a"><stop stop-color="red"/></linearGradient>
<rect width="200" height="40" fill="url(#a)"/><text y="20">a &lt;b&gt; #a</text></svg>"""


def configure(site, options="{}", path="mkdocs.yml"):
    site.write(path, f"site_name: Trial\nplugins:\n  - figrender: {options}\n")


@pytest.fixture(autouse=True)
def pages(site):
    configure(site)
    site.write("docs/index.md", "![The call](img/call.svg)")
    site.write("docs/guide/zh.md", '![调用 "一"](../img/call.zh.svg)')


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_a_build_renders_the_figures_first(site):
    site.run("mkdocs", "build", "--strict")
    assert "提交订单" in site.read("site/img/call.zh.svg")
    assert "<img" in site.read("site/guide/zh/index.html")


def test_a_broken_figure_is_a_warning_at_its_line(site):
    site.run("mkdocs", "build")
    site.write("figures/call.zh.puml", "@startuml\nA -> B\n!include _gone.puml\n@enduml")
    assert re.search(r"WARNING.*figures/call.zh.puml:3: ", site.run("mkdocs", "build"))
    assert "提交订单" in site.read("site/img/call.zh.svg")
    site.run("mkdocs", "build", "--strict", fails=True)


def test_a_figure_whose_source_is_gone_is_a_warning(site):
    site.run("figrender")
    (site.root / "figures/call.zh.puml").unlink()
    assert "--prune" in site.run("mkdocs", "build", "--strict", fails=True)


def test_check_only_finds_a_stale_figure_and_renders_nothing(site):
    site.run("figrender")
    configure(site, "{check_only: true}")
    site.run("mkdocs", "build", "--strict")
    site.write("figures/call.en.puml", uml("pay"))
    assert "figures/call.en.puml: stale" in site.run("mkdocs", "build", "--strict", fails=True)
    assert "place an order" in site.read("docs/img/call.svg")


def test_the_project_is_found_above_the_site_or_where_it_is_named(site):
    site.write("figrender.toml", "output = 'web/docs/{name}{.lang}.svg'")
    site.write("web/docs/index.md", "![](call.zh.svg)")
    configure(site, "{inline: true}", "web/mkdocs.yml")
    site.run("mkdocs", "build", "--strict", "-f", "web/mkdocs.yml")
    assert "提交订单" in site.read("web/site/index.html")
    configure(site, "{project: nowhere}")
    assert "nowhere, which is not a folder" in site.run("mkdocs", "build", fails=True)


def test_a_missing_program_is_said_plainly(site):
    site.environment["PATH"] = "/nowhere"
    output = site.run("mkdocs", "build", fails=True)
    assert "PATH has no figrender" in output
    assert "Traceback" not in output


@pytest.mark.parametrize(
    "urls, page", [("--use-directory-urls", "zh/index.html"), ("--no-directory-urls", "zh.html")]
)
def test_inline_puts_the_labels_into_the_page(site, urls, page):
    configure(site, "{inline: true}")
    site.run("mkdocs", "build", "--strict", urls)
    html = site.read(f"site/guide/{page}")
    assert ">提交订单</text>" in html
    assert 'aria-label="调用 &quot;一&quot;"' in html
    assert "call.zh.svg" not in html


def test_an_inlined_figure_has_its_own_ids_and_the_images_size(site):
    configure(site, "{inline: true}")
    site.write("figures/图 一.svg", DRAWING)
    site.write(
        "docs/index.md", '![](img/图%20一.svg)\n\n<img src="img/图 一.svg" width=90 class=wide>'
    )
    site.run("mkdocs", "build", "--strict")
    first, second = re.findall(r"<svg.*?</svg>", site.read("site/index.html"), re.DOTALL)
    ids = [set(re.findall(r' id="(.*?)"', svg)) for svg in (first, second)]
    assert not ids[0] & ids[1]
    assert set(re.findall(r'(?:url\(|href=")#([\w-]+)', second)) == ids[1]
    assert ">a &lt;b&gt; #a</text>" in second
    assert "width:90px" in second and "figrender wide" in second


def test_in_a_browser_an_inlined_figure_scales_is_found_and_keeps_its_colours(site):
    configure(site, "{inline: true}")
    site.write(
        "figures/wide.svg",
        '<svg xmlns="http://www.w3.org/2000/svg" width="1200pt" height="100"><text y="20">提交订单'
        '</text><a href="x"><rect width="1600" height="9" fill="currentColor"/></a></svg>',
    )
    site.write(
        "docs/index.md",
        """<style>p {color: red; width: 400px; font-weight: bold} a {color: blue}</style>

![](img/wide.svg "A tip")

<script>
const bar = document.querySelector(".figrender rect");
document.title = [bar.getBoundingClientRect().width, getComputedStyle(bar).fill,
    getComputedStyle(bar).fontWeight, bar.closest("[title]").title, find("交订")].join("|");
</script>""",
    )
    site.write("bare/main.html", '<meta charset="utf-8"><title></title>{{ page.content }}')
    site.write("mkdocs.yml", site.read("mkdocs.yml") + "theme: {name: null, custom_dir: bare}")
    site.run("mkdocs", "build")
    browser = ["chromium", "--headless", "--disable-background-networking", "--dump-dom"]
    browser += [f"--user-data-dir={site.root}/profile"] + ["--no-sandbox"] * (os.geteuid() == 0)
    page = subprocess.check_output(
        [*browser, (site.root / "site/index.html").as_uri()], timeout=120
    )
    assert "<title>400|rgb(0, 0, 0)|400|A tip|true</title>" in page.decode()


def test_inline_leaves_what_it_would_break(site):
    configure(site, "{inline: true}")
    site.write("figrender.toml", "copy = ['logo.svg']")
    site.write("figures/logo.svg", DRAWING)
    site.write("docs/img/own.svg", DRAWING)
    site.write(
        "docs/index.md",
        "![](img/logo.svg) ![](img/own.svg) ![](img/call.svg#only-dark)\n\n"
        '<picture><img src="img/call.svg"></picture>\n\n`<img src="img/call.svg">`',
    )
    site.run("mkdocs", "build", "--strict")
    assert "<svg" not in site.read("site/index.html")


def test_serve_follows_a_source_and_inputs_that_do_not_exist_yet(site):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{free.getsockname()[1]}"

    def shows(label):
        try:
            figure = build_opener(ProxyHandler({})).open(f"http://{address}/img/call.svg")
        except URLError:
            return False
        return label in figure.read().decode()

    server = site.start("mkdocs", "serve", "--livereload", "--dev-addr", address)
    limit = threading.Timer(120, server.terminate)  # Ends a wait for a line that never comes.
    limit.start()
    try:
        assert any("Serving on" in line for line in server.stdout)
        eventually(lambda: shows("place an order"))
        site.write("figures/call.en.puml", "@startuml\n!include ../common/steps.puml\n@enduml")
        assert any("figures/call.en.puml:2" in line for line in server.stdout)
        site.write("common/steps.puml", "Buyer -> Shop : pay")
        eventually(lambda: shows("pay"))
        site.write("figrender.toml", "text = 'wrong'")
        assert any("figrender.toml:1" in line for line in server.stdout)
        site.write("figrender.toml", "text = 'system'")
        eventually(lambda: shows("font-family"))
    finally:
        limit.cancel()
        server.terminate()
        server.communicate()
