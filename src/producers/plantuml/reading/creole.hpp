#pragma once

// Creole is the markup of PlantUML's labels.

#include "producers/prose.hpp"

#include <initializer_list>

namespace figrender::plantuml {

struct CreoleToken {
    enum class Kind {
        text,
        line_break,
        escaped,
        emphasis,
        code,
        link,
        url,
        variable,
        formula,
        embedding,
        character,
        icon,
        formatting,
        other_tag,
    };

    Kind kind = Kind::text;
    std::string_view written;
    std::string_view inner; ///< The words of code or a link, or a character that is escaped.
};

/// Together they make up the whole of `text`. creole.cpp has an example of each kind.
std::vector<CreoleToken> tokenize_creole(std::string_view text);

/// The token that `text`, which is not empty, starts with. Plain text comes one byte at a time.
CreoleToken first_creole_token(std::string_view text);

/// `text` with spaces in the place of tokens of these kinds, within code and links too.
std::string blank_creole(std::string_view text, std::initializer_list<CreoleToken::Kind> kinds);

/// `label` with spaces in the place of its markup, variables and addresses.
std::string words_of(std::string_view label);

/// What PlantUML draws for `creole`, which is a view of `source`.
Prose prose_of(std::string_view source, std::string_view creole);

} // namespace figrender::plantuml
