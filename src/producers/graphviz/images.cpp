#include "producers/graphviz/images.hpp"

#include "base/base64.hpp"
#include "base/hash.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "producers/graphviz/reading/dot.hpp"
#include "producers/reader.hpp"
#include "svg/geometry.hpp"
#include "svg/parse.hpp"

#include <fmt/format.h>

namespace figrender::graphviz {
namespace {

struct ImageFile {
    std::string for_dot;
    std::string data_uri;
};

/// The `width` or `height` of an `<svg>` in points, or 0. dot takes a bare number for points.
double points_of(const svg::Node& root, std::string_view side) {
    constexpr double points_per_pixel = 0.75;
    return parse_number(trim(root.get(side)))
        .value_or(points_per_pixel *
                  svg::parse_length(root.get(side), svg::default_font_size, 0).value_or(0));
}

/// dot needs only the size. It finds that in few of the ways that SVG is written, and each release
/// in other ones.
std::string blank_svg_like(const std::string& text, const std::string& path) try {
    const svg::Node root = svg::parse(text);
    double width = points_of(root, "width");
    double height = points_of(root, "height");
    if (width <= 0 || height <= 0) {
        const svg::Rect box = svg::view_box(root).value_or(svg::Rect());
        if (box.width <= 0 || box.height <= 0)
            svg::reject(root, "has no size, which a graph needs for an image",
                        "give it a viewBox, or a width and a height");
        const double scale = width > 0 ? width / box.width : height > 0 ? height / box.height : 1;
        width = box.width * scale;
        height = box.height * scale;
    }
    return fmt::format("<?xml version=\"1.0\"?>\n<svg width=\"{}pt\" height=\"{}pt\">\n</svg>\n",
                       format_number(width), format_number(height));
} catch (const InputError& error) {
    throw InputError(in_file(error.diagnostic(), path, text));
}

/// Nothing if it is not there.
std::optional<ImageFile> read_image(const Task& task, const ImageUse& image,
                                    const std::string& type) {
    const std::string header = "data:image/" + type + ";base64,";
    for (const std::string& path : image.places(task.source.file())) {
        const auto bytes = task.reader.read(path);
        if (!bytes)
            continue;
        if (type != "svg+xml")
            return ImageFile{*bytes, header + to_base64(*bytes)};
        const std::string text = task.reader.read_source(path, task.project.config.encoding);
        return ImageFile{blank_svg_like(text, path), header + to_base64(text)};
    }
    return std::nullopt;
}

/// Gives the name of the copy.
std::string copy_image(const Task& task, const SourceLines& lines, const ImageUse& image,
                       const fs::path& folder, CopiedImages& copied) try {
    static const std::map<std::string, std::string> types{
        {".png", "png"}, {".jpg", "jpeg"}, {".jpeg", "jpeg"}, {".gif", "gif"}, {".svg", "svg+xml"}};
    const std::string extension = to_lower(fs::path(image.path).extension().string());
    const auto type = types.find(extension);
    auto file = read_image(task, image, type == types.end() ? "" : type->second);
    if (!file || type == types.end())
        throw InputError({}, "cannot read the image " + image.path,
                         "it must exist and be PNG, JPEG, GIF or SVG; a path is relative to the "
                         "source or the project");
    std::string name = short_id(file->data_uri, 16) + extension;
    if (copied.data_uris.emplace(name, std::move(file->data_uri)).second) {
        write_file(folder / name, file->for_dot);
        copied.errors[name] = lines.at_part(
            {.message = "dot cannot find the size of the image " + image.path,
             .hint = "it may be damaged, or not what its name says; save it again as PNG"},
            image.written);
    }
    return name;
} catch (const InputError& error) {
    Diagnostic diagnostic = error.diagnostic();
    Diagnostic at_use = lines.at_part(diagnostic, image.written);
    if (diagnostic.location.line == 0)
        throw InputError(std::move(at_use));
    diagnostic.included_from = {at_use.location};
    throw InputError(std::move(diagnostic));
}

} // namespace

CopiedImages copy_images(const Task& task, const SourceLines& lines, const fs::path& folder) try {
    CopiedImages copied;
    std::vector<Replacement> by_copies;
    std::vector<Replacement> by_nothing;
    for (const ImageUse& image : images_in(lines.graphs)) {
        const std::string name = copy_image(task, lines, image, folder, copied);
        by_copies.push_back({image.written, image.with_file(name)});
        by_nothing.push_back({image.written, image.with_file("")});
    }
    copied.graphs = with_replacements(lines.graphs, by_copies);
    copied.graphs_without_images = with_replacements(lines.graphs, by_nothing);
    return copied;
} catch (const InputError& error) {
    const Location& place = error.diagnostic().location;
    throw place.path.empty() ? InputError(lines.at_line(error.diagnostic(), place.line)) : error;
}

void check_files_were_read(std::string_view printed, const CopiedImages& images,
                           const SourceLines& lines) {
    static const Pattern unread(
        R"re((?m)^(?:Warning|Error): (?:(?:No or improper [a-z ]+=|Path provided to file: ))re"
        R"re("(.*?)"|couldn't open epsf file (.*)))re");
    const std::string text = repair_utf8(printed);
    const Match match = unread.find(text);
    if (!match && !contains(text, "Warning: file loading is disabled"))
        return;
    const std::string name(match ? match.first_group() : "");
    if (const auto error = images.errors.find(name); error != images.errors.end())
        throw InputError(error->second);
    const Diagnostic error{
        .message = "dot may not open " + (name.empty() ? "a file that this graph names" : name),
        .hint = "name a PNG, JPEG, GIF or SVG of the project plainly, as in [image=\"logo.png\"]"};
    throw InputError(lines.at_text(error, name.empty() ? "shapefile" : name));
}

} // namespace figrender::graphviz
