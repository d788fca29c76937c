#include "base/unicode.hpp"
#include "lint/support.hpp"

#include <algorithm>
#include <array>
#include <random>

namespace figrender::test {
namespace {

struct PairFixture {
    std::string name;
    std::array<Strings, 2> lines;                   ///< English, Chinese.
    std::array<std::vector<std::size_t>, 2> needed; ///< Indices of the lines marked `*`.
};

std::vector<PairFixture> read_pairs() {
    constexpr std::string_view bar = "‖";
    const std::string text = read_file(source_folder() / "tests/lint/pairs.txt").value();
    std::vector<PairFixture> pairs;
    for (const std::string_view line : words(text, "\n")) {
        if (line.starts_with("= "))
            pairs.push_back({std::string(line.substr(2))});
        if (line.starts_with("= ") || pairs.empty())
            continue;
        const std::string_view both = line.substr(2);
        const std::size_t at = both.find(bar);
        const std::array sides{both.substr(0, at),
                               at == std::string::npos
                                   ? both
                                   : both.substr(std::min(at + bar.size() + 1, both.size()))};
        for (std::size_t side = 0; side < 2; ++side) {
            if (line.starts_with('*'))
                pairs.back().needed[side].push_back(pairs.back().lines[side].size());
            if (!trim(sides[side]).empty())
                pairs.back().lines[side].emplace_back(sides[side]);
        }
    }
    return pairs;
}

Diagnostics lint_pair(const std::string& english, const std::string& chinese,
                      const std::string& rule = "parity") {
    return lint_files({{"figures/a.en.puml", english}, {"figures/a.zh.puml", chinese}}, rule);
}

Diagnostics lint_without(std::array<Strings, 2> lines, std::size_t side, std::size_t index) {
    lines[side].erase(lines[side].begin() + static_cast<std::ptrdiff_t>(index));
    return lint_pair(join(lines[0], "\n"), join(lines[1], "\n"));
}

/// Tells arrows and members by their looks alone, so as not to rely on the code under test.
std::vector<std::size_t> arrows_and_members(const Strings& lines) {
    std::vector<std::size_t> found;
    bool in_class = false;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const std::string_view line = trim(lines[i]);
        const auto has = [&](std::string_view part) {
            return contains(line.substr(0, line.find(':')), part);
        };
        in_class &= line != "}";
        if (in_class ? !line.empty()
                     : std::ranges::any_of(std::array{"->", ".>", "-|>", " o-", "-[hidden]"}, has))
            found.push_back(i);
        in_class |=
            line.ends_with('{') && (line.starts_with("class ") || line.starts_with("abstract ") ||
                                    line.starts_with("object "));
    }
    return found;
}

} // namespace

TEST_CASE("a faithful translation of each type of diagram has no finding") {
    for (const PairFixture& pair : read_pairs()) {
        INFO(pair.name);
        CHECK(places_of(lint_pair(join(pair.lines[0], "\n"), join(pair.lines[1], "\n"), "")) ==
              no_findings);
    }
}

TEST_CASE("a statement deleted from either language is caught in each type of diagram") {
    for (const PairFixture& pair : read_pairs()) {
        REQUIRE_FALSE(pair.needed[0].empty());
        for (std::size_t side = 0; side < 2; ++side) {
            for (const std::size_t index : pair.needed[side]) {
                INFO(pair.name << ": " << pair.lines[side][index]);
                CHECK_FALSE(lint_without(pair.lines, side, index).empty());
            }
        }
    }
}

