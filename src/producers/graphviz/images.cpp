#include "producers/graphviz/images.hpp"

#include "base/base64.hpp"
#include "base/hash.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"

namespace figrender::graphviz {

std::string Images::with_copies() try {
    const std::string_view graphs = lines_.graphs;
    std::string rewritten;
    std::size_t done = 0;
    for (const ImageUse& image : images_in(graphs)) {
        rewritten.append(graphs, done, start_in(graphs, image.written) - done);
        rewritten += image.with_file(copy(image));
        rewritten.append(std::ranges::count(image.written, '\n'),
                         '\n'); // Lines keep their numbers.
        done = end_in(graphs, image.written);
    }
    return rewritten.append(graphs, done);
} catch (const InputError& error) {
    const Location& place = error.diagnostic().location;
    throw place.path.empty() ? InputError(lines_.at_line(error.diagnostic(), place.line)) : error;
}

std::string Images::copy(const ImageUse& image) try {
    static const std::map<std::string, std::string> types{
        {".png", "png"}, {".jpg", "jpeg"}, {".jpeg", "jpeg"}, {".gif", "gif"}, {".svg", "svg+xml"}};
    const std::string extension = to_lower(fs::path(image.path).extension().string());
    const auto [beside, from_root] = image.places(task_.source.file());
    auto bytes = task_.reader.read(beside);
    if (!bytes)
        bytes = task_.reader.read(from_root);
    if (!bytes || !types.contains(extension))
        throw InputError({}, "cannot read the image " + image.path,
                         "it must exist and be PNG, JPEG, GIF or SVG; a path is relative to the "
                         "source or the project");
    std::string name = short_id(*bytes, 16) + extension;
    write_file(folder_ / name, *bytes);
    data_uris_[name] = "data:image/" + types.at(extension) + ";base64," +
                       to_base64(extension == ".svg" ? normalise_line_ends(*bytes) : *bytes);
    return name;
} catch (const InputError& error) {
    throw InputError(lines_.at_part(error.diagnostic(), image.written));
}

std::string Images::data_uri_for(const std::string& name) const {
    const auto found = data_uris_.find(name);
    return found == data_uris_.end() ? name : found->second;
}

} // namespace figrender::graphviz
