#pragma once

// What a configuration lacks in order to cover the pictures that pages show, with no drawing
// changed.

#include "adopt/namesakes.hpp"
#include "adopt/picture_places.hpp"
#include "project/sources.hpp"

namespace figrender {

struct Plan {
    std::vector<FolderConfig> folders;

    /// The sources in those folders that are copies, would write what no page shows, or would
    /// replace a drawing.
    std::vector<std::string> left_out;

    /// From a copy in one language's folder to its original in another's.
    std::map<std::string, std::string> copies;

    /// From a picture to the script among the sources that is named for it.
    std::map<std::string, std::string> scripts;

    /// Of each picture that PlantUML drew.
    std::map<std::string, Origins> origins;
};

/// `project` has the configuration so far, and `files` are its files.
Plan plan_adoption(const Project& project, const Shown& shown, const PicturePlaces& places,
                   const std::vector<std::string>& files);

/// `config` with what `plan` adds.
Config with_plan(Config config, const Plan& plan);

/// As `find_sources`, but nothing if the folder of sources is still to be made.
SourceSet sources_so_far(const Project& project);

/// The source of each picture that is known without a render, and of each that the lock lists.
std::map<std::string, Source> sources_by_picture(const Project& project, const SourceSet& set);

} // namespace figrender
