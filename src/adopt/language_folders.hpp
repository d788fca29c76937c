#pragma once

// Drawings in folders such as docs/en and docs/zh, where one may be a copy of another.

#include "adopt/picture_places.hpp"

namespace figrender {

/// If the SVG at `path` is a copy of its counterpart in another language's folder, that
/// counterpart.
std::optional<std::string> original_of(const std::string& path, const Project& project,
                                       const PicturePlaces& places);

struct LanguageFolders {
    std::vector<FolderConfig> folders;
    std::vector<std::string> copies; ///< In those folders, where they would pass for twins.
};

/// The folders of `drawings`, which must each lie in one, and those of other languages that hold a
/// drawing of their own, shown or not.
LanguageFolders keep_language_folders(const std::vector<std::string>& drawings,
                                      const Project& project, const PicturePlaces& places,
                                      const std::vector<std::string>& files);

} // namespace figrender
