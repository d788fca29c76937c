#include "base/strings.hpp"
#include "producers/spec/fixtures.hpp"
#include "producers/spec/reading/parse.hpp"
#include "producers/spec/reading/texts.hpp"
#include "producers/spec/reading/values.hpp"
#include "support/catch.hpp"
#include "support/reading.hpp"
#include "support/samples.hpp"
#include "support/sandbox.hpp"

#include <fmt/format.h>

#include <random>
#include <set>

namespace figrender::spec::fixtures {
namespace {

const std::string two_boxes = "layers: [{rows: [[a, b]]}]\n";

Diagnostic mistake_in(const std::string& text, Syntax syntax = Syntax::yaml) {
    return test::error_from([&] { parse(request(text, syntax)); });
}

struct Mistake {
    std::string text;
    std::string place; ///< line:column
    std::string message;
    std::string hint;
};

void check_mistakes(Syntax syntax, const std::vector<Mistake>& mistakes) {
    for (const Mistake& expected : mistakes) {
        INFO(expected.text);
        const Diagnostic found = mistake_in(expected.text, syntax);
        CHECK(to_string(found.location) == "figures/a.fig:" + expected.place);
        CHECK(found.source_line == line_of(expected.text, found.location.line));
        CHECK_THAT(found.message, Has(expected.message));
        CHECK_THAT(found.hint, Has(expected.hint));
    }
}

TEST_CASE("mistakes in a spec have a place and a hint") {
    const std::string& ab = two_boxes;
    check_mistakes(
        Syntax::yaml,
        {
            {"# nothing\n", "1:1", "empty", "layers"},
            {"title: x", "1:1", "needs `layers`", "rows"},
            {"- a", "1:1", "must be a mapping, but is a list", "layers"},
            {ab + "egdes: []", "2:1", "unknown key 'egdes'", "did you mean 'edges'?"},
            {ab + "width: 700px", "2:8", "cannot be '700px'", "no unit"},
            {ab + "width: 7", "2:8", "cannot be '7'", "from 100"},
            {ab + "title: {zh: }", "2:8", "in no language", "{en: …}"},
            {ab + "title: {zh: 流程, en: a, cn: b}", "2:24", "unknown language 'cn'", "en, zh"},
            {ab + "title: {en: a, zh: b, ZH: c}", "2:23", "given twice", "remove"},
            {ab + "title: [a]", "2:8", "must be a string", "quotes"},
            {ab + R"(title: "\alpha")", "2:8", "U+0007", "backslash"},
            {ab + "styles: {s: {fill: lilac}}", "2:20", "not a colour", "#RRGGBB"},
            {ab + "styles: {ours: {}}\nboxes: {a: {style: our}}", "3:20", "unknown style",
             "'ours'?"},
            {ab + "boxes: {c: {}}", "2:9", "'c' is not in any layer", "rows"},
            {ab + "boxes: {a: {lines: one}}", "2:20", "must be a list", "[first, second]"},
            {ab + "boxes: {a: {cells: [1, 2]}}", "2:21", "must be a list", "[[0, 1]"},
            {"layers: [{rows: [[order]]}]\nedges: [order -> odrer]", "2:9", "'odrer'", "'order'?"},
            {ab + "edges: [a --> b]", "2:9", "not an edge", "dashed"},
            {ab + "edges: [a <-> b]", "2:9", "not an edge", "arrow"},
            {ab + "edges: [a → b]", "2:9", "not an edge", "a -> b"},
            {ab + "edges:\n  - a -> b: calls", "3:5", "unknown key", "label: text"},
            {ab + "edges: [{from: a}]", "2:9", "needs `to`", "to: b"},
            {ab + "edges: [{from: a, to: b, to_side: up}]", "2:35", "unknown side", "top"},
            {ab + "edges: [{from: a, to: b, dashed: 2}]", "2:34", "cannot be '2'", "true"},
            {"layers: [{rows: [a, b]}]", "1:18", "a row must be a list", "[[a, b]"},
            {"layers: [{rows: []}]", "1:17", "no rows", "[[a, b]"},
            {"layers: [{rows: [[~]]}]", "1:9", "no boxes", "ids"},
            {"layers: [{rows: [[a, a], [a, b]]}]", "1:27", "not a rectangle", "its own"},
            {"layers: [{rows: [[a, b, a]]}]", "1:25", "not a rectangle", "its own"},
            {"layers:\n- rows: [[a]]\n- rows: [[a]]", "3:11", "in two layers", "line 2"},
            {"layers: [{id: a, rows: [[a]]}]", "1:26", "already the id", "its own"},
            {"layers: [{id: p, rows: [[a]]}]\nboxes: {p: {}}", "2:9", "is a layer", "label"},
            {"layers: [{rows: [[a, legend]]}]", "1:22", "legend would be empty", "style"},
        });
}

TEST_CASE("YAML never loses text silently") {
    const std::string& ab = two_boxes;
    check_mistakes(
        Syntax::yaml,
        {
            {ab + "title: a\ntitle: b", "3:1", "given twice", "line 2"},
            {ab + "styles:\n  s:\n    fill: #EFE9FA", "4:11", "as a comment", "\"#EFE9FA\""},
            {ab + "styles:\n  色: {ink: #abc, fill: none}\n", "3:12", "as a comment", "\"#abc\""},
            {ab + "title: issue #12", "2:14", "#12 as a comment", "quotes"},
            {ab + "title: {en: checks, shapes, zh: 检查}", "2:21", "'shapes'", "comma"},
            {ab + "boxes: {a: {title: one, two}}", "2:25", "unknown key 'two'", "comma"},
            {ab + "title: {en:Flow, zh:流程}", "2:9", "'en:Flow'", "space after"},
            {ab + "title: {en: a, zh：流程}", "2:16", "'zh：流程'", "ASCII colon"},
            {ab + "title: {en: Flow，zh: 流程}", "2:20", "invalid YAML", "ASCII"},
            {ab + "boxes: {a: {lines: [note: this]}}", "2:21", "'note'", "colon in quotes"},
            {ab + "title: \"open\n", "3:1", "starts on line 2", "quotes"},
            {ab + "boxes:\n\ta: {}", "3:1", "invalid YAML", "spaces"},
            {ab + "title:\n  en:\u00A0x\n  zh: y", "3:6", "no-break space", "ordinary space"},
            {"```yaml\n" + ab + "```", "1:1", "invalid YAML", "Markdown fence"},
            {ab + "title: !important", "2:8", "tags", "quotes"},
            {ab + "title: &value", "2:8", "names nothing", "quotes"},
            {ab + "title: *args", "2:8", "names nothing", "quotes"},
            {"layers: &loop [*loop]", "1:16", "names nothing", "&loop"},
            {ab + "{a: b}: c", "2:1", "plain name", "quotes"},
            {ab + "---\n" + ab, "3:1", "second YAML document", "one figure"},
            {ab + "title: \xFF", "2:8", "not UTF-8", "save"},
        });
}

TEST_CASE("mistakes in JSON have a place too") {
    check_mistakes(
        Syntax::json,
        {
            {"", "1:1", "invalid JSON", "double quotes"},
            {"{\"layers\": [\n  {},\n]}", "3:1", "invalid JSON", "no comma"},
            {R"({"title": "订单", "titel": 1})", "1:17", "unknown key", "'title'?"},
            {"{\"width\": 100,\n \"width\": 200}", "2:2", "given twice", "line 1"},
            {R"({"layers": [{"rows": [[1],[2], 3]}]})", "1:32", "must be a list", "[[a, b]"},
            {R"({"width": 1e999})", "1:15", "overflow", ""},
            {std::string("{}\0{}", 5), "1:3", "NUL", "remove"},
        });
}

TEST_CASE("input past a limit is refused") {
    std::string laughs = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n";
    for (int i = 1; i < 12; ++i)
        laughs +=
            fmt::format("a{0}: &a{0} [{1}]\n", i, test::repeated(fmt::format("*a{},", i - 1), 9));
    const std::vector<std::pair<std::string, std::string>> cases{
        {test::repeated("# padding\n", 220'000), "larger than 2 MiB"},
        {test::repeated("[", 1'000'000), "nested more than 16"},
        {test::repeated("- ", 500'000), "nested more than 16"},
        {laughs, "more than 200000 values"},
        {"[&a " + test::repeated("x", 100'000) + test::repeated(", *a", 30) + "]", "2 MiB of text"},
        {"layers: [{rows: [" + test::repeated("[a],", 201) + "]}]", "more than 200 rows"},
        {"layers: [{rows: [[" + test::repeated("a,", 2'501) + "]]}]", "more than 2500 grid cells"},
        {two_boxes + "edges: [" + test::repeated("a -> b,", 1'001) + "]", "more than 1000 edges"},
        {two_boxes + "boxes: {a: {cells: [[" + test::repeated("1,", 20'001) + "]]}}",
         "20000 matrix"},
        {two_boxes + "boxes: {a: {lines: [" + test::repeated("x,", 101) + "]}}", "100 lines"},
        {two_boxes + "title: " + test::repeated("字", 1'001), "longer than 1000"},
        {two_boxes + "boxes: {a: {lines: [&a " + test::repeated("x", 1'000) +
             test::repeated(", *a", 99) + "]}, b: {lines: [" + test::repeated("*a, ", 100) + "]}}",
         "200000 bytes of text"},
    };
    for (const auto& [text, message] : cases)
        CHECK_THAT(mistake_in(text).message, Has(message));
    CHECK_THAT(mistake_in(test::repeated("[", 1'000'000), Syntax::json).message, Has("nested"));
}

TEST_CASE("text is kept as it was written") {
    const auto [written, expected] = GENERATE(table<std::string, std::string>({
        {"010", "010"},
        {"1.10", "1.10"},
        {"no", "no"},
        {"'null'", "null"},
        {"!!str ~", "~"},
        {"C# and F#  # a comment", "C# and F#"},
        {"\"  two \\t words \"", "two words"},
        {"|\n  first\n  second\n", "first\nsecond"},
        {"😀 x\n---\n", "😀 x"},
    }));
    CHECK(parse(request(two_boxes + "title: " + written)).title.in(1).text == expected);
}

TEST_CASE("rows give each box its rectangle") {
    const Spec spec = parse(request("layers: [{rows: [[a]]}, {rows: [[~, b, b], [～, b, b]]}]"));
    CHECK(spec.count == Size{3, 3});
    REQUIRE(spec.boxes.size() == 2);
    CHECK(spec.boxes[1].area.columns == Range{1, 2});
    CHECK(spec.boxes[1].area.rows == Range{1, 2});
    CHECK(spec.boxes[1].title.in(0).text == "b");
}

TEST_CASE("aliases and merge keys are copies") {
    const Spec spec = parse(
        request(two_boxes + "styles: {x: &x {fill: '#123', ink: white}, y: {ink: black, <<: *x}}"));
    CHECK(spec.styles[1].fill == Colour{0x112233});
    CHECK(spec.styles[1].ink == black);
}

TEST_CASE("every text is listed with its language and place") {
    const std::string text = R"(title: {zh: 流程, en: "Flow"}
styles: {s: {legend: key}}
layers: [{label: band, rows: [[a]]}]
boxes: {a: {lines: [line, ""], cells: [[7, ~]]}}
edges: [{from: a, to: a, label: again}])";
    std::vector<std::string> listed;
    for (const Prose& prose : test::kind_for(".fig.yaml")
                                  .reader->wording({test::project_of({}), "f.fig.yaml", text})
                                  .prose)
        listed.push_back(fmt::format("{} {} {}",
                                     to_string(locate("f", text, prose.offsets.front())),
                                     prose.language, prose.text));
    CHECK(listed == std::vector<std::string>{"f:1:22 en Flow", "f:1:13 zh 流程", "f:2:22  key",
                                             "f:3:18  band", "f:3:32  a", "f:4:21  line",
                                             "f:4:41  7", "f:5:33  again"});
}

TEST_CASE("a damaged spec is either refused or laid out without collisions") {
    constexpr std::string_view marks = "[]{}:,-&*!|>#\"'~ \n\t\\ab01";
    std::mt19937 engine(7);
    int refused = 0;
    constexpr int attempts = 400;
    for (int i = 0; i < attempts; ++i) {
        std::string text = random_spec(i, RandomShape{2, 2, 1, 3});
        const std::size_t at = engine() % text.size();
        const std::size_t length = engine() % 3;
        text.replace(at, length, 1, marks[engine() % marks.size()]);
        INFO(text);
        try {
            const Figure figure = figure_of(text);
            CHECK(faults_in(figure.spec, figure.scenes[0]).empty());
        } catch (const InputError& error) {
            CHECK(error.diagnostic().location.line > 0);
            ++refused;
        }
    }
    CHECK(refused > 0);
    CHECK(refused < attempts);
}

TEST_CASE("mistakes in a grid have a place and a hint") {
    const std::string box =
        "layers: [{rows: [[a, b]]}]\nboxes:\n  a:\n    grid: {rows: 2, columns: 4}\n";
    const std::string marks = box + "    marks:\n";
    check_mistakes(
        Syntax::yaml,
        {
            {marks + "    - at: 2, 0", "6:11", "row 2 is out of range", "0 to 1"},
            {marks + "    - at: 0, 1:9", "6:11", "column 9 is out of range", "0 to 3"},
            {marks + "    - at: 0, 2:2", "6:11", "selects no column", "2:3"},
            {marks + "    - at: 0，1", "6:11", "not an index", "ASCII"},
            {marks + "    - at: 0, 1, 2", "6:11", "more than two", "a list"},
            {marks + "    - at: 0, ::0", "6:11", "step of 0", "leave"},
            {marks + "    - {at: '0, :3', merge: true}\n    - {at: '0, 2:', merge: true}", "7:12",
             "overlaps the one on line 6", "neighbours"},
            {marks + "    - {at: '0, ::2', id: m}", "6:26", "one rectangle", "of its own"},
            {marks + "    - {at: '0, 0', id: b}", "6:12", "already the id of a box", "of its own"},
            {box + "    dimensions: [{side: lft}]", "5:25", "unknown side", "'left'"},
            {box + "  b: {marks: [{at: 0}]}", "5:14", "needs a box with `grid`", "rows: 4"},
            {box + "  b: {grid: {rows: 0, columns: 1}}", "5:20", "cannot be '0'", "from 1"},
            {box + "  b: {grid: {rows: 200, columns: 200}}", "5:13", "more than 20000", "split"},
            {box + "edges:\n- a[0, 4] -> b", "6:3", "column 4 is out of range", "0 to 3"},
            {box + "edges:\n- b[0, 0] -> a", "6:3", "'b' has no cells", "`grid`"},
            {box + "edges:\n- a[0, 0] -> a", "6:3", "inside the other", "apart"},
            {box + "edges:\n- {from: a[0, 0], to: b}", "6:11", "", "in quotes"},
            {box + "markup: true\ntitle: x_{i", "6:8", "the _{ in '_{i' is not closed",
             "end it with }"},
            {box + "markup: true\ntitle: 2*k", "6:8", "is not closed", "\\*"},
        });
}

TEST_CASE("mistakes in groups, shapes and links have a place and a hint") {
    const std::string layers =
        "layers: [{id: top, rows: [[a, b, c], [d, ~, legend]]}, {rows: [[e]]}]\n";
    const std::string groups = layers + "groups:\n";
    check_mistakes(
        Syntax::yaml,
        {
            {groups + "- {label: x}", "3:3", "needs `boxes`", "[a, b]"},
            {groups + "- {boxes: []}", "3:11", "has no boxes", "[a, b]"},
            {groups + "- {boxes: [a, zzz]}", "3:15", "'zzz' is not in any", "rows"},
            {groups + "- {boxes: [a, c]}", "3:11", "takes in 'b'", "add it"},
            {groups + "- {boxes: [a, b, c, d]}", "3:11", "takes in the legend", "move"},
            {groups + "- {boxes: [d, e]}", "3:11", "not in one layer", "one layer"},
            {groups + "- {boxes: [top]}", "3:12", "is a layer", "its boxes"},
            {groups + "- {boxes: [a, b]}\n- {boxes: [b, c]}", "4:11", "the one on line 3", "apart"},
            {groups + "- {id: g, boxes: [h]}\n- {id: h, boxes: [g]}", "4:19", "hold itself",
             "round it"},
            {groups + "- {id: a, boxes: [a]}", "3:8", "already the id of a box", "of its own"},
            {groups + "- {id: g, boxes: [a]}\nboxes: {g: }", "4:9", "is a group", "`groups`"},
            {layers + "boxes: {a: {shape: dimond}}", "2:20", "unknown shape", "'diamond'"},
            {layers + "boxes: {a: {shape: pill, frame: no}}", "2:20", "no frame", "remove"},
            {layers + "boxes: {a: {align: centre}}", "2:20", "unknown alignment", "'center'"},
            {layers + "boxes: {a: {link: 'Java Script:f()'}}", "2:19", "of a page", "https:"},
        });
}

TEST_CASE("the schema and the parser know the same keys") {
    const Node schema = read_json(*read_file(resource_folder() / "figure.schema.json"));
    const Node& definitions = *schema.find("definitions");
    using Keys = std::map<std::string, std::set<std::string>>;
    Keys in_schema;
    for (std::size_t i = 0; i < definitions.keys.size(); ++i)
        if (const Node* properties = definitions.items[i].find("properties"))
            for (const Node& key : properties->keys)
                in_schema[definitions.keys[i].text].insert(key.text);
    Keys in_parser;
    for (const auto& [kind, keys] : known_keys())
        in_parser[kind] = {keys.begin(), keys.end()};
    CHECK(in_schema == in_parser);
}

} // namespace
} // namespace figrender::spec::fixtures
