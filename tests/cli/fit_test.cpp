// Judges fitting from the pixels alone. Each label is marked in the source, so that its ink can be
// told from that of the others in both pictures.

#include "cli/catalogs.hpp"
#include "raster/draw.hpp"
#include "support/catch.hpp"
#include "support/drawings.hpp"
#include "support/pixels.hpp"
#include "svg/parse.hpp"

#include <fmt/format.h>

#include <cmath>

using namespace figrender;
using namespace figrender::test;

namespace {

/// Numbers them from 1, in the order of the source.
std::string with_labels_marked(std::string svg) {
    std::vector<svg::Node> labels;
    const svg::Node root = svg::parse(svg);
    for_each_element(root, [&](const svg::Node& element) {
        if (is_one_of(element.name, {"text", "foreignObject"}))
            labels.push_back({.name = element.name, .extent = element.extent});
    });
    for (; !labels.empty(); labels.pop_back()) {
        const std::string mark = fmt::format(" data-label='{}'", labels.size());
        const svg::Extent& extent = labels.back().extent;
        if (labels.back().name == "text") {
            svg.insert(extent.start + std::string_view("<text").size(), mark);
        } else {
            svg.insert(extent.end, "</g>");
            svg.insert(extent.start, "<g" + mark + '>');
        }
    }
    return svg;
}

bool draws_glyphs(const svg::Node& node) {
    return !node.children.empty() && node.children.front().get("href").starts_with("#g") &&
           node.get("pointer-events") == "none";
}

/// The dots of a pattern go too, since they are a background and no line.
void remove_ink(svg::Node& parent) {
    if (parent.name == "pattern")
        parent.children.clear();
    std::erase_if(parent.children, [](const svg::Node& child) {
        return draws_glyphs(child) || child.name == "text";
    });
    std::ranges::for_each(parent.children, remove_ink);
}

/// Paints each label's glyphs with its number, and notes its text.
void keep_only_ink(svg::Node& element, int label, std::map<int, std::string>& texts) {
    label = parse_integer(element.get("data-label")).value_or(label);
    for (const char* effect : {"opacity", "fill-opacity", "filter", "mask", "clip-path", "style"})
        element.take(effect);
    if (draws_glyphs(element)) {
        element.attributes["fill"] = fmt::format("#{:06x}", label);
        element.attributes["stroke"] = "none";
        element.attributes["shape-rendering"] = "crispEdges";
        return;
    }
    for (const svg::Node& child : element.children)
        if (child.name == "text")
            texts[label] += text_of(child);
    std::erase_if(element.children, [](const svg::Node& child) {
        return !is_one_of(child.name, {"g", "a", "svg", "defs"});
    });
    for (svg::Node& child : element.children)
        if (child.name != "defs")
            keep_only_ink(child, label, texts);
}

struct Inspection {
    std::map<int, std::string> texts; ///< By the number of the label.
    Contacts contacts;
};

Inspection inspect(const std::string& output) {
    constexpr double pixels = 3e6;
    raster::Picture lines{svg::parse(output)};
    const svg::Rect box = view_box(lines.root).value_or(svg::Rect{0, 0, 300, 150});
    lines.width = box.width;
    lines.height = box.height;
    const double scale = std::min(3.0, std::sqrt(pixels / box.width / box.height));
    raster::Picture ink = lines;
    Inspection found;
    remove_ink(lines.root);
    keep_only_ink(ink.root, 0, found.texts);
    found.contacts = contacts_in(decode_png(to_png(ink, scale)), decode_png(to_png(lines, scale)));
    return found;
}

std::string without_spaces(std::string_view text) {
    static const Pattern space(R"([\s\\"…]+)");
    return space.replace_in(text, [](const Match&) { return ""; });
}

struct Verdict {
    std::size_t labels = 0;
    std::vector<std::string> warned_of; ///< Of the labels that newly touch something.
    std::vector<std::string> silent;
};

/// A label that is made of several texts has the number of the first.
void judge(const Inspection& before, const Inspection& after, const std::string& warnings,
           Verdict& verdict) {
    const auto whole = [&](int label) {
        const auto next = after.texts.upper_bound(label);
        return label == touches_a_line || next == after.texts.begin() ? label
                                                                      : std::prev(next)->first;
    };
    Contacts old;
    for (const auto& [label, other] : before.contacts)
        old.emplace(whole(label), whole(other));
    // A warning names one passage of a label.
    const auto is_warned_of = [&](int label) {
        static const Pattern named(R"re(warning: (?:the text )?"(.*?)" (?:does not fit|leaves))re");
        return after.texts.contains(label) &&
               std::ranges::any_of(named.find_all(warnings), [&](const Match& match) {
                   return contains(without_spaces(after.texts.at(label)), without_spaces(match[1]));
               });
    };
    verdict.labels += after.texts.size();
    for (const auto& [label, other] : after.contacts)
        if (!old.contains({label, other}) && after.texts.contains(label))
            (is_warned_of(label) || is_warned_of(other) ? verdict.warned_of : verdict.silent)
                .push_back(after.texts.at(label));
}

