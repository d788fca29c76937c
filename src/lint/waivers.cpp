#include "lint/waivers.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"

#include <algorithm>

namespace figrender::lint {

std::vector<Waiver> find_waivers(const Document& document) {
    enum Group { before = 1, whole_file, rules, after };
    static const Pattern comment(
        R"((?m)^(.*?)(?:/?'|/[/*]|#|<!--|\.\.|%)[ \t]*figrender-ignore(-file)?(?![\w'`])[ \t:]*)"
        R"(((?:[a-z]+(?:-[a-z]+)*(?:[ \t]*,[ \t]*)?)*)(?:.*?(?:['*]/|-->)(.*))?.*)");
    const std::string_view text = document.text;
    if (!contains(text, "figrender-ignore"))
        return {};

    std::vector<Waiver> waivers;
    for (const Match& match : comment.find_all(text)) {
        const bool stands_alone = trim(match[before]).empty() && trim(match[after]).empty();
        std::size_t target =
            stands_alone
                ? std::min(text.find_first_not_of(ascii_space, end_in(text, match[0])), text.size())
                : start_in(text, match[0]);
        // What is said of an entry of a catalog is said at its translation.
        if (document.path.ends_with(".po"))
            target = std::min(text.find("\nmsgstr", target - 1), text.size() - 1) + 1;
        const int line = match[whole_file].empty() ? locate({}, text, target).line : 0;
        for (const std::string_view rule : words(match[rules], ", \t"))
            waivers.push_back({std::string(rule), line, start_in(text, rule)});
        if (match[rules].empty())
            waivers.push_back({"", line, start_in(text, match[rules])});
    }
    return waivers;
}

} // namespace figrender::lint
