#pragma once

// How a site tells the languages of its pictures apart, and where it keeps them beside their
// sources.

#include "adopt/shown.hpp"

namespace figrender {

/// One of several folders, such as docs/en and docs/zh, that hold the same paths in different
/// languages.
struct LanguageFolder {
    fs::path path;
    std::string language;
    std::map<std::string, fs::path> all; ///< By language, with itself.
};

class PicturePlaces {
public:
    /// `files` are those of the project.
    PicturePlaces(const Project& project, const std::vector<Site>& sites, const Shown& shown,
                  const std::vector<std::string>& files);

    /// The innermost on the way to `folder`.
    std::optional<LanguageFolder> language_folder(const fs::path& folder) const;

    /// With the `output` that writes to `folder` and below it, and puts each translation where this
    /// site would look.
    FolderConfig writing_to(const fs::path& folder) const;

    /// The `output` that gives every language a suffix, the first too.
    std::string with_every_suffix(const fs::path& folder) const;

    /// Whether the site itself picks the file for a page's language by its suffix. It would then
    /// take a.en.svg before a Chinese a.svg.
    bool picks_by_suffix(const fs::path& folder) const;

    /// The language in a file's name; empty if there is none.
    std::string suffix_of(const fs::path& file) const;

private:
    using Mirror = std::map<std::string, fs::path>;

    const Project& project_;
    const std::vector<Site>& sites_;
    char separator_ = '.';        ///< Before a language in the names of pages.
    std::vector<Mirror> mirrors_; ///< Of sites whose first language has no folder of its own.
};

/// A folder of sources, and the one below which their pictures lie at the same paths.
struct Mapping {
    fs::path sources;
    fs::path pictures;

    bool operator<(const Mapping& other) const {
        return std::tie(sources, pictures) < std::tie(other.sources, other.pictures);
    }
};

/// The outermost, short of the root, that takes `source` to the folder of `picture`.
Mapping mapping_between(const fs::path& source, const fs::path& picture);

/// The innermost folder that holds all of `files`. Empty for the root.
fs::path common_folder(const std::vector<std::string>& files);

/// The name of a file, with no extension and no suffix of one of `languages`.
std::string bare_name(const std::vector<std::string>& languages, const fs::path& file);

} // namespace figrender
