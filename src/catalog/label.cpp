#include "catalog/label.hpp"

#include "base/pattern.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace figrender::catalog {

Labels in_order(Labels labels) {
    std::ranges::stable_sort(labels, {}, &Label::offset);
    std::map<std::pair<std::string, std::string>, int> counts;
    for (Label& label : labels) {
        if (label.is_added)
            continue;
        if (label.is_name)
            label.context = "name";
        else if (const int count = ++counts[{label.text, label.context}]; count > 1)
            label.context += fmt::format(" #{}", count);
    }
    return labels;
}

bool has_letters(std::string_view text) {
    static const Pattern letter(R"(\p{L})");
    return static_cast<bool>(letter.find(text));
}

bool is_one_ascii_word(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~'; });
}

} // namespace figrender::catalog
