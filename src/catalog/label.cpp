#include "catalog/label.hpp"

#include "base/pattern.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace figrender::catalog {

std::string_view Label::shared_context() const {
    if (is_added && !is_name)
        return context;
    return is_optional ? verbatim_context : "";
}

std::vector<std::string_view> Label::contexts() const {
    std::vector<std::string_view> all{context, shared_context()};
    if (is_swapped && !is_added)
        all.push_back(verbatim_context);
    return all;
}

Labels in_order(Labels labels) {
    std::ranges::stable_sort(labels, {}, &Label::offset);
    std::map<std::pair<std::string, std::string>, int> counts;
    for (Label& label : labels) {
        if (label.is_name)
            label.context = "name";
        else if (const int count = ++counts[{label.text, label.context}]; count > 1)
            label.context += fmt::format(" #{}", count);
    }
    return labels;
}

bool is_drawn_identifier(const Label& label) {
    return label.is_bare_name && label.is_optional && has_letters(label.text);
}

bool has_letters(std::string_view text) {
    static const Pattern letter(R"(\p{L})");
    return static_cast<bool>(letter.find(text));
}

bool is_one_ascii_word(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~'; });
}

} // namespace figrender::catalog
