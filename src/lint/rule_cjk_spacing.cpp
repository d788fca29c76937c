#include "base/language.hpp"
#include "base/pattern.hpp"
#include "lint/rules.hpp"

#include <fmt/format.h>

namespace figrender::lint {
namespace {

/// Japanese sets Latin words solid, and Korean attaches its particles to them.
bool wants_spaces(const std::string& language) {
    const auto forms = han_forms_of(language);
    return forms && forms != HanForms::japanese && forms != HanForms::korean;
}

Diagnostic missing_space(const Label& label, std::string_view left, std::string_view right) {
    return label.finding(right, fmt::format("no space between '{}' and '{}'", left, right),
                         fmt::format("write '{} {}'", left, right));
}

} // namespace

Diagnostics check_cjk_spacing(const Subject& subject) {
    // A word with the Han on each side of it. Numbers are not words: 2026年 is usual.
    static const Pattern word(
        R"((\p{Han})?(?<![A-Za-z0-9_])((?=[0-9_]*+[A-Za-z])[A-Za-z0-9_]++(?:\(?\))*+))"
        R"((?=(\p{Han})?))");
    // T恤, U盘 and A股 are Chinese words.
    static const Pattern initial("^[A-Z]$");
    Diagnostics findings;
    for (const Label& label : subject.labels) {
        if (!wants_spaces(label.language))
            continue;
        for (const Match& match : word.find_all(label.text)) {
            if (initial.find(match[2]) && !match[3].empty())
                continue;
            // An underscore joins the parts of one identifier: user_名称.
            if (!match[1].empty() && !match[2].starts_with('_'))
                findings.push_back(missing_space(label, match[1], match[2]));
            if (!match[3].empty() && !match[2].ends_with('_'))
                findings.push_back(missing_space(label, match[2], match[3]));
        }
    }
    return findings;
}

} // namespace figrender::lint
