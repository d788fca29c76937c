#include "raster/draw.hpp"

#include "base/diagnostic.hpp"
#include "base/process.hpp"
#include "base/strings.hpp"
#include "css/declarations.hpp"
#include "raster/respell.hpp"
#include "svg/parse.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace figrender::raster {
namespace {

constexpr double longest_png_side = 32'767; // cairo's limit.
constexpr double most_png_pixels = 100e6;
constexpr double longest_pdf_side = 19'200; // 200 inches, the most that PDF readers must show.
constexpr double most_compared_pixels = 16e6;
constexpr std::chrono::seconds time_limit(120);

/// A whole PNG chunk, with its length and checksum.
constexpr std::string_view png_signature_chunk{"\0\0\0\x12tEXtSoftware\0figrender\xAC\x77\x9A\x1A",
                                               30};

/// No fonts, locale or time zone; only what the helper needs to find its libraries.
Environment helper_environment() {
    auto environment =
        inherited_variables({"LD_LIBRARY_PATH", "GDK_PIXBUF_MODULE_FILE", "XDG_DATA_DIRS"});
    environment["FONTCONFIG_FILE"] = resource_folder() / "no-fonts.conf";
    environment["GIO_USE_VFS"] = "local";
    return environment;
}

std::string run_helper(const char* task, double width, double height, std::string_view input) {
    constexpr int cannot_load_libraries = 127;
    const auto helper = helper_program("figrender-raster");
    if (!is_executable(helper))
        throw SetupError({}, "figrender's helper " + helper.string() + " is missing",
                         "install figrender again");
    RunResult result =
        run({{helper, task, format_number(width), format_number(height)}, {}, helper_environment()},
            {.input = input, .timeout = time_limit});
    if (result.succeeded())
        return std::move(result.output);

    const std::string errors(trim(result.errors));
    if (result.status == cannot_load_libraries)
        throw SetupError({}, "figrender's helper cannot start: " + errors,
                         "install librsvg and cairo");
    if (result.ending == RunResult::Ending::timed_out)
        throw InputError({}, fmt::format("drawing took more than {} seconds", time_limit.count()),
                         "use a smaller --scale, or fewer filters in the figure");
    throw InputError({}, "librsvg cannot draw the picture: " +
                             (errors.empty() ? fmt::format("status {}", result.status) : errors));
}

std::string write_text_layer(const std::vector<PlacedText>& texts) {
    std::string lines;
    for (const auto& [text, matrix, length, group] : texts)
        lines += fmt::format("{} {} {} {} {} {} {}\t{}\n", matrix.a, matrix.b, matrix.c, matrix.d,
                             matrix.e, matrix.f, length, replace_all(text, "\n", " "));
    return lines;
}

/// Rounded up, so that nothing is cropped; but not for the noise in a product such as 100 × 1.1.
double whole_pixels(double length) {
    return std::max(1.0, std::ceil(length - 1e-6));
}

/// The greatest scale at which a picture keeps within both limits, to two significant digits.
double greatest_scale(double width, double height, double longest_side, double most_pixels) {
    const double exact = std::min(longest_side / std::max(width, height),
                                  std::sqrt(most_pixels / ((width + 1) * (height + 1))));
    const double step = std::pow(10, std::floor(std::log10(exact)) - 1);
    return std::floor(exact / step) * step;
}

/// A small picture that has only these elements.
Picture sample_of(std::vector<svg::Node> elements) {
    constexpr double side = 64;
    return {{"svg", {}, std::move(elements)}, side, side};
}

/// What librsvg can read and how it scales depend on its release and on the system, so it is tried.
void try_image(const svg::Node& image, svg::Findings& findings) {
    const std::string_view href = image.get("href");
    constexpr std::size_t signature = 16; // In Base64, which gives the first twelve bytes.
    const std::string start =
        svg::data_uri_bytes(href.substr(0, href.find(',') + 1 + signature)).value_or("");
    const svg::Node plain{"image",
                          {{"href", std::string(href)}, {"width", "100%"}, {"height", "100%"}}};
    const bool is_always_read =
        start.starts_with("\x89PNG") || start.starts_with("\xFF\xD8") || start.starts_with("GIF8");
    if (!is_always_read && compare(sample_of({}), sample_of({plain})).share == 0)
        findings.add(cannot_draw(
            image,
            contains(start, "WEBP") ? "a WebP picture" : "a picture that is not PNG, JPEG or GIF",
            "embed it as PNG or JPEG; for WebP, installing webp-pixbuf-loader is enough"));
}

bool keeps_pixels_sharp() {
    // Two pixels, one black and one white.
    const svg::Node smooth{
        "image",
        {{"href", "data:image/gif;base64,R0lGODdhAgABAIAAAAAAAP///ywAAAAAAgABAAACAkQKADs="},
         {"width", "100%"},
         {"height", "100%"}}};
    svg::Node sharp = smooth;
    sharp.attributes["style"] = "image-rendering:pixelated";
    return compare(sample_of({smooth}), sample_of({sharp})).share > 0;
}

} // namespace

