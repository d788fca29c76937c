#pragma once

// The messages of one translated figure, as a translator works through them.

#include "catalog/lookup.hpp"
#include "lock/survey.hpp"
#include "text/font_set.hpp"

namespace figrender::watch {

/// One entry, and the labels of the figure that it serves.
struct Row {
    /// Made from its first label, so that it stays the same whichever entry serves that.
    std::string id;

    /// As it is, or as it would be added. Its location has at least the path of its catalog.
    catalog::Message entry;
    std::string owner; ///< The figure, or the fragment that it includes.
    catalog::Labels labels;

    /// If the entry is one that any figure may use, the `msgctxt` of one for this figure alone, and
    /// what that says while it is fuzzy.
    std::string own_context;
    std::string own_proposal;

    bool is_listed() const { return entry.location.line != 0; }
    bool is_untranslated() const;
};

struct Worksheet {
    std::vector<Row> rows;
    std::vector<std::size_t> row_of_label; ///< For all labels, in the order of their files.
};

/// With the messages of what `translation` includes. Labels have their `room` if there are `fonts`.
/// Throws InputError.
Worksheet read_worksheet(const Project& project, const Figure& translation,
                         const FontSet* fonts = nullptr);

/// Whether it points at that entry, and says more than that it is not translated.
bool is_problem_of(const Diagnostic& diagnostic, const catalog::Message& entry);

} // namespace figrender::watch
