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

    /// The shown pictures that are copies of one in another language's folder.
    std::set<std::string> copies;

    /// The paths at which the scripts among the sources would put their pictures.
    std::set<std::string> of_scripts;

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
