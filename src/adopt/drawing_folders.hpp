#pragma once

#include "adopt/picture_places.hpp"

namespace figrender {

/// `[[folder]]`s that keep `drawings`, which are among `shown`, where they are. A folder has no
/// `language` unless its path or its drawings agree on one.
std::vector<FolderConfig> folders_keeping(const std::vector<std::string>& drawings,
                                          const Project& project, const Shown& shown,
                                          const PicturePlaces& places,
                                          const std::vector<std::string>& files);

/// The languages that the labels of those of `drawings` which have no suffix are in, and how many
/// are in each.
std::map<std::string, std::size_t> count_languages(const std::vector<std::string>& drawings,
                                                   const Project& project, const Shown& shown);

} // namespace figrender
