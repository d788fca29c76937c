#include "producers/graphviz/images.hpp"

#include "base/base64.hpp"
#include "base/hash.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"

namespace figrender::graphviz {

std::string Images::with_copies(const std::string& graphs) {
    // Comments and other strings are matched too, so that nothing inside them is taken for an
    // image.
    static const Pattern reference(
        R"re((?is)"?\b(?:image|shapefile)"?\s*=\s*"([^"]+)"|<IMG\b[^>]*?\bSRC\s*=\s*["']([^"']+)["'])re"
        R"re(|"(?:[^"\\]++|\\.)*+"|/\*.*?\*/|//[^\n]*)re");
    std::string rewritten;
    std::size_t done = 0;
    for (const Match& match : reference.find_all(graphs)) {
        if (const std::string_view path = match[1].empty() ? match[2] : match[1]; !path.empty()) {
            rewritten += graphs.substr(done, start_in(graphs, path) - done) + copy(path);
            done = end_in(graphs, path);
        }
    }
    return rewritten + graphs.substr(done);
}

std::string Images::copy(std::string_view path) try {
    static const std::map<std::string, std::string> types{
        {".png", "png"}, {".jpg", "jpeg"}, {".jpeg", "jpeg"}, {".gif", "gif"}, {".svg", "svg+xml"}};
    const std::string extension = to_lower(fs::path(path).extension().string());
    auto bytes =
        task_.reader.read((fs::path(task_.source.file()).parent_path() / path).lexically_normal());
    if (!bytes)
        bytes = task_.reader.read(fs::path(path).lexically_normal());
    if (!bytes || !types.contains(extension))
        throw InputError({}, "cannot read the image " + std::string(path),
                         "it must exist and be PNG, JPEG, GIF or SVG; a path is relative to the "
                         "source or the project");
    std::string name = short_id(*bytes, 16) + extension;
    write_file(folder_ / name, *bytes);
    data_uris_[name] = "data:image/" + types.at(extension) + ";base64," +
                       to_base64(extension == ".svg" ? normalise_line_ends(*bytes) : *bytes);
    return name;
} catch (const InputError& error) {
    throw InputError(lines_.at_text(error.diagnostic(), path));
}

std::string Images::data_uri_for(const std::string& name) const {
    const auto found = data_uris_.find(name);
    return found == data_uris_.end() ? name : found->second;
}

} // namespace figrender::graphviz
