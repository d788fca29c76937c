#include "text/face.hpp"

#include "base/handle.hpp"

#include <hb-ot.h>
#include <hb.h>

#include <cmath>

namespace figrender {
namespace {

using Blob = Handle<hb_blob_t, hb_blob_destroy>;

std::string contents(const Blob& blob) {
    unsigned length = 0;
    const char* data = hb_blob_get_data(blob.get(), &length);
    return length == 0 ? std::string() : std::string(data, length);
}

struct Pen {
    double scale;
    double slant;
    Outline outline;

    OutlinePoint at(double x, double y) const {
        return {static_cast<int>(std::lround((x + slant * y) * scale)),
                static_cast<int>(std::lround(-y * scale))};
    }
};

template <char verb, typename... Coordinates>
void draw_segment(hb_draw_funcs_t* /*functions*/, void* data, hb_draw_state_t* /*state*/,
                  Coordinates... coordinates, void* /*user*/) {
    Pen& pen = *static_cast<Pen*>(data);
    const std::vector<double> values{coordinates...};
    OutlineSegment& segment = pen.outline.emplace_back(OutlineSegment{verb});
    for (std::size_t i = 0; i < values.size(); i += 2)
        segment.points.push_back(pen.at(values[i], values[i + 1]));
}

hb_draw_funcs_t* pen_functions() {
    static const Handle<hb_draw_funcs_t, hb_draw_funcs_destroy> functions([] {
        hb_draw_funcs_t* made = hb_draw_funcs_create();
        hb_draw_funcs_set_move_to_func(made, draw_segment<'M', float, float>, nullptr, nullptr);
        hb_draw_funcs_set_line_to_func(made, draw_segment<'L', float, float>, nullptr, nullptr);
        hb_draw_funcs_set_quadratic_to_func(made, draw_segment<'Q', float, float, float, float>,
                                            nullptr, nullptr);
        hb_draw_funcs_set_cubic_to_func(
            made, draw_segment<'C', float, float, float, float, float, float>, nullptr, nullptr);
        hb_draw_funcs_set_close_path_func(made, draw_segment<'Z'>, nullptr, nullptr);
        hb_draw_funcs_make_immutable(made);
        return made;
    }());
    return functions.get();
}

} // namespace

Face::Face(FaceInfo info, Origin origin, std::shared_ptr<const std::string> bytes)
    : info_(std::move(info)), origin_(origin), bytes_(std::move(bytes)) {
    const Blob blob(bytes_ ? hb_blob_create(bytes_->data(), static_cast<unsigned>(bytes_->size()),
                                            HB_MEMORY_MODE_READONLY, nullptr, nullptr)
                           : hb_blob_create_from_file(info_.file.c_str()));
    const Handle<hb_face_t, hb_face_destroy> face(hb_face_create(blob.get(), info_.index & 0xFFFF));
    font_.reset(hb_font_create(face.get()), hb_font_destroy);
    hb_ot_font_set_funcs(font()); // Whatever HB_FONT_FUNCS says.
    if (const unsigned instance = info_.index >> 16; instance != 0)
        hb_font_set_var_named_instance(font(), instance - 1);
    hb_font_make_immutable(font());
}

double Face::units_per_em() const {
    return hb_face_get_upem(hb_font_get_face(font()));
}

FaceMetrics Face::metrics(double size) const {
    hb_font_extents_t extents{};
    hb_font_get_h_extents(font(), &extents);
    const double em = units_per_em();
    hb_position_t x_height = 0;
    hb_ot_metrics_get_position_with_fallback(font(), HB_OT_METRICS_TAG_X_HEIGHT, &x_height);
    return {extents.ascender / em * size, -extents.descender / em * size, x_height / em * size,
            extents.line_gap / em * size};
}

std::uint32_t Face::glyph_of(char32_t character) const {
    hb_codepoint_t glyph = 0;
    hb_font_get_nominal_glyph(font(), character, &glyph);
    return glyph;
}

double Face::advance(std::uint32_t glyph) const {
    return hb_font_get_glyph_h_advance(font(), glyph) / units_per_em();
}

bool Face::has_bitmaps() const {
    return hb_ot_color_has_png(hb_font_get_face(font())) != 0;
}

bool Face::is_bold() const {
    return info_.weight >= semibold || hb_style_get_value(font(), HB_STYLE_TAG_WEIGHT) >= semibold;
}

bool Face::is_italic() const {
    return info_.italic || hb_style_get_value(font(), HB_STYLE_TAG_ITALIC) > 0;
}

Outline Face::outline(std::uint32_t glyph, bool slanted) const {
    constexpr double browser_slant = 0.25;
    Pen pen{outline_units / units_per_em(), slanted ? browser_slant : 0};
#if HB_VERSION_ATLEAST(7, 0, 0)
    hb_font_draw_glyph(font(), glyph, pen_functions(), &pen);
#else
    hb_font_get_glyph_shape(font(), glyph, pen_functions(), &pen);
#endif
    return canonical_outline(pen.outline);
}

std::optional<std::string> Face::png(std::uint32_t glyph) const {
    std::string bytes = contents(Blob(hb_ot_color_glyph_reference_png(font(), glyph)));
    return bytes.empty() ? std::nullopt : std::optional(std::move(bytes));
}

GlyphBox Face::box(std::uint32_t glyph) const {
    hb_glyph_extents_t extents{};
    hb_font_get_glyph_extents(font(), glyph, &extents);
    const double em = units_per_em();
    return {extents.x_bearing / em, -extents.y_bearing / em, extents.width / em,
            -extents.height / em};
}

std::string Face::fingerprint() const {
    return contents(
        Blob(hb_face_reference_table(hb_font_get_face(font()), HB_TAG('h', 'e', 'a', 'd'))));
}

} // namespace figrender
