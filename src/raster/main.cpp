// figrender-raster png|pdf|compare WIDTH HEIGHT
//
// Draws the SVG on standard input to standard output. For `pdf`, a NUL byte follows, and a line for
// each PlacedText: its matrix, its length, a tab and the text. `compare` reads a second SVG there,
// and writes the number of pixels that differ, a newline, and a PNG that shows them.

#include "base/handle.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "raster/draw.hpp"

#include <cairo-pdf.h>
#include <librsvg/rsvg.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <span>
#include <sstream>
#include <stdexcept>

namespace figrender::raster {
namespace {

using Surface = Handle<cairo_surface_t, cairo_surface_destroy>;

/// As cairo keeps it: 0xAARRGGBB, with the colours multiplied by the opacity.
using Pixel = std::uint32_t;

void check(cairo_status_t status) {
    if (status != CAIRO_STATUS_SUCCESS)
        throw std::runtime_error(cairo_status_to_string(status));
}

void check(GError* error) {
    if (const Handle<GError, g_error_free> owned(error); owned)
        throw std::runtime_error(owned->message);
}

cairo_status_t write_out(void* /*closure*/, const unsigned char* bytes, unsigned length) {
    return std::cout.write(reinterpret_cast<const char*>(bytes), length) ? CAIRO_STATUS_SUCCESS
                                                                         : CAIRO_STATUS_WRITE_ERROR;
}

void draw(std::string_view svg, const RsvgRectangle& viewport, const Surface& surface,
          double units_per_pixel = 1) {
    check(cairo_surface_status(surface.get()));
    const Handle<GInputStream, g_object_unref> stream(
        g_memory_input_stream_new_from_data(svg.data(), static_cast<gssize>(svg.size()), nullptr));
    // With no base file, librsvg loads nothing but data: URIs.
    GError* error = nullptr;
    const Handle<RsvgHandle, g_object_unref> document(rsvg_handle_new_from_stream_sync(
        stream.get(), nullptr, RSVG_HANDLE_FLAG_UNLIMITED, nullptr, &error));
    check(error);
    rsvg_handle_set_dpi(document.get(), svg::pixels_per_inch);
    const Handle<cairo_t, cairo_destroy> context(cairo_create(surface.get()));
    cairo_scale(context.get(), units_per_pixel, units_per_pixel);
    rsvg_handle_render_document(document.get(), context.get(), &viewport, &error);
    check(error);
    check(cairo_status(context.get()));
    cairo_surface_flush(surface.get());
}

Surface draw_image(std::string_view svg, const RsvgRectangle& viewport) {
    Surface image(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, static_cast<int>(viewport.width),
                                             static_cast<int>(viewport.height)));
    draw(svg, viewport, image);
    return image;
}

std::span<Pixel> pixels_of(const Surface& image) {
    return {reinterpret_cast<Pixel*>(cairo_image_surface_get_data(image.get())),
            static_cast<std::size_t>(cairo_image_surface_get_width(image.get())) *
                static_cast<std::size_t>(cairo_image_surface_get_height(image.get()))};
}

void write_png(const Surface& image) {
    check(cairo_surface_write_to_png_stream(image.get(), write_out, nullptr));
}

/// In ems. Roughly right is enough, since each line is then fitted to its length.
double usual_advance(unsigned long character) {
    constexpr char32_t first_wide = 0x2E80;
    return character >= first_wide ? 1 : 0.55;
}

/// A glyph's number is its character. Two specks give it a box, since cairo skips one with no ink.
cairo_status_t draw_blank_glyph(cairo_scaled_font_t* /*font*/, unsigned long glyph,
                                cairo_t* context, cairo_text_extents_t* extents) {
    constexpr double speck = 0.002;
    extents->x_advance = usual_advance(glyph);
    cairo_rectangle(context, 0, -0.8, speck, speck);
    cairo_rectangle(context, extents->x_advance - speck, 0.2, speck, speck);
    cairo_fill(context);
    return CAIRO_STATUS_SUCCESS;
}

std::vector<PlacedText> read_text_layer(std::string_view lines) {
    std::vector<PlacedText> texts;
    for (const std::string_view line : words(lines, "\n")) {
        const std::size_t tab = line.find('\t');
        const auto numbers = words(line.substr(0, tab));
        const auto at = [&](std::size_t i) { return parse_number(numbers.at(i)).value_or(0); };
        texts.push_back(
            {std::string(line.substr(tab + 1)), {at(0), at(1), at(2), at(3), at(4), at(5)}, at(6)});
    }
    return texts;
}

void draw_text_layer(const std::vector<PlacedText>& texts, const Surface& page,
                     double units_per_pixel) {
    const Handle<cairo_font_face_t, cairo_font_face_destroy> face(cairo_user_font_face_create());
    cairo_user_font_face_set_render_glyph_func(face.get(), draw_blank_glyph);
    const Handle<cairo_t, cairo_destroy> context(cairo_create(page.get()));
    cairo_set_font_face(context.get(), face.get());
    cairo_set_font_size(context.get(), 1);
    cairo_set_source_rgb(context.get(), 1, 1, 1);
    for (const auto& [text, place, length, group] : texts) {
        std::vector<cairo_glyph_t> glyphs;
        std::vector<cairo_text_cluster_t> clusters;
        double pen = 0;
        for (const char32_t character : to_code_points(text)) {
            glyphs.push_back({character, pen, 0});
            clusters.push_back({static_cast<int>(to_utf8({&character, 1}).size()), 1});
            pen += usual_advance(character);
        }
        const svg::Matrix fitted = svg::Matrix{units_per_pixel, 0, 0, units_per_pixel} * place *
                                   svg::Matrix{length / pen, 0, 0, 1};
        if (!std::isnormal(fitted.a * fitted.d - fitted.b * fitted.c))
            continue;
        const cairo_matrix_t matrix{fitted.a, fitted.b, fitted.c, fitted.d, fitted.e, fitted.f};
        cairo_set_matrix(context.get(), &matrix);
        cairo_show_text_glyphs(context.get(), text.data(), static_cast<int>(text.size()),
                               glyphs.data(), static_cast<int>(glyphs.size()), clusters.data(),
                               static_cast<int>(clusters.size()), {});
    }
    check(cairo_status(context.get()));
}

/// librsvg draws each filter and mask as an image of the whole page, with a pixel to a unit. This
/// is how many units to make of a point: enough for print, if there are few of them.
double fineness_for(std::string_view svg, const RsvgRectangle& viewport) {
    constexpr double for_print = 4;
    constexpr double most_pixels = 60e6;
    double images = 0;
    for (const std::string_view attribute : {" filter=\"", " mask=\""})
        for (std::size_t at = 0; (at = svg.find(attribute, at)) != std::string_view::npos; ++at)
            ++images;
    const double pixels = images * viewport.width * viewport.height;
    return pixels == 0 ? 1
                       : std::clamp(std::floor(std::sqrt(most_pixels / pixels)), 1.0, for_print);
}

void write_pdf(std::string_view input, const RsvgRectangle& viewport) {
    constexpr double points_per_pixel = 72 / svg::pixels_per_inch;
    const Surface page(cairo_pdf_surface_create_for_stream(
        write_out, nullptr, viewport.width * points_per_pixel, viewport.height * points_per_pixel));
    // Left alone, cairo writes the time of day, and from 1.18 a version that pdfTeX warns about.
    cairo_pdf_surface_restrict_to_version(page.get(), CAIRO_PDF_VERSION_1_4);
    cairo_pdf_surface_set_metadata(page.get(), CAIRO_PDF_METADATA_CREATOR, "figrender");
    cairo_pdf_surface_set_metadata(page.get(), CAIRO_PDF_METADATA_CREATE_DATE,
                                   "1970-01-01T00:00:00Z");
    const auto parts = split(input, '\0');
    draw_text_layer(read_text_layer(parts.at(1)), page, points_per_pixel);
    // cairo's vectors are the same at any such scale.
    const double fineness = fineness_for(parts.front(), viewport);
    cairo_surface_set_device_scale(page.get(), 1 / fineness, 1 / fineness);
    draw(parts.front(), viewport, page, points_per_pixel * fineness);
    cairo_surface_finish(page.get());
    check(cairo_surface_status(page.get()));
}

/// From 0 to 255, on white paper. The eye weighs red, green and blue about 3 to 6 to 1.
std::uint32_t darkness(Pixel pixel) {
    const auto channel = [&](int shift) { return pixel >> shift & 0xFF; };
    return channel(24) - (3 * channel(16) + 6 * channel(8) + channel(0)) / 10;
}

Pixel faded(Pixel pixel, bool is_near_change) {
    constexpr Pixel white = 0xFFFFFFFF;
    constexpr Pixel yellow = 0xFFFFF0A0;
    return (is_near_change ? yellow : white) - darkness(pixel) / 4 * 0x010101;
}

/// Turns `after` into a pale grey picture of itself in which each pixel that differs from `before`
/// has one of the two colours, and returns how many do. Their surroundings are tinted yellow, so
/// that one changed letter in a large figure catches the eye.
std::size_t highlight_changes(std::span<const Pixel> before, std::span<Pixel> after,
                              std::size_t width) {
    // Surroundings are square tiles. A spare one on each side gives every real one eight
    // neighbours.
    const std::size_t side = std::max<std::size_t>(8, width / 64);
    const std::size_t columns = width / side + 3;
    const auto tile_of = [&](std::size_t pixel) {
        return (pixel / width / side + 1) * columns + pixel % width / side + 1;
    };
    std::vector<bool> is_tinted(columns * (after.size() / width / side + 3));
    std::size_t changed = 0;
    for (std::size_t i = 0; i < after.size(); ++i) {
        if (after[i] == before[i])
            continue;
        ++changed;
        for (const std::size_t middle : {tile_of(i) - columns, tile_of(i), tile_of(i) + columns})
            is_tinted[middle - 1] = is_tinted[middle] = is_tinted[middle + 1] = true;
    }
    constexpr Pixel opaque = 0xFF000000;
    for (std::size_t i = 0; i < after.size(); ++i) {
        if (after[i] == before[i])
            after[i] = faded(after[i], is_tinted[tile_of(i)]);
        else
            after[i] = opaque |
                       (darkness(after[i]) < darkness(before[i]) ? lighter_colour : darker_colour);
    }
    return changed;
}

void write_changes(std::string_view pair, const RsvgRectangle& viewport) {
    const auto documents = split(pair, '\0');
    const Surface before = draw_image(documents.front(), viewport);
    const Surface after = draw_image(documents.back(), viewport);
    std::cout << highlight_changes(pixels_of(before), pixels_of(after),
                                   static_cast<std::size_t>(viewport.width))
              << '\n';
    cairo_surface_mark_dirty(after.get());
    write_png(after);
}

void perform(const std::vector<std::string_view>& arguments) {
    if (arguments.size() != 3 || !is_one_of(arguments[0], {"png", "pdf", "compare"}))
        throw std::runtime_error("this is a part of figrender; see `figrender export --help`");
    const RsvgRectangle viewport{0, 0, parse_number(arguments[1]).value_or(0),
                                 parse_number(arguments[2]).value_or(0)};
    std::ostringstream input;
    input << std::cin.rdbuf();
    if (arguments[0] == "png")
        write_png(draw_image(input.view(), viewport));
    else if (arguments[0] == "pdf")
        write_pdf(input.view(), viewport);
    else
        write_changes(input.view(), viewport);
}

} // namespace
} // namespace figrender::raster

int main(int argc, char** argv) try {
    std::ios::sync_with_stdio(false);
    figrender::raster::perform({argv + 1, argv + argc});
    return std::cout.flush() ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
