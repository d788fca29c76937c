#include "support/catch.hpp"
#include "support/samples.hpp"
#include "svg/parse.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

/// The glyphs of a picture, line by line and from left to right.
std::vector<std::string> glyphs_drawn_in(const std::string& picture) {
    std::vector<std::string> glyphs;
    const svg::Node root = svg::parse(picture);
    svg::for_each_element(root, [&](const svg::Node& element) {
        if (element.name == "use")
            glyphs.emplace_back(element.get("href"));
    });
    return glyphs;
}

} // namespace

TEST_CASE("a label takes the direction of its first letter, unless it is in a drawing") {
    const fs::path noto =
        resolve_links(resource_folder() / "fonts/NotoSans-Regular.ttf").parent_path();
    const Sandbox box(Files{
        {"figrender.toml", "[graphviz]\nrender = true"},
        {"fonts/hebrew.ttf", read_file(noto / "NotoSansHebrew-Regular.ttf").value()},
        {"figures/diagram.puml", uml("rectangle \"א X ב\"")},
        {"figures/styled.puml", uml("rectangle \"א **X**\"")},
        {"figures/wrapped.puml", uml("skinparam wrapWidth 50\n:אאאאאאאאא X ב;\n:XXXXXXXXX ב Y;")},
        {"figures/graph.dot", "graph { \"א X ב\" [fontname=\"Noto Sans\"] }"},
        {"figures/spec.fig.yaml", "layers:\n  - rows: [[a]]\nboxes:\n  a: {lines: [א X ב]}\n"},
        {"figures/narrow.fig.yaml",
         "width: 120\nlayers:\n  - rows: [[a]]\nboxes:\n  a: {lines: [XXXXXXXXXXXX בבבבבבבב Y]}\n"},
        {"figures/drawing.svg", drawn("א X ב")},
        {"figures/letter.svg", drawn("א")}});
    CHECK_THAT(box.figrender().errors, Has("styled.puml:2: error") && Has("right-to-left"));
    const std::string first_letter = glyphs_drawn_in(box.read("docs/img/letter.svg")).at(0);
    CHECK(glyphs_drawn_in(box.read("docs/img/drawing.svg")).at(0) == first_letter);
    const std::string wrapped = box.read("docs/img/wrapped.svg");
    CHECK_THAT(wrapped, Has("\u200FX ב") && Has("\u200Eב Y"));
    CHECK_THAT(box.read("docs/img/narrow.svg"), Has("\u200Eב"));
    for (const std::string name : {"diagram", "graph", "spec"}) {
        CAPTURE(name);
        const std::string picture = box.read("docs/img/" + name + ".svg");
        CHECK(glyphs_drawn_in(picture).back() == first_letter);
        CHECK_THAT(picture, Has("direction=\"rtl\""));
    }
}
