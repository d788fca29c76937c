#pragma once

// The `#.` lines that figrender writes for translators. It knows its own by how they start, and
// keeps any others.

#include "catalog/catalog.hpp"

namespace figrender::catalog {

using Notes = std::vector<std::string>;

Notes notes_of_others(const Message& message);

/// The note that says where its fuzzy translation came from, if it has one.
Notes note_of_suggestion(const Message& message);
std::string suggested_from(const std::string& path);

/// Lists the contexts that would part the uses of an entry. None if there is one, or too many.
Notes how_to_part(const std::vector<std::string>& contexts);

/// In words, such as "label of an arrow (buyer shop)".
std::string role_of(const Label& label);

/// Such as "Room for about 20 Latin or 10 CJK characters", for the least of some labels' rooms.
/// None if no room is known.
Notes note_of_room(std::vector<double> rooms);

/// One label that an entry of a shared catalog serves.
struct Use {
    const std::string* figure = nullptr;
    const Label* label = nullptr;
};

/// Where an entry is drawn and as what, and how much room it has where it has least.
Notes describe_uses(const std::vector<Use>& uses);

/// Those of an entry that it wrote, and of those the ones that name its figures.
Notes notes_of_uses(const Message& message);
Notes notes_of_figures(const Message& message);

} // namespace figrender::catalog