Diagnostics shortfalls_of(const Picture& picture) {
    svg::Findings findings;
    const svg::Node* pixelated = nullptr;
    svg::for_each_element(picture.root, [&](const svg::Node& element) {
        if (element.name == "image" && element.get("href").starts_with("data:"))
            try_image(element, findings);
        if (is_one_of(css::property_of(element, "image-rendering"), {"pixelated", "crisp-edges"}))
            pixelated = &element;
    });
    if (pixelated && !keeps_pixels_sharp())
        findings.add(
            {Severity::warning,
             {.line = pixelated->line},
             "this librsvg smooths an image whose image-rendering asks for sharp pixels",
             "embed it at a larger size, or use figrender's own package, whose librsvg is newer"});
    Diagnostics shortfalls = what_cannot_be_respelled(picture);
    add_new(shortfalls, findings.all());
    return shortfalls;
}

std::string to_png(const Picture& picture, double scale) {
    const double width = whole_pixels(picture.width * scale);
    const double height = whole_pixels(picture.height * scale);
    if (std::max(width, height) > longest_png_side || width * height > most_png_pixels)
        throw InputError(
            {},
            fmt::format("the PNG would be {:.0f} × {:.0f} pixels; the limits are {} a side and {} "
                        "million in all",
                        width, height, longest_png_side, most_png_pixels / 1e6),
            fmt::format(
                "use --scale {:.2g} or less",
                greatest_scale(picture.width, picture.height, longest_png_side, most_png_pixels)));
    constexpr std::size_t end_of_header = 33;
    return run_helper("png", width, height, on_canvas(picture, scale, width, height))
        .insert(end_of_header, png_signature_chunk);
}

std::string to_pdf(const Picture& picture, double scale) {
    const double width = whole_pixels(picture.width * scale);
    const double height = whole_pixels(picture.height * scale);
    if (std::max(width, height) > longest_pdf_side)
        throw InputError(
            {},
            fmt::format("the page would be {:.1f} × {:.1f} inches; PDF's limit is 200 a side",
                        width / svg::pixels_per_inch, height / svg::pixels_per_inch),
            fmt::format("use --scale {:.2g} or less; vectors lose nothing by it",
                        greatest_scale(picture.width, picture.height, longest_pdf_side, INFINITY)));
    std::vector<PlacedText> texts = picture.texts;
    for (PlacedText& text : texts)
        text.matrix = svg::Matrix{scale, 0, 0, scale} * picture.to_pixels() * text.matrix;
    return run_helper("pdf", width, height,
                      on_canvas(picture, scale, width, height) + '\0' + write_text_layer(texts));
}

bool is_exported(std::string_view bytes) {
    return contains(bytes, png_signature_chunk) || contains(bytes, "/Creator (figrender)");
}

PixelChanges compare(const Picture& before, const Picture& after) {
    const double natural_width = std::max(before.width, after.width);
    const double natural_height = std::max(before.height, after.height);
    const double scale = std::min(
        2.0, greatest_scale(natural_width, natural_height, longest_png_side, most_compared_pixels));
    const double width = whole_pixels(natural_width * scale);
    const double height = whole_pixels(natural_height * scale);
    const std::string reply = run_helper("compare", width, height,
                                         on_canvas(before, scale, width, height) + '\0' +
                                             on_canvas(after, scale, width, height));
    const std::size_t line_end = reply.find('\n');
    return {parse_number(reply.substr(0, line_end)).value() / (width * height),
            reply.substr(line_end + 1), natural_width};
}

} // namespace figrender::raster
