#pragma once

#include "pipeline/engine.hpp"

namespace figrender::watch {

/// A translation that was typed in the page. It names no file: its row says where it belongs.
struct Edit {
    std::string source;
    std::string row;
    std::string translation;
    bool is_for_this_figure = false; ///< And not for the others that share its entry.

    /// What the entry said when the translator began.
    std::string earlier_translation;
    bool was_fuzzy = false;
};

/// The rule of the error for an entry that no longer says that.
inline const std::string conflict_rule = "changed-meanwhile";

/// Draws `figure` with the edit in memory, and writes the catalog unless the edit breaks it.
/// Returns the warnings about the entry. Throws an Error that says why nothing was written. The
/// caller holds the project's lock.
Diagnostics save_edit(const Project& project, const Survey& survey, const Figure& figure,
                      const Edit& edit, Engine& engine);

} // namespace figrender::watch
