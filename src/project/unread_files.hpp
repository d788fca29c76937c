#pragma once

// Files of other tools, and the stanzas that would have figrender run those tools.

#include "project/source_kind.hpp"

namespace figrender {

/// A tool that draws one figure from one file.
struct Recipe {
    std::string_view tool;
    std::vector<std::string_view> extensions;
    std::string_view command; ///< The items of the list, in TOML.

    /// What its files hold, if others have the same extension.
    std::string_view sign;
};

/// The one whose extension `path` has. May be null.
const Recipe* recipe_for(const std::string& path);

/// A `[[generator]]` that runs it for each file in `folder` or below that has `extension`.
std::string recipe_stanza(const Recipe& recipe, const std::string& folder,
                          const std::string& extension);

/// A warning, with what to do, if `path` is some tool's figure that no source kind reads.
std::optional<Diagnostic> unread_file_warning(const SourceFolder& folder, const SourceKind* kind,
                                              const std::string& path);

/// Whether its extension is that of a program in a scripting language.
bool is_script(const std::string& path);

/// A `[[generator]]` stanza that would run a file for which `is_script` holds. `arguments` are
/// items of a list in TOML.
std::string generator_stanza(const std::string& name, const std::string& script,
                             std::string_view arguments);

/// The same for a script in `folder` that draws one figure in each language.
std::string generator_stanza(const SourceFolder& folder, const std::string& script);

} // namespace figrender
