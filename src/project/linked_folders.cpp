#include "project/linked_folders.hpp"

#include "base/strings.hpp"
#include "project/outputs.hpp"

#include <fmt/format.h>

namespace figrender {

std::optional<fs::path> link_to_original(const FileTree& files, const Source& source,
                                         const std::string& output) {
    Places places(files);
    if (!source.original || places.of(output) != places.of(source.original->path))
        return std::nullopt;
    fs::path folder;
    for (const fs::path& name : fs::path(output).parent_path())
        if (folder /= name; files.is_link(folder) && !is_within(source.original->path, folder) &&
                            is_within(places.of(output), files.resolve(folder)))
            return files.contains(folder.parent_path()) ? std::optional(folder) : std::nullopt;
    return std::nullopt;
}

Diagnostic error_for_landing_on(const Source& drawing, const FileTree& files, const Source& source,
                                const std::string& output) {
    const auto link = link_to_original(files, source, output);
    if (!link)
        return replacement_error(output, source, drawing);
    return {.location = location_of(source),
            .message =
                fmt::format("{} is a link to the folder of {}, so its translation has no place yet",
                            link->string(), source.original->path),
            .hint = fmt::format("run `figrender build --overwrite {}`, which replaces that link by "
                                "a folder with a link to each file",
                                shell_quote(source.id)),
            .rule = collision_rule};
}

void split_link(const FileTree& files, const fs::path& link) {
    const fs::path place = Places(files).of(link);
    const fs::path target = files.resolve(link);
    Links links;
    for (const FolderEntry& entry : files.entries(link))
        if (!entry.name.ends_with(".po") && !is_within(place, target / entry.name))
            links[entry.name] = (target / entry.name).lexically_relative(place);
    files.replace_link(link, links);
}

} // namespace figrender
