#pragma once

// How a site tells the languages of its pictures apart, and where it keeps them beside their
// sources.

#include "adopt/shown.hpp"

namespace figrender {

/// A folder such as docs/zh, which has one for another language beside it.
struct LanguageFolder {
    fs::path path;
    std::string language;
};

class PicturePlaces {
public:
    /// `files` are those of the project.
    PicturePlaces(const Project& project, const std::vector<std::string>& files);

    /// The innermost on the way to `folder`.
    std::optional<LanguageFolder> language_folder(const fs::path& folder) const;

    /// The `output` that writes to `folder` and below it, and puts each translation where this site
    /// would look.
    std::string output_in(const fs::path& folder) const;

private:
    const Project& project_;
    std::string suffix_; ///< `{.lang}` or `{_lang}`, as the names of the pages have it.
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
