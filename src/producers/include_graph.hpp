#pragma once

#include "project/sources.hpp"

#include <set>

namespace figrender {

/// Which sources include which files, as far as their readers can tell before a build.
class IncludeGraph {
public:
    explicit IncludeGraph(const Project& project) : project_(project) {}

    /// Also adds what it includes. A file that cannot be read includes nothing.
    void add(const Source& source);

    /// The ids of those that include the file at `path` or one below it, directly or through
    /// others. A catalog goes by the id of what it translates.
    std::set<std::string> includers_of(const std::string& path) const;

    /// The same without those that include it only through others.
    std::set<std::string> direct_includers_of(const std::string& path) const;

    /// The ids of those that include a file that could be any.
    const std::set<std::string>& includers_of_any() const { return includers_of_any_; }

    /// False if some source includes a file that could be any.
    bool is_complete() const { return includers_of_any_.empty(); }

private:
    const Project& project_;
    std::set<std::string> added_;
    std::multimap<fs::path, std::string> by_file_; ///< With links resolved.
    std::multimap<std::string, std::string> by_glob_;
    std::set<std::string> includers_of_any_;
};

} // namespace figrender
