#pragma once

#include "svg/tree.hpp"

// How an output says what its groups stand for. The attributes are PlantUML's, for every kind of
// source. Pages style by them, and `diff` compares by them.

#include <array>
#include <string>
#include <string_view>

namespace figrender::svg {

/// On an element: its name in the source.
inline constexpr const char* name_attribute = "data-qualified-name";

/// On an edge: the names of what it joins, and the field or cells of each that it ends at.
inline constexpr std::array end_attributes{"data-entity-1", "data-entity-2"};
inline constexpr std::array port_attributes{"data-port-1", "data-port-2"};

/// In PlantUML, such as `extension`. An edge may have only this, if neither end has a name.
inline constexpr const char* link_type_attribute = "data-link-type";

inline bool is_named(const Node& group) {
    return group.has(name_attribute) || group.has(end_attributes[0]) ||
           group.has(end_attributes[1]) || group.has(link_type_attribute);
}

/// For an element that the source does not name. It changes when another such comes before it.
inline std::string numbered_name(std::size_t number) {
    return '#' + std::to_string(number);
}

inline bool is_numbered_name(std::string_view name) {
    return name.starts_with('#') &&
           name.find_first_not_of("0123456789", 1) == std::string_view::npos;
}

} // namespace figrender::svg
