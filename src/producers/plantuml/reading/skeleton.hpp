#pragma once

// What a PlantUML source draws, read without PlantUML. The reading is lenient: a line that is not
// understood is passed over, so unfamiliar syntax costs a finding rather than causing one.

#include "producers/structure.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace figrender::plantuml {

/// What a drawn text is to its diagram.
enum class Role {
    label,
    bare_label, ///< One word, where more would need quotes: `actor User as u`.
    name,       ///< Also what other lines call the element: `[Web server]`.
    bare_name,  ///< Both at once: `actor User`.
    state,      ///< A bare name in a timing diagram, where quotes would make it another.
    member,     ///< Of a class. Its punctuation is that of a program.
    stereotype, ///< Styles may refer to it.
    variable,   ///< The value of one, which is drawn only if a label uses it.
    key,        ///< Of JSON or YAML, by which `#highlight` finds it.
    argument,   ///< One word that is passed to a macro, and may name an element.
    tag,        ///< The definition of one of C4's, whose name its legend shows.
    format,     ///< Of the numbers that `autonumber` draws.
    detail,     ///< Probably not prose: a key, an address, the name of a sprite.
};

/// A part of the source that is drawn as Creole. Only a condition takes more than one line.
struct TextSpan {
    std::size_t offset = 0;
    std::size_t size = 0;
    Role role = Role::label;
    bool is_in_block = false; ///< It is one line of a text that may have several.
};

/// What lies between a `@start` line and the line that ends it.
struct Diagram {
    std::string type; ///< Such as "uml" or "mindmap".
    std::size_t start = 0;
    std::size_t end = 0;
};

struct Skeleton : Structure {
    std::vector<Diagram> diagrams;
    std::vector<TextSpan> texts;
    std::vector<TextSpan> mentions;   ///< Bare names, which are drawn unless they are aliases.
    std::vector<std::string> aliases; ///< Names that are not drawn.
};

/// Includes are not followed. A file with no `@start` line is read as part of a UML diagram.
Skeleton read_skeleton(std::string_view source);

} // namespace figrender::plantuml
