#include "base/containers.hpp"
#include "base/language.hpp"
#include "base/pattern.hpp"
#include "lint/rules.hpp"

#include <fmt/format.h>

namespace figrender::lint {
namespace {

/// Empty where the language has no other form, or takes either.
std::string_view full_width(char mark, HanForms forms) {
    static const std::map<char, std::string_view> chinese{{',', "，"}, {'.', "。"}, {';', "；"},
                                                          {':', "："}, {'?', "？"}, {'!', "！"}};
    static const std::map<char, std::string_view> japanese{{',', "、"}, {'.', "。"}};
    return value_or_empty(forms == HanForms::japanese ? japanese : chinese, mark);
}

/// The half-width marks that punctuate CJK prose in `text`.
std::vector<std::string_view> marks_in_prose(std::string_view text) {
    // Brackets and straight quotes hold code, as in `entry(张量, x)`, and are matched to be passed
    // over. Nor are `名称: String`, `数量!=0`, `订单.金额` and `等等...` prose.
    static const Pattern mark(fmt::format(
        R"re(\((?:[^()]|\([^()]*+\))*+\)|\[[^\]]*+\]|\{{[^}}]*+\}}|"[^"]*+"|)re"
        R"((?<={0}[）”」』]?)([,;]|[?!](?![=.])|:(?![:=/]|\s*[A-Za-z_$\[{{])|\.(?!\S))|)"
        R"((?<=[A-Za-z)])([,;])(?=[ ]?{0}))",
        R"([\p{Han}\p{Hiragana}\p{Katakana}])"));
    std::vector<std::string_view> marks;
    for (const Match& match : mark.find_all(text))
        if (!match[1].empty() || !match[2].empty())
            marks.push_back(match[0]);
    return marks;
}

} // namespace

Diagnostics check_cjk_punctuation(const Subject& subject) {
    Diagnostics findings;
    for (const Label& label : subject.labels) {
        const auto forms = han_forms_of(label.language);
        if (label.is_code || !forms || forms == HanForms::korean)
            continue;
        for (const std::string_view mark : marks_in_prose(label.text))
            if (const std::string_view wide = full_width(mark.front(), *forms); !wide.empty())
                findings.push_back(label.finding(
                    mark, fmt::format("half-width '{}' in {} prose", mark, label.language),
                    fmt::format("write '{}', with no space after it", wide)));
    }
    return findings;
}

} // namespace figrender::lint
