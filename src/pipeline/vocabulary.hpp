#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace figrender {

/// Each run of CJK letters.
std::vector<std::string> cjk_words(std::string_view line);

/// Those of a line that read as a language and not as code, in a script that has upper and lower
/// case.
std::vector<std::string> prose_words(std::string_view line);

/// The words of some texts, however those are then wrapped or styled.
class Vocabulary {
public:
    /// Markup can part a word into pieces that are drawn apart, as in `m^{new}`. Those count too.
    void add(std::string_view text, std::string_view with_markup = {});
    bool has(std::string_view word) const;

private:
    /// Whole words. CJK has no spaces and is wrapped anywhere, so of that, letters and pairs of
    /// them.
    std::set<std::string> units_;
};

} // namespace figrender
