#include "base/glob.hpp"

#include "base/strings.hpp"

#include <fnmatch.h>

#include <span>

namespace figrender {
namespace {

using Segments = std::span<const std::string_view>;

bool matches_segment(std::string_view pattern, std::string_view name) {
    return ::fnmatch(std::string(pattern).c_str(), std::string(name).c_str(), FNM_PERIOD) == 0;
}

bool matches(Segments pattern, Segments path, bool as_folder) {
    if (pattern.empty())
        return path.empty() && !as_folder;
    if (path.empty())
        return as_folder;
    if (pattern.front() != "**")
        return matches_segment(pattern.front(), path.front()) &&
               matches(pattern.subspan(1), path.subspan(1), as_folder);
    if (matches(pattern.subspan(1), path, as_folder))
        return true;
    return !path.front().starts_with('.') &&
           (pattern.size() + path.size() == 2 || matches(pattern, path.subspan(1), as_folder));
}

} // namespace

bool matches_glob(std::string_view pattern, std::string_view path) {
    return matches(words(pattern, "/"), words(path, "/"), false);
}

bool glob_reaches_into(std::string_view pattern, std::string_view folder) {
    return matches(words(pattern, "/"), words(folder, "/"), true);
}

std::string fixed_folder_of(std::string_view pattern) {
    const std::size_t slash = pattern.rfind('/', pattern.find_first_of("*?["));
    return slash == std::string_view::npos ? "." : std::string(pattern.substr(0, slash));
}

} // namespace figrender
