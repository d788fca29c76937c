// Graphviz, copies, and the files of tools that figrender does not run.

#include "base/strings.hpp"
#include "support/browser.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

const Files::value_type renders_graphs{"figrender.toml", "[graphviz]\nrender = true"};

} // namespace

TEST_CASE("every Chinese label of a graph is inside its node, with any host fonts") {
    const Sandbox box(Files{renders_graphs, {"figures/a.zh.dot", R"(digraph {
        subgraph cluster_0 { label="前端的各个阶段"; r [shape=record, label="解析源代码|{类型推导与形状检查|降级}"] }
        h [shape=plain, label=<<TABLE><TR><TD><B>共享内存的布局</B></TD><TD><FONT POINT-SIZE="22">存储体</FONT> 冲突</TD></TR></TABLE>>]
        b [shape=box, margin=0, fontname="Helvetica-Bold", label="生成内核代码 ✅\nCUDA 与 HIP"]
        r -> h -> b })"}});
    box.build();
    Browser browser(Browser::Fonts::none);
    browser.open_file(box.root() / "docs/img/a.zh.svg");
    CHECK(browser.evaluate(R"([...document.querySelectorAll('.node, .cluster')].flatMap(node => {
        const shapes = [...node.querySelectorAll('polygon')].map(each => each.getBoundingClientRect());
        return [...node.querySelectorAll('g[pointer-events]')].map(each => each.getBoundingClientRect()).map(ink =>
            shapes.some(box => box.left <= ink.left && ink.right <= box.right && box.top <= ink.top && ink.bottom <= box.bottom));
        }).join())") == "true,true,true,true,true,true,true,true,true");
    const fs::path no_fonts =
        write_font_configuration(box.outside(), letterless_fonts(box.outside()));
    CHECK(box.figrender({"verify"}, {{"FONTCONFIG_FILE", no_fonts}}).status == 0);
}

TEST_CASE("a graph may choose its layout, have pages, and show tracked images") {
    const Sandbox box(
        Files{renders_graphs,
              {"figures/_dot.png", read_file(source_folder() / "docs/preview.png").value()},
              {"figures/a.gv", "// image=\"none.png\"\ngraph { layout=neato; a -- b; b "
                               "[image=\"_dot.png\"] }\ngraph { layout=circo; second }"},
              {"figures/b.en.puml", "@startdot\ndigraph g {\n甲 -> 乙\n}\n@enddot"}});
    box.build();
    CHECK_THAT(box.read("docs/img/a.svg"), Has("data:image/png;base64,"));
    CHECK(shows(box.read("docs/img/a-2.svg"), "second"));
    CHECK(shows(box.read("docs/img/b.svg"), "乙"));
    box.write("figures/_dot.png", box.read("figures/_dot.png") + ' ');
    CHECK_THAT(box.figrender({"check"}).errors, Has("figures/_dot.png changed"));
}

TEST_CASE("a mistake in a graph has its line") {
    const auto [line, says] = GENERATE(table<std::string, std::string>(
        {{"b -> ;", "error: syntax error"},
         {"b [label=<<B>x</I>>]", "error: mismatched tag"},
         {"b [image=\"gone.png\"]", "error: cannot read the image"},
         {"b [image=\"../../outside.png\"]", "error: ../outside.png is outside the project"},
         {"b [label=\"\U000F0001\"]", "error: no font has"},
         {"b [color=bleu]", "warning: bleu is not"}}));
    const Sandbox box(Files{renders_graphs,
                            {"../outside.png", ""},
                            {"figures/a.dot", "digraph {\nfirst\n" + line + "\n}"}});
    CHECK_THAT(box.figrender().errors, Has("figures/a.dot:3: " + says));
}

TEST_CASE("a tool's file that nothing reads gets a warning with the step to take") {
    const Sandbox box(Files{{"figures/a.dot", "graph { a }"},
                            {"figures/b.zh.d2", ""},
                            {"figures/c.mmd", ""},
                            {"figures/d.drawio", ""},
                            {"figures/e.excalidraw", ""},
                            {"figures/kept.drawio", ""},
                            {"figures/kept.drawio.svg", drawn("a")}});
    CHECK_THAT(box.build().errors, Has("render = true") && Has(R"(each = "figures/**/*.d2")") &&
                                       Has("mmdc") && Has("save it as figures/d.svg") &&
                                       Has("Embed scene") && !Has("kept"));
    box.build({"init"});
    CHECK_THAT(box.build().output, Has("wrote docs/img/a.svg"));
}

TEST_CASE("a copy keeps its bytes, and is tracked like any output") {
    const std::string original = "<svg>\r\n<image href='far.png'/></svg>";
    const Sandbox box(Files{{"figures/vendor/a.zh.svg", original}});
    CHECK_THAT(box.figrender().errors, Has("copy = [\"figures/vendor/a.zh.svg\"]"));
    box.write("figrender.toml", "copy = ['vendor/*.svg']");
    box.build();
    CHECK(box.read("docs/vendor/img/a.zh.svg") == original);
    CHECK(box.figrender({"verify"}).status == 0);

    box.write("figures/vendor/a.zh.svg", original + "<!-- 2 -->");
    CHECK(box.figrender({"check"}).status == 1);
    CHECK_THAT(box.build().output, Has("wrote"));

    SECTION("a hand edit is not lost") {
        box.write("docs/vendor/img/a.zh.svg", "<svg/>");
        CHECK_THAT(box.figrender().errors, Has("--overwrite"));
    }
    SECTION("it is pruned with its source") {
        box.remove("figures/vendor/a.zh.svg");
        CHECK(box.figrender({"check"}).status == 1);
        box.build({"--prune"});
        CHECK_FALSE(box.has("docs/vendor"));
    }
}

TEST_CASE("corpus: all but one drawn file stand alone after outlining") {
    const auto corpus = external_data("corpus/drawn");
    if (!corpus)
        return;
    const Sandbox box;
    copy_into(box, *corpus, ".");
    CHECK_THAT(box.figrender().output, Has("25 rendered, 1 failed"));
    for (const auto& [path, svg] : box.files("docs")) {
        INFO(path);
        CHECK_FALSE((contains(svg, "<foreignObject") || contains(svg, "@font-face") ||
                     contains(svg, "url(http")));
    }
}
