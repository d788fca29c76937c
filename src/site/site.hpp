#pragma once

// The documentation sites in a project, as far as their builders' configuration tells.

#include "base/diagnostic.hpp"
#include "base/file.hpp"
#include "base/file_tree.hpp"

namespace figrender {

enum class SiteBuilder { mkdocs, sphinx, mdbook, vitepress, docusaurus };

/// The `docs_structure` of mkdocs-static-i18n.
enum class I18nStructure { none, suffix, folder };

/// Paths are relative to the project root.
struct Site {
    SiteBuilder builder = SiteBuilder::mkdocs;
    std::string config_path;
    std::string pages;                  ///< The folder that the builder reads; "." for the root.
    std::vector<std::string> languages; ///< The default first. None if the site does not say.

    std::string theme; ///< As themes.css names it. Empty if the configuration does not tell.
    bool has_dark_palette = false;
    bool has_figrender_plugin = false; ///< Or the extension, in Sphinx.

    /// Where a path that starts with / leads, in VitePress and Docusaurus.
    std::string public_folder;

    I18nStructure i18n = I18nStructure::none; // MkDocs
    bool falls_back = true;                   // MkDocs: `fallback_to_default` of the plug-in
    bool directory_urls = true;               // MkDocs
    std::string figure_language_filename = "{root}.{language}{ext}"; // Sphinx

    /// Passes over what is not a language tag, or is listed already.
    void add_language(const std::string& tag, bool is_default = false);

    /// Whether the builder swaps a picture for its translation by itself.
    bool picks_pictures() const {
        return builder == SiteBuilder::sphinx || i18n == I18nStructure::suffix;
    }
};

struct SiteSet {
    std::vector<Site> sites; ///< The nearest to the root first.
    Diagnostics warnings;    ///< For configuration that could not be read.
};

/// Looks in the root and three folders down. Runs nothing, not even Sphinx's conf.py.
SiteSet find_sites(const FileTree& files);

/// As its makers spell it.
std::string_view to_string(SiteBuilder builder);

inline constexpr int any_depth = 1000;

/// The files below `folder`, by their paths from the root. Leaves out what is hidden, installed or
/// built, and other projects.
std::vector<std::string> list_authored_files(const FileTree& files, const std::string& folder,
                                             int depth = any_depth);

/// `path` followed from `folder`, normalised and with no trailing slash.
std::string path_from(const fs::path& folder, const fs::path& path);

} // namespace figrender
