#pragma once

#include "base/diagnostic.hpp"

#include <toml++/toml.h>

#include <map>

namespace figrender {

inline const std::vector<std::string> top_level_keys{
    "sources",  "output",      "languages", "text",    "encoding", "exclude",
    "plantuml", "fonts",       "generator", "lint",    "copy",     "graphviz",
    "dark",     "dark_colors", "folder",    "catalog", "template"};
inline const std::vector<std::string> plantuml_keys{"version",  "graphviz",     "layout",
                                                    "timeout",  "date",         "remote",
                                                    "preamble", "include_path", "define"};

Location location_of(const toml::source_region& region);

/// A value of figrender.toml, with the dotted key that messages call it by. Reading it as what it
/// is not throws InputError.
class Setting {
public:
    Setting(const toml::node& node, std::string key) : node_(&node), key_(std::move(key)) {}

    Location location() const { return location_of(node_->source()); }
    bool is_table() const { return node_->is_table(); }

    [[noreturn]] void reject(const std::string& problem, std::string hint = {}) const;

    std::string string() const;
    std::string choice(const std::vector<std::string>& choices) const;
    bool flag() const;
    int seconds() const;
    std::string date() const;

    /// A path or glob inside the project.
    std::string path() const;
    std::vector<std::string> paths() const;

    std::vector<Setting> items(const std::string& hint = "write it as [\"…\", \"…\"]") const;

    /// The entries of a table, whose keys must be among `known` if that is given.
    std::map<std::string, Setting> entries(const std::vector<std::string>& known = {}) const;

    /// The entries of a table whose keys must be among `languages`, each by their spelling of it.
    std::vector<std::pair<std::string, Setting>>
    by_language(const std::vector<std::string>& languages) const;

private:
    const toml::node* node_;
    std::string key_;
};

} // namespace figrender