std::string each_stretch(const std::string& message,
                         const std::function<std::string(const std::u32string&)>& change) {
    static const Pattern piece(R"re(<[^<>]*>|&\w+;|\\.|["\n]|([^<&\\"\n]++)|.)re");
    return piece.replace_in(message, [&](const Match& match) {
        return trim(match[1]).empty() ? std::string(match[0]) : change(to_code_points(match[1]));
    });
}

std::string into_half(const std::string& message) {
    return each_stretch(message, [](const std::u32string& text) {
        return to_utf8(text.substr(0, text.size() / 2 + 1));
    });
}

std::string into_twice(const std::string& message) {
    return each_stretch(message,
                        [](const std::u32string& text) { return to_utf8(text + U' ' + text); });
}

/// Translates each of the drawings in each of those ways.
std::vector<Verdict> verdicts_on(const Files& drawings,
                                 const std::vector<std::string (*)(const std::string&)>& ways) {
    const Sandbox box;
    for (const auto& [name, svg] : drawings)
        box.write("figures/" + name + ".en.svg", with_labels_marked(svg));
    box.build({"translate", "--to", "zh"});
    const Files catalogs = box.files("figures");
    box.figrender();
    std::vector<Verdict> verdicts(ways.size());
    for (const auto& [name, svg] : drawings) {
        if (!box.has("docs/img/" + name + ".svg"))
            continue;
        const Inspection original = inspect(box.read("docs/img/" + name + ".svg"));
        for (std::size_t i = 0; i < ways.size(); ++i) {
            const std::string catalog = "figures/" + name + ".zh.po";
            box.write(catalog, translate_all(catalogs.at(name + ".zh.po"), ways[i]));
            const std::string warnings = box.build({catalog}).errors;
            judge(original, inspect(box.read("docs/img/" + name + ".zh.svg")), warnings,
                  verdicts[i]);
        }
    }
    return verdicts;
}

Files drawings_in(const fs::path& folder) {
    Files drawings;
    for (const std::string& path : list_files(folder))
        if (path.ends_with(".svg"))
            drawings[fs::path(path).stem().stem()] = read_file(folder / path).value();
    return drawings;
}

const std::string small_box =
    drawing_of("<rect x='120' y='88' width='60' height='24' fill='#fff' stroke='#000'/>\n"
               "<text x='150' y='105' text-anchor='middle'>Stock</text>");

} // namespace

TEST_CASE(
    "at half and at twice the length, no label of our drawings touches anything unannounced") {
    for (const Verdict& verdict : verdicts_on(drawings_in(source_folder() / "tests/corpus/figures"),
                                              {into_half, into_twice})) {
        CHECK(verdict.labels > 30);
        CAPTURE(verdict.silent);
        CHECK(verdict.silent.empty());
    }
}

TEST_CASE("the pixels show a label that is on a line, or on another label") {
    const auto into_too_much = [](const std::string& message) {
        return replace_all(message, "Stock", "Incomprehensibilities");
    };
    const std::string between_two = drawing_of(
        "<text x='90' y='105'>1234</text><text x='135' y='105'>Stock</text>"
        "<path d='M85 90h140v20H85z' fill='none' stroke='#000'/><text x='185' y='105'>5678</text>");
    for (const std::string& svg : {small_box, between_two})
        CHECK_FALSE(verdicts_on({{"a", svg}}, {into_too_much}).at(0).warned_of.empty());
}

TEST_CASE("corpus: at half and at twice the length, no label touches anything unannounced") {
    const auto folder = external_data("corpus/drawn/figures");
    if (!folder)
        return;
    for (const Verdict& verdict : verdicts_on(drawings_in(*folder), {into_half, into_twice})) {
        CHECK(verdict.labels > 700);
        CAPTURE(verdict.silent);
        CHECK(verdict.silent.empty());
    }
}

TEST_CASE("corpus: real Chinese drawings fit in English, with the catalogs of their pieces") {
    const auto folder = external_data("corpus/chinese");
    if (!folder)
        return;
    const Sandbox box;
    copy_into(box, *folder, ".");
    CHECK_THAT(box.build().errors, !Has("does-not-fit") && !Has("not-reached"));
    const Files pictures = box.files("docs");
    box.build({"translate", "--to", "en"});
    box.build();
    CHECK(box.files("docs") == pictures);
}

TEST_CASE("lint fails on a label that does not fit, from the record and with no tool") {
    const std::string too_long = entry("Stock", "目前各门店现有的库存总量");
    const Sandbox box({{"figures/a.en.svg", small_box}, {"figures/a.zh.po", too_long}});
    CHECK_THAT(box.build().errors, Has("figures/a.zh.po:2: warning:") && Has("[does-not-fit]"));
    const RunResult lint = box.figrender({"lint"}, without_tools());
    CHECK(lint.status == 1);
    CHECK_THAT(lint.errors, Has("figures/a.zh.po:2: error:") && Has("[does-not-fit]"));
    CHECK(box.figrender({"check"}).status == 0);

    SECTION("until the entry changes") {
        box.write("figures/a.zh.po", entry("Stock", "库存"));
    }
    SECTION("unless a comment on the entry switches that off") {
        box.write("figures/a.zh.po",
                  "# figrender-ignore does-not-fit\n#: figures/a.en.svg:2\n" + too_long);
        box.build();
    }
    SECTION("unless the configuration does") {
        box.write("figrender.toml", "[lint]\nignore = ['does-not-fit']");
        CHECK_THAT(box.build().errors, !Has("does-not-fit"));
    }
    CHECK(box.figrender({"lint"}).status == 0);
}

TEST_CASE("a drawing with a branch for each language needs only an empty catalog") {
    const Sandbox box(Files{
        {"figures/a.svg", drawing_of("<switch><text y='50' systemLanguage='zh'>阀门</text>"
                                     "<text y='50' systemLanguage='en'>Valve</text></switch>")}});
    CHECK_THAT(box.build().errors, Has("translate --to zh"));
    box.build({"translate", "--to", "zh"});
    CHECK_THAT(box.build().errors, !Has("warning"));
    CHECK(labels_of(box.read("docs/img/a.svg")) == std::vector<std::string>{"Valve"});
    CHECK(labels_of(box.read("docs/img/a.zh.svg")) == std::vector<std::string>{"阀门"});
}