TEST_CASE("drift is reported once, on its line, for what it is") {
    struct Case {
        std::string english, chinese, place, message;
    };
    const Case drift = GENERATE(values<Case>({
        {"a -> a : load(x)\na -> a : parse(x)\na -> a : save(x)",
         "a -> a : 先 load(x)\na -> a : 再 save(x)", "a.en.puml:3", "this arrow is missing in zh"},
        {"a -> b\nb -> c", "a -> b\nb -> a\nb -> c", "a.zh.puml:3", "this arrow is missing in en"},
        {"a -> b\nb -> c", "a -> b\nc -> b", "a.zh.puml:3",
         "this arrow involves other elements in en"},
        {"A -> B\nB -> A\nA -> B", "甲 -> 乙\n乙 -> 甲\n乙 -> 甲", "a.zh.puml:4",
         "this arrow involves other elements in en"},
        {"a -> b", "a --> b", "a.zh.puml:2", "this arrow is different in en"},
        {"A *-- B", "A o-- B", "a.zh.puml:2", "this arrow is different in en"},
        {"A ..> B", "A --> B", "a.zh.puml:2", "this arrow is different in en"},
        {"class A extends B", "class A", "a.en.puml:2", "this arrow is missing in zh"},
        {"class A {\nload()\n}", "class A {\nread() 读取\n}", "a.zh.puml:3",
         "this member is different in en"},
        {"class A\nclass B {\nx\ny\n}", "class A", "a.en.puml:3",
         "this declaration is missing in zh"},
        {"participant b\nc -> b", "participant \"甲\" as c\nparticipant b\nc -> b", "a.zh.puml:2",
         "this declaration is missing in en"},
        {"opt x\na -> b\nend\nb -> a", "a -> b\nb -> a", "a.en.puml:2",
         "this block is missing in zh"},
        {"opt x\na -> b\nend", "loop x\na -> b\nend", "a.zh.puml:2",
         "this block is different in en"},
        {"opt x\na -> b\nend\nb -> a\nb -> c", "opt x\na -> b\nb -> a\nb -> c\nend", "a.zh.puml:4",
         "this arrow lies in another block in en"},
        {"a -> b\nb -> c\nc -> d", "b -> c\nc -> d\na -> b", "a.zh.puml:4",
         "this arrow comes at another place in en"},
        {"a -> b\nnote left\nx\nend note", "a -> b", "a.en.puml:3", "this note is missing in zh"},
        {"|A|\n:x;\n|B|\n:y;\n|A|\n:z;", "|甲|\n:x;\n|乙|\n:y;\n|乙|\n:z;", "a.zh.puml:6",
         "this lane involves other elements in en"},
        {"a -> b\nlegend Key", "a -> b", "a.en.puml:3", "this legend is missing in zh"},
        {"a -> b\n@enduml\n@startuml\nb -> c", "a -> b", "a.en.puml:4",
         "this diagram is missing in zh"},
    }));
    INFO(drift.english);
    const Diagnostics findings = lint_pair(uml(drift.english), uml(drift.chinese));
    REQUIRE(places_of(findings) == Strings{drift.place + " parity"});
    CHECK(findings[0].message == drift.message);
    CHECK(findings[0].severity == Severity::error);
}

TEST_CASE("a missing statement's hint says where it belongs") {
    const Diagnostics findings = lint_pair(uml("a -> b\nb -> c"), uml("' x\na -> b"));
    CHECK(findings.at(0).hint == "add it after figures/a.zh.puml:3, or remove it here");
    CHECK(findings.at(0).source_line == "b -> c");
}

TEST_CASE("a long diagram is aligned however much of it is missing") {
    Strings all;
    for (int i = 0; i < 400; ++i)
        all.push_back("a -> b : step" + std::to_string(i));
    Strings rest = all;
    rest.erase(rest.begin() + 20, rest.begin() + 220);
    const Diagnostics findings = lint_pair(uml(join(rest, "\n")), uml(join(all, "\n")));
    REQUIRE(findings.size() == 200);
    CHECK(findings.front().source_line == all[20]);
    CHECK(findings.back().source_line == all[219]);
}

TEST_CASE("twins") {
    const std::string figure = uml("a -> b");
    const std::string svg = "<svg/>";
    const auto [files, places] = GENERATE_REF(table<Files, Strings>({
        {{{"figures/a.en.puml", figure}}, {"a.en.puml missing-twin"}},
        {{{"figures/a.zh.svg", svg}}, {"a.zh.svg missing-twin"}},
        {{{"figures/a.puml", figure}}, {}},
        {{{"figures/a.en.puml", figure}, {"figures/a.zh.svg", svg}}, {}},
        {{{"figures/a.puml", figure}, {"figures/a.zh.puml", uml("a -> b\nb -> a")}},
         {"a.zh.puml:3 parity"}},
        {{{"figures/_fonts.zh.iuml", "a -> b"}, {"figures/_fonts.iuml", "class A"}}, {}},
        {{{"figures/_a.en.iuml", "actor a\nactor b"}, {"figures/_a.zh.iuml", "actor a"}},
         {"_a.en.iuml:2 parity"}},
        {{{"figrender.toml", R"(languages = ["en", "zh", "ja"])"},
          {"figures/a.zh.puml", figure},
          {"figures/a.ja.puml", uml("b -> a")}},
         {"a.ja.puml:2 parity", "a.zh.puml missing-twin"}},
    }));
    CHECK(places_of(lint_files(files)) == places);
}

