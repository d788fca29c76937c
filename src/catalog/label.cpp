#include "catalog/label.hpp"

#include "base/pattern.hpp"
#include "text/breaks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace figrender::catalog {

std::string Label::shared_context() const {
    if (kind == Kind::added_word)
        return context;
    return is_optional() && asked != Asked::if_listed ? verbatim_context.text() : "";
}

std::vector<std::string> Label::general_contexts() const {
    if (kind == Kind::kept)
        return {shared_context(), verbatim_context.text()};
    return {shared_context()};
}

std::vector<std::string> Label::contexts() const {
    std::vector<std::string> all = general_contexts();
    all.insert(all.begin(), context);
    return all;
}

Labels in_order(Labels labels) {
    std::ranges::stable_sort(labels, {}, &Label::offset);
    std::map<std::pair<std::string, std::string>, int> counts;
    for (Label& label : labels) {
        if (label.kind == Label::Kind::name)
            label.context = name_context.text();
        else if (const int count = ++counts[{label.text, label.context}]; count > 1)
            label.context += fmt::format(" #{}", count);
    }
    return labels;
}

void ask_only_for_cjk(Labels& labels, std::string_view language) {
    if (!han_forms_of(language))
        return;
    for (Label& label : labels) {
        if (label.asked == Label::Asked::always && label.kind != Label::Kind::added_word &&
            count_cjk_letters(label.text) == 0)
            label.asked = Label::Asked::if_listed;
        ask_only_for_cjk(label.pieces, language);
    }
}

bool has_letters(std::string_view text) {
    static const Pattern letter(R"(\p{L})");
    return static_cast<bool>(letter.find(text));
}

bool is_one_ascii_word(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~'; });
}

Label::Asked asked_as_name(std::string_view name) {
    if (!has_letters(name))
        return Label::Asked::never;
    return is_one_ascii_word(name) ? Label::Asked::with_names : Label::Asked::always;
}

} // namespace figrender::catalog
