#pragma once

// Drawings in folders such as docs/en and docs/zh, where one may be a copy of another.

#include "adopt/picture_places.hpp"

namespace figrender {

/// Whether the SVG at `path` is a copy of its counterpart in another language's folder.
bool is_copy_of_counterpart(const std::string& path, const Project& project, const Shown& shown,
                            const PicturePlaces& places);

struct LanguageFolders {
    std::vector<FolderConfig> folders;
    std::vector<std::string> copies; ///< In those folders, where they would pass for twins.
};

/// The folders of `drawings`, which must each lie in one, and those of other languages that hold a
/// drawing of their own, shown or not.
LanguageFolders keep_language_folders(const std::vector<std::string>& drawings,
                                      const Project& project, const Shown& shown,
                                      const PicturePlaces& places,
                                      const std::vector<std::string>& files);

} // namespace figrender
