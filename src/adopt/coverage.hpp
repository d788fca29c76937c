#pragma once

#include "adopt/plan.hpp"

namespace figrender {

/// Some of the pictures that pages show, of which one thing is to be said.
struct Remark {
    std::string subject; ///< What they have in common, to follow their number.
    std::string advice;  ///< May be empty.
    std::vector<std::string> paths;
};

std::size_t count_paths(const std::vector<Remark>& remarks);

/// Each SVG is in one remark of the first two. A link or a copy in another language's folder is not
/// counted again.
struct Coverage {
    std::vector<Remark> of_covered;
    std::vector<Remark> of_the_rest;
    std::vector<Remark> doubts; ///< What could not be told, and what figrender cannot watch over.
};

/// How far the configuration of `project` covers `shown`. `files` are those of the project.
Coverage judge_coverage(const Project& project, const Shown& shown, const PicturePlaces& places,
                        const Plan& plan, const std::vector<std::string>& files);

} // namespace figrender
