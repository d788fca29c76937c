#pragma once

#include "adopt/picture_places.hpp"

namespace figrender {

/// `[[folder]]`s that keep `drawings` where they are. Those are among `shown`, and in no language's
/// folder. A folder has a `language` only if its drawings agree on one.
std::vector<FolderConfig> folders_keeping(const std::vector<std::string>& drawings,
                                          const Project& project, const Shown& shown,
                                          const PicturePlaces& places,
                                          const std::vector<std::string>& files);

/// Those of `drawings` that have no suffix and whose labels tell a language, by that language.
std::map<std::string, std::vector<std::string>>
sort_by_language(const std::vector<std::string>& drawings, const Shown& shown,
                 const PicturePlaces& places);

} // namespace figrender
