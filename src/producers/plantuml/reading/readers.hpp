#pragma once

// The readers of PlantUML's syntaxes. One that takes a line returns whether the line was its own,
// and consumes any further lines of the same statement.

#include "producers/plantuml/reading/scanner.hpp"

namespace figrender::plantuml {

/// Expressions for an element's name: bare or quoted, and also in the brackets that declare it.
inline constexpr std::string_view plain_name_syntax = R"("[^"]++"|[\w$@]++(?:(?:\.|::)[\w$@]++)*+)";
inline constexpr std::string_view bracketed_name_syntax = R"(\[[^\[\]]++\]|\([^()]++\)|:[^:]++:)";

/// The start of a part of a colour such as `#back:red;line:blue`, whose colon starts no text.
inline constexpr std::string_view colour_part_syntax =
    R"([#;](?:back|line[.\w]*|text|header|shadowing):)";

/// A link such as `[[https://example.org]]`, whose colon starts no text either.
inline constexpr std::string_view link_syntax = R"(\[\[.*?\]\])";

/// In any diagram: the preprocessor, styles, titles and legends.
bool read_setting(Scanner& scanner, std::string_view line);
bool read_note(Scanner& scanner, std::string_view line);

bool read_arrow(Scanner& scanner, std::string_view line);
bool read_label_of_rare_arrow(Scanner& scanner, std::string_view line);
bool read_old_activity(Scanner& scanner, std::string_view line);
bool read_declaration(Scanner& scanner, std::string_view line);
bool read_macro(Scanner& scanner, std::string_view line);
void read_json_body(Scanner& scanner);
bool has_members(std::string_view keyword);
void read_members(Scanner& scanner, const std::string& owner);
void read_member(Scanner& scanner, const std::string& owner, std::string_view text);

/// These read a whole diagram.
void read_uml(Scanner& scanner);
void read_tree(Scanner& scanner);
void read_gantt(Scanner& scanner);
void read_json(Scanner& scanner);
void read_yaml(Scanner& scanner);

/// For the types of diagram whose structure is not read.
void read_texts(Scanner& scanner, const std::string& type);

} // namespace figrender::plantuml
