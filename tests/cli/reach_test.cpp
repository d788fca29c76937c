// How much of what a figure shows its catalog reaches. Every message is translated into nonsense,
// so a word of the original that is still drawn is one that no reader found.

#include "cli/catalogs.hpp"
#include "support/catch.hpp"

#include <algorithm>

using namespace figrender;
using namespace figrender::test;

namespace {

using DrawnWords = std::multiset<std::string>;

struct Reach {
    std::size_t words = 0; ///< In the original pictures.
    DrawnWords left;       ///< Those that their translations still show.

    double percent() const {
        return 100 - 100 * static_cast<double>(left.size()) / static_cast<double>(words);
    }
};

/// Runs of Han characters, and of two or more Latin letters unless they name an entity. Latin in a
/// Chinese figure is not asked for.
DrawnWords words_drawn_in(const std::string& svg, bool is_chinese) {
    static const Pattern any_word(R"(&\w+;|(\p{Han}+|[A-Za-z]{2,}))");
    static const Pattern han(R"((\p{Han}+))");
    const Pattern& word = is_chinese ? han : any_word;
    DrawnWords found;
    for (const std::string& label : labels_of(svg))
        for (const Match& match : word.find_all(label))
            if (!match[1].empty())
                found.emplace(match[1]);
    return found;
}

/// Holds no word, and differs for each message, since two names may not become one.
std::string into_nonsense(const std::string& text) {
    return "\"Ж" + std::to_string(std::stoul(sha256(text).substr(0, 6), nullptr, 16)) + "\"\n";
}

/// A picture whose translation cannot be drawn keeps all its words.
Reach reach_in(const fs::path& figures,
               std::string (*translate)(const std::string&) = into_nonsense) {
    const Sandbox box(
        Files{{"figrender.toml", "languages = ['en', 'zh', 'ru']\n[graphviz]\nrender = true"}});
    for (const std::string& path : list_files(figures))
        if (!path.ends_with(".po"))
            box.write("figures/" + path, read_file(figures / path).value());
    box.build({"translate", "--to", "ru", "--names"});
    for (const auto& [path, text] : box.files("figures"))
        if (path.ends_with(".po"))
            box.write("figures/" + path, translate_all(text, translate));
    box.figrender();

    Reach reach;
    const Files pictures = box.files("docs");
    for (const auto& [path, svg] : pictures) {
        const std::string in_english = replace_all(path, ".zh.svg", ".svg");
        const bool is_second_twin = path != in_english && pictures.contains(in_english);
        if (is_second_twin || path.ends_with(".ru.svg"))
            continue;
        const auto translated = pictures.find(fs::path(in_english).replace_extension("ru.svg"));
        const DrawnWords before = words_drawn_in(svg, path != in_english);
        const DrawnWords after = translated == pictures.end()
                                     ? before
                                     : words_drawn_in(translated->second, path != in_english);
        reach.words += before.size();
        std::ranges::set_intersection(before, after, std::inserter(reach.left, reach.left.end()));
    }
    return reach;
}

} // namespace

TEST_CASE("catalogs reach every word of our corpus but those that are known to stay") {
    const Reach reach = reach_in(source_folder() / "tests/corpus/figures");
    CHECK(reach.words > 600);
    // PlantUML's keywords, and what C4's legend says of the people that a fragment declares.
    CHECK(reach.left == DrawnWords{"alt", "loop", "opt", "ref", "person", "external", "person"});
}

TEST_CASE("the measure of reach notices a label that is missed") {
    const Sandbox box(Files{{"a.en.svg", drawn("found")}, {"b.zh.svg", drawn("遗漏")}});
    const Reach reach = reach_in(box.root(), [](const std::string& text) {
        return contains(text, "found") ? into_nonsense(text) : text;
    });
    CHECK(reach.left == DrawnWords{"遗漏"});
    CHECK(reach.percent() == Approx(50));
}

TEST_CASE("corpus: catalogs reach most words of other people's figures") {
    const auto corpus = external_data("corpus");
    if (!corpus)
        return;
    // Each floor is just under what is reached. Raise it when a reader learns more.
    // Most of what stays is code, such as the members of classes, which is not asked for.
    for (const auto& [name, least] :
         {std::pair("public", 65.0), {"tileops", 91.0}, {"drawn", 96.9}, {"chinese", 99.9}}) {
        const Reach reach = reach_in(*corpus / name / "figures");
        CAPTURE(name, reach.words, reach.left);
        CHECK(reach.percent() > least);
    }
}
