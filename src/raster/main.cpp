// figrender-raster png|pdf|compare WIDTH HEIGHT
//
// Draws the SVG on standard input to standard output. `compare` reads two, with a NUL byte between
// them, and writes the number of pixels that differ, a newline, and a PNG that shows them.

#include "base/handle.hpp"
#include "base/strings.hpp"
#include "raster/highlight.hpp"

#include <cairo-pdf.h>
#include <librsvg/rsvg.h>

#include <iostream>
#include <sstream>
#include <stdexcept>

namespace figrender::raster {
namespace {

using Surface = Handle<cairo_surface_t, cairo_surface_destroy>;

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
    rsvg_handle_set_dpi(document.get(), 96);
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

void write_pdf(std::string_view svg, const RsvgRectangle& viewport) {
    constexpr double points_per_pixel = 72.0 / 96;
    const Surface page(cairo_pdf_surface_create_for_stream(
        write_out, nullptr, viewport.width * points_per_pixel, viewport.height * points_per_pixel));
    // Left alone, cairo writes the time of day, and from 1.18 a version that pdfTeX warns about.
    cairo_pdf_surface_restrict_to_version(page.get(), CAIRO_PDF_VERSION_1_5);
    cairo_pdf_surface_set_metadata(page.get(), CAIRO_PDF_METADATA_CREATE_DATE,
                                   "1970-01-01T00:00:00Z");
    draw(svg, viewport, page, points_per_pixel);
    cairo_surface_finish(page.get());
    check(cairo_surface_status(page.get()));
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
