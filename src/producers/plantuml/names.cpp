#include "producers/plantuml/names.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "svg/names.hpp"

namespace figrender::plantuml {
namespace {

/// As for a note, or for a test in an activity diagram.
bool is_made_from_a_counter(std::string_view name) {
    static const Pattern counted(R"((?:^|\.)(?:GMN|#)\d+$)");
    return !name.empty() && is_ascii_digit(name.back()) && counted.find(name);
}

/// An element with no alias is named by its label, where a translation may have put these.
std::string without_escapes(const std::string& name) {
    static const Pattern escape(R"(<U\+(\p{XDigit}{4,5})>)");
    if (!contains(name, "<U+"))
        return name;
    return escape.replace_in(name, [](const Match& match) {
        return to_utf8(static_cast<char32_t>(std::stoul(std::string(match[1]), nullptr, 16)));
    });
}

bool is_kept(std::string_view attribute) {
    return is_one_of(attribute,
                     {svg::name_attribute, svg::end_attributes[0], svg::end_attributes[1],
                      svg::link_type_attribute, "data-visibility-modifier"});
}

} // namespace

void keep_names(svg::Node& root) {
    svg::Attributes names; // By PlantUML's own id.
    std::size_t unnamed = 0;
    svg::for_each_element(root, [&](svg::Node& element) {
        if (!element.has(svg::name_attribute))
            return;
        std::string& name = element.attributes[svg::name_attribute];
        if (is_made_from_a_counter(name))
            name = svg::numbered_name(++unnamed);
        name = without_escapes(name);
        names.emplace(element.get(element.has("data-entity-uid") ? "data-entity-uid" : "id"), name);
    });
    svg::for_each_element(root, [&](svg::Node& element) {
        // Some ends have no group of their own, and so no name.
        for (const char* end : svg::end_attributes)
            if (const auto id = element.take(end); id && names.contains(*id))
                element.attributes[end] = names.at(*id);
        std::erase_if(element.attributes, [](const auto& attribute) {
            return attribute.first.starts_with("data-") && !is_kept(attribute.first);
        });
    });
}

} // namespace figrender::plantuml
