#include "base/strings.hpp"
#include "lint/rules.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::lint {
namespace {

using Glossary = std::map<std::string, std::string>;

/// CJK has no spaces to go by, but `op` is not to be found in `loop` or `op_name`.
bool splits_a_word(std::string_view text, std::size_t at) {
    const auto is_part = [](char c) { return is_ascii_letter(c) || is_ascii_digit(c) || c == '_'; };
    return at > 0 && at < text.size() && is_part(text[at - 1]) && is_part(text[at]);
}

/// Whether `term` at `at` is only a part of `longer`.
bool lies_in(std::string_view text, std::size_t at, std::string_view term,
             std::string_view longer) {
    for (std::size_t inner = 0;
         longer != term && (inner = longer.find(term, inner)) != std::string_view::npos; ++inner)
        if (inner <= at && text.substr(at - inner).starts_with(longer))
            return true;
    return false;
}

/// With "核" = "核函数", the right term holds the wrong one; and of two wrong ones the longer
/// counts.
bool is_term_at(std::string_view text, std::size_t at, const std::string& term,
                const Glossary& glossary) {
    return !splits_a_word(text, at) && !splits_a_word(text, at + term.size()) &&
           std::ranges::none_of(glossary, [&](const auto& entry) {
               return lies_in(text, at, term, entry.first) || lies_in(text, at, term, entry.second);
           });
}

} // namespace

Diagnostics check_terms(const Subject& subject) {
    const auto& glossaries = subject.project.config.lint.terms;
    Diagnostics findings;
    for (const Label& label : subject.labels) {
        const auto glossary = glossaries.find(label.language);
        if (glossary == glossaries.end())
            continue;
        const std::string_view text = label.text;
        for (const auto& [avoid, use] : glossary->second)
            for (std::size_t at = 0; (at = text.find(avoid, at)) != std::string_view::npos;
                 at += avoid.size())
                if (avoid != use && is_term_at(text, at, avoid, glossary->second))
                    findings.push_back(label.finding(
                        text.substr(at), fmt::format("the glossary avoids '{}'", avoid),
                        use.empty() ? "leave it out" : fmt::format("write '{}'", use)));
    }
    return findings;
}

} // namespace figrender::lint
