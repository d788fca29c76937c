#include "pipeline/vocabulary.hpp"

#include "base/containers.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

#include <algorithm>

namespace figrender {
namespace {

const std::string cjk_letter = R"([\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}])";

std::vector<std::string> matches_of(const Pattern& pattern, std::string_view text) {
    return transformed(pattern.find_all(text),
                       [](const Match& match) { return std::string(match[0]); });
}

std::vector<std::string> units_of(std::string_view text) {
    static const Pattern word(R"([[\p{L}\p{M}]--)" + cjk_letter + "]++");
    std::vector<std::string> units = transformed(matches_of(word, text), fold_case);
    for (const std::string& run : cjk_words(text)) {
        const std::u32string letters = to_code_points(run);
        for (std::size_t i = 0; i < letters.size(); ++i)
            units.insert(units.end(), {to_utf8(letters[i]), to_utf8(letters.substr(i, 2))});
    }
    return units;
}

} // namespace

std::vector<std::string> cjk_words(std::string_view line) {
    static const Pattern run(cjk_letter + "++");
    return matches_of(run, line);
}

std::vector<std::string> prose_words(std::string_view line) {
    static const Pattern code(R"(\w\((?!e?s\))|[{}=]|::|;\s*$)" // f(x), a = b, std::map
                              R"(|^\s*\p{Ll}\w* ?: ?\w+\s*$)"   // size : int
                              R"(|^\s*"\w+":)"                  // "key": value
                              R"(|^\s*«\w+»\s*$)"               // A stereotype.
                              R"(|^\s*\w+(?:-\w+)+\s*$)"        // ci-runner
    );
    static const Pattern word(
        R"((?<![^\s"“‘'(\[«)" + cjk_letter + "])" // After a space or a bracket,
        + R"((?!(?<=\d )\w{1,3}\b))"              // and not a unit, as in 5 kWh;
        + R"([\p{Lu}\p{Ll}]\p{Ll}{2,}+)"          // no digit or inner capital;
        + R"((?:['’-]\p{Ll}++)*+)"                // it's, well-known;
        + R"((?![^\s"”’'()\]»,.:;!?…)" + cjk_letter + "])" + R"((?![.:][\w/]))"); // not a.txt.
    // One word in capitals is a name, such as JSON or GET.
    static const Pattern capitals(
        R"(^\W*\p{Lu}{2,}+(?: \p{Lu}++)*? \p{Lu}{4,}+(?: \p{Lu}++)*+\W*$)");
    static const Pattern letters(R"(\p{L}++)");
    if (code.find(line))
        return {};
    return matches_of(capitals.find(line) ? letters : word, line);
}

void Vocabulary::add(std::string_view text, std::string_view with_markup) {
    for (std::string& unit : units_of(text))
        units_.insert(std::move(unit));
    const std::string folded = fold_case(text);
    for (std::string& unit : units_of(with_markup))
        if (contains(folded, unit))
            units_.insert(std::move(unit));
}

bool Vocabulary::has(std::string_view word) const {
    return std::ranges::all_of(units_of(word),
                               [&](const std::string& unit) { return units_.contains(unit); });
}

} // namespace figrender
