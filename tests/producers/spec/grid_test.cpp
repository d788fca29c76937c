#include "base/strings.hpp"
#include "producers/spec/fixtures.hpp"
#include "producers/spec/reading/markup.hpp"
#include "producers/spec/reading/selection.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "svg/write.hpp"

#include <fmt/format.h>

namespace figrender::spec::fixtures {
namespace {

Scene scene_of_box(const std::string& box, const std::string& more = "") {
    return figure_of("layers: [{rows: [[a]]}]\nboxes: {a: {title: '', " + box + "}}\n" + more)
        .scenes[0];
}

std::string texts_in(const Panel& panel) {
    std::string texts;
    for (const TextLine& line : panel.text)
        texts += line.text + ' ';
    return std::string(trim(texts));
}

TEST_CASE("indices and slices select what NumPy's do") {
    const auto [indices, expected] = GENERATE(table<std::string, std::string>({
        {"1, 2", "1-1,2-2"},
        {"1", "1-1,0-5"},
        {"[:, -1]", "0-3,5-5"},
        {"..., 1:-1", "0-3,1-4"},
        {"::2, 4:", "0-0,4-5 2-2,4-5"},
        {"0, 4:0:-3", "0-0,4-4 0-0,1-1"},
        {"::-1, :6", "0-3,0-5"},
    }));
    std::vector<std::string> found;
    for (const auto& [columns, rows] : select_cells(indices, {6, 4}, {}))
        found.push_back(
            fmt::format("{}-{},{}-{}", rows.first, rows.last, columns.first, columns.last));
    CHECK(join(found, " ") == expected);
}

TEST_CASE("markup gives runs, and what is not markup stays") {
    const auto [text, expected] = GENERATE(table<std::string, std::string>({
        {"a `b*_{` **c *d*** e", "a |C:b*_{| |B:c |BI:d| e"},
        {"x_{i}^{*n*}", "x|v:i|I^:n"},
        {"e^{S_{ij} - m}", "e|^:S|^_:ij|^: - m"},
        {R"(a <latex> x_{*} </latex><latex>y</latex> `<latex>` \<latex>)",
         "a |F:x_{*}|F:y| |C:<latex>| <latex>"},
        {"a * b ** c_d^e {f}", "a * b ** c_d^e {f}"},
        {R"(2\*k \`q\` \n)", R"(2*k `q` \n)"},
        {"读**取**后", "读|B:取|后"},
    }));
    std::vector<std::string> found;
    for (const auto& [words, emphasis, nudge] : read_markup({text}).runs()) {
        const std::string flags = fmt::format(
            "{}{}{}{}{}", emphasis.is_code ? "C" : "", emphasis.is_bold ? "B" : "",
            emphasis.is_italic ? "I" : "", emphasis.formula > 0 ? "F" : "", emphasis.scripts);
        found.push_back(flags.empty() ? words : flags + ':' + words);
    }
    CHECK(join(found, "|") == expected);
}

TEST_CASE("only a figure with `markup` has it, and its accessible name does not") {
    const auto painted = [](const std::string& more) {
        return svg::write(
            render(request("layers: [{rows: [[a*b]]}]\ntitle: x_{i}\n" + more), typesetting())
                .value.drawings[0]
                .picture);
    };
    CHECK_THAT(painted(""), Has(">x_{i}</text>"));
    CHECK_THAT(painted("markup: true"),
               Has("<title>xi</title>") && Has(R"(font-size="12">i</tspan>)") && Has(">a*b<"));
}

TEST_CASE("later marks win, and their text knows its cell") {
    CHECK(
        texts_in(
            scene_of_box(
                R"(cells: [[a, b], [c, d]], marks: [{at: ":, 1", text: "{row}{column}"}, {at: "1, 1", text: z}])")
                .boxes[0]) == "a 01 c z");
}

TEST_CASE("text in a fixed cell shrinks, and then is reported") {
    const Scene shrunk =
        scene_of_box("grid: {rows: 1, columns: 2, cell: 22}, marks: [{at: 0, text: T31}]");
    CHECK(shrunk.boxes[0].text[0].font.size < 12);
    CHECK(shrunk.warnings.empty());
    const Scene burst =
        scene_of_box("grid: {rows: 1, columns: 2, cell: 22}, marks: [{at: 0, text: thread}]");
    REQUIRE(burst.warnings.size() == 1);
    CHECK(burst.warnings[0].location.line == 2);
    CHECK_THAT(burst.warnings[0].hint, Has("cell: [4"));
}

TEST_CASE("headers do not widen cells: words turn upright, and numbers thin out") {
    const Panel words = scene_of_box("grid: {rows: 1, columns: [transposed, k]}").boxes[0];
    CHECK(words.body().size(x_axis) == 2 * 28);
    CHECK(words.text[0].is_turned);
    CHECK(
        texts_in(scene_of_box("grid: {rows: 1, columns: 8, cell: 6, number: columns}").boxes[0]) ==
        "0 2 4 6");
}

TEST_CASE("braces stack with the shortest innermost, and neighbours share a level") {
    const Panel panel =
        scene_of_box(R"(grid: {rows: 1, columns: 4}, dimensions: [{side: top, label: all},
        {side: top, span: ":2", label: a}, {side: top, span: "2:", label: b}])")
            .boxes[0];
    CHECK(panel.braces[0].rect.low[y_axis] == panel.braces[1].rect.low[y_axis]);
    CHECK(panel.braces[2].rect.size(x_axis) == panel.body().size(x_axis));
    CHECK(panel.braces[2].rect.high[y_axis] < panel.text[0].bounds.low[y_axis]);
}

TEST_CASE("bare cells line up with a grid in their column, and otherwise keep their own sizes") {
    const auto borders = [](const std::string& more) {
        const Scene scene = figure_of("layers: [{rows: [[a], [b]]}]\nboxes:\n  a: {cells: [[1, 2, "
                                      "3]]}\n  b: {cells: [[10000, 2]]" +
                                      more + "}")
                                .scenes[0];
        return std::pair(scene.boxes[0].borders[x_axis][2], scene.boxes[1].borders[x_axis][2]);
    };
    CHECK(borders("").first != borders("").second);
    const auto [above, below] = borders(", dimensions: [{side: left, label: M}]");
    CHECK(above == below);
}

TEST_CASE("an edge between cells is straight where it can be, and a title steps aside for it") {
    const Scene scene = figure_of(R"(
layers: [{rows: [[a], [b]]}]
boxes: {a: {grid: {rows: 1, columns: 5}}, b: {grid: {rows: 2, columns: 5}}}
edges: ["a[0, 2] -> b[1, 2]", "a[0, 4] -> b[0, 3]"])")
                            .scenes[0];
    REQUIRE(headings_of(scene.cell_edges[0]) == "D");
    const Point tip = scene.cell_edges[0].points.back();
    CHECK(tip == Point{scene.boxes[1].body().middle(x_axis), scene.boxes[1].borders[y_axis][1]});
    CHECK_FALSE(scene.boxes[1].text[0].bounds.grown(4).overlaps({tip, tip}, x_axis));
    CHECK(scene.cell_edges[1].points.size() == 2);
}

TEST_CASE("an edge goes round text, and reaches an enclosed cell along the rules") {
    const Scene row = scene_of_box("cells: [[1, 2, 3]]", R"(edges: ["a[0, 0] -> a[0, 2]"])");
    CHECK(is_one_of(headings_of(row.boxes[0].edges[0]), {"URD", "DRU"}));
    const Scene full =
        scene_of_box(R"(grid: {rows: 5, columns: 5}, marks: [{at: ":, :", text: x}])",
                     R"(edges: ["a[0, 0] -> a[2, 2]"])");
    CHECK(full.warnings.empty());
}

TEST_CASE("a gutter widens for the label of an edge between cells") {
    const Scene scene = figure_of(R"(
layers: [{rows: [[a, b]]}]
boxes: {a: {cells: [[1]]}, b: {cells: [[2]]}}
edges: [{from: "a[0, 0]", to: "b[0, 0]", label: asynchronously}])")
                            .scenes[0];
    const Rect label = scene.cell_edges[0].label.at(0).bounds;
    CHECK(scene.boxes[0].rect.high[x_axis] < label.low[x_axis]);
    CHECK(label.high[x_axis] < scene.boxes[1].rect.low[x_axis]);
}

TEST_CASE("wrapped lines stand closer together than separate ones") {
    const auto lines =
        scene_of_box("lines: [reads every record twice, writes one]", "markup: true\nwidth: 140")
            .boxes[0]
            .text;
    REQUIRE(lines.size() == 3);
    CHECK(lines[1].baseline - lines[0].baseline < lines[2].baseline - lines[1].baseline);
}

TEST_CASE("an id that is a letter away from its neighbour gets a warning") {
    const auto [yaml, is_suspect] = GENERATE(table<std::string, bool>({
        {"layers: [{rows: [[cache, cache, cach]]}]", true},
        {"layers: [{rows: [[cache], [cahce]]}]", true},
        {"layers: [{rows: [[cache, cach]]}]\nboxes: {cach: }", true},
        {"layers: [{rows: [[cache, cache, cach]]}]\nboxes: {cach: }", false},
        {"layers: [{rows: [[read, head]]}]\nedges: [read -> head]", false},
        {"layers: [{rows: [[cache, ~, cach]]}]", false},
        {"layers: [{rows: [[a, b, sm0, sm1]]}]", false},
    }));
    CAPTURE(yaml);
    const Diagnostics warnings = render(request(yaml), typesetting()).diagnostics;
    REQUIRE(warnings.size() == (is_suspect ? 1 : 0));
    if (is_suspect)
        CHECK_THAT(warnings[0].hint, Has("did you mean 'cach"));
}

TEST_CASE("the corpus grids render with no warning") {
    const auto folder = test::external_data("grids");
    if (!folder)
        return;
    for (const std::string name : {"banks", "gemm", "pipeline"}) {
        CAPTURE(name);
        const fs::path path = *folder / (name + ".fig.yaml");
        const std::string text = *read_file(path);
        CHECK(render({text, path, Syntax::yaml, {"en", "zh"}, {}, read_file}, typesetting())
                  .diagnostics.empty());
    }
}

} // namespace
} // namespace figrender::spec::fixtures
