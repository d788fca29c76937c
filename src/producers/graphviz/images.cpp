#include "producers/graphviz/images.hpp"

#include "base/base64.hpp"
#include "base/hash.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "producers/graphviz/reading/dot.hpp"

#include <algorithm>

namespace figrender::graphviz {

namespace {

std::shared_ptr<const std::string> read_image(const Task& task, const SourceLines& lines,
                                              const ImageUse& image) try {
    const auto [beside, from_root] = image.places(task.source.file());
    const auto bytes = task.reader.read(beside);
    return bytes ? bytes : task.reader.read(from_root);
} catch (const InputError& error) {
    throw InputError(lines.at_part(error.diagnostic(), image.written));
}

} // namespace

CopiedImages copy_images(const Task& task, const SourceLines& lines, const fs::path& folder) try {
    static const std::map<std::string, std::string> types{
        {".png", "png"}, {".jpg", "jpeg"}, {".jpeg", "jpeg"}, {".gif", "gif"}, {".svg", "svg+xml"}};
    CopiedImages copied;
    std::size_t done = 0;
    for (const ImageUse& image : images_in(lines.graphs)) {
        const std::string extension = to_lower(fs::path(image.path).extension().string());
        const auto bytes = read_image(task, lines, image);
        if (!bytes || !types.contains(extension))
            throw InputError(lines.at_part(
                {.message = "cannot read the image " + image.path,
                 .hint = "it must exist and be PNG, JPEG, GIF or SVG; a path is relative to the "
                         "source or the project"},
                image.written));
        const std::string name = short_id(*bytes, 16) + extension;
        write_file(folder / name, *bytes);
        copied.data_uris[name] =
            "data:image/" + types.at(extension) + ";base64," +
            to_base64(extension == ".svg" ? normalise_line_ends(*bytes) : *bytes);
        // Later lines keep their numbers.
        copied.graphs.append(lines.graphs, done, start_in(lines.graphs, image.written) - done)
            .append(image.with_file(name))
            .append(std::ranges::count(image.written, '\n'), '\n');
        done = end_in(lines.graphs, image.written);
    }
    copied.graphs.append(lines.graphs, done);
    return copied;
} catch (const InputError& error) {
    const Location& place = error.diagnostic().location;
    throw place.path.empty() ? InputError(lines.at_line(error.diagnostic(), place.line)) : error;
}

} // namespace figrender::graphviz