TEST_CASE("a shuffled and cut source has parity with itself, and upsets no rule") {
    std::mt19937 random(7);
    Strings lines;
    for (const PairFixture& pair : read_pairs())
        lines.insert(lines.end(), pair.lines[0].begin(), pair.lines[0].end());
    for (int round = 0; round < 150; ++round) {
        std::string source;
        for (int i = 0; i < 30; ++i) {
            const std::string& line = lines[random() % lines.size()];
            source +=
                (random() % 4 == 0 ? line.substr(0, random() % line.size()) + "字" : line) + '\n';
        }
        INFO(source);
        CHECK(lint_pair(source, source).empty());
    }
}

TEST_CASE("the tileops corpus has one slip, and no arrow or member can go unnoticed") {
    const auto root = external_data("corpus/tileops");
    if (!root)
        return;
    CHECK(places_of(lint::check_project(open_project(FileTree(*root), source_kinds())).findings) ==
          Strings{"call.zh.puml:42 cjk-spacing"});
    int deletions = 0;
    for (const std::string& path : list_files(*root)) {
        if (!path.ends_with(".en.puml"))
            continue;
        std::array<Strings, 2> lines;
        for (std::size_t side = 0; side < 2; ++side) {
            const std::string text =
                read_file(*root / replace_all(path, ".en.", side == 0 ? ".en." : ".zh.")).value();
            for (const std::string_view line : split(text, '\n'))
                lines[side].emplace_back(line);
        }
        for (std::size_t side = 0; side < 2; ++side) {
            for (const std::size_t index : arrows_and_members(lines[side])) {
                INFO(path << ": " << lines[side][index]);
                CHECK(lint_without(lines, side, index).size() == 1);
                ++deletions;
            }
        }
    }
    CHECK(deletions >= 536);
}

TEST_CASE("large twins with translated names differ only by what is missing") {
    // How many names there are; 0 makes a chain.
    const unsigned names = GENERATE(0U, 8U, 40U, 300U);
    std::mt19937 random(names);
    const auto latin = [](unsigned n) {
        return std::string{'N', static_cast<char>('a' + n / 26), static_cast<char>('a' + n % 26)};
    };
    const auto han = [](unsigned n) { return to_utf8(static_cast<char32_t>(U'一' + n)); };
    std::string english;
    std::string chinese;
    for (unsigned i = 0; i < 500; ++i) {
        const unsigned from = names == 0 ? i : random() % names;
        const unsigned to = names == 0 ? i + 1 : random() % names;
        english += latin(from) + " -> " + latin(to) + " : go\n";
        if (i % 21 != 5)
            chinese += han(from) + " -> " + han(to) + " : 走\n";
    }
    const std::size_t found =
        lint_files({{"figures/a.en.puml", uml(english)}, {"figures/a.zh.puml", uml(chinese)}},
                   "parity")
            .size();
    INFO(names << " names: " << found);
    CHECK((found >= 24 && found <= 30));
}

TEST_CASE("the twins of a graph must join the same nodes") {
    const auto findings = [](const std::string& chinese) {
        return places_of(lint_files({{"figrender.toml", "[graphviz]\nrender = true"},
                                     {"figures/a.en.dot", "digraph {\na -> b\nb -> c\n}"},
                                     {"figures/a.zh.dot", chinese}},
                                    "parity"));
    };
    CHECK(findings("digraph {\na [label=\"甲\"]\na -> b -> c\n}") == no_findings);
    CHECK(findings("digraph {\nb -> c\na -> b\n}") == no_findings);
    CHECK(findings("digraph {\na -> b -> c\n// figrender-ignore parity\nc -> a\n"
                   "c -> b /* figrender-ignore parity */\n}") == no_findings);
    CHECK(findings("digraph {\na -> b\n}") == Strings{"a.en.dot:3 parity"});
}

} // namespace figrender::test
