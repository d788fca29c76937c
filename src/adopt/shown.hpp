#pragma once

// The pictures that the pages of a repository show.

#include "project/project.hpp"
#include "site/site.hpp"

#include <set>

namespace figrender {

/// An SVG that some page shows.
struct ShownPicture {
    std::set<std::string> page_languages; ///< Of those pages; "" for one that does not tell.
    std::vector<std::string> labels;

    /// What the labels are in. Empty if there are no words, or they could be in several of the
    /// project's languages.
    std::string language;

    enum class Maker { unknown, plantuml, figrender };
    Maker maker = Maker::unknown;

    std::string hash;

    /// Not so for a link that git has checked out as a line of text.
    bool is_markup = true;
};

struct Shown {
    std::size_t pages = 0;
    std::map<std::string, ShownPicture> pictures; ///< By the path that links lead to.
    std::set<std::string> missing;                ///< SVGs that are not there.
    std::set<std::string> bitmaps;
    std::set<std::string> as_named; ///< All those SVGs, before links are followed.

    bool has(const std::string& path) const {
        return pictures.contains(path) || missing.contains(path);
    }
};

/// All but its `page_languages`.
ShownPicture examine_picture(const Project& project, const std::string& path);

/// `files` are those of the project. Every page among them counts, in a site or not.
Shown find_shown(const Project& project, const std::vector<Site>& sites,
                 const std::vector<std::string>& files);

} // namespace figrender
