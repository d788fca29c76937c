#include "base/file_system.hpp"

#include <deque>

namespace figrender {

fs::path FileSystem::resolve(fs::path folder, const fs::path& path) const {
    // The kernel's own limit, which also ends a circle of links.
    int links_left = 40;
    for (std::deque<fs::path> parts(path.begin(), path.end()); !parts.empty();) {
        const fs::path part = std::move(parts.front());
        parts.pop_front();
        if (part.empty() || part == ".")
            continue;
        if (part == "..") {
            folder = folder.parent_path();
        } else if (const auto target = link_target(folder / part); target && links_left-- > 0) {
            parts.insert(parts.begin(), target->begin(), target->end());
        } else {
            folder /= part;
        }
    }
    return folder;
}

} // namespace figrender
