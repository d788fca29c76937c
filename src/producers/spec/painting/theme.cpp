#include "producers/spec/painting/theme.hpp"

namespace figrender::spec {
namespace {

constexpr Look plain_box{{0xEDF2FB}, {0x7F97C4}, {0x1F3560}};
constexpr Look plain_band{{0xF9FAFD}, {0xC8CFDE}, {0x3F4A66}};
constexpr Look plain_group{no_colour, {0xAEB8CF}, plain_band.ink};
constexpr Look plain_edge{no_colour, {0x5C6785}, text_ink};

unsigned channel(Colour colour, unsigned shift) {
    return (colour.rgb >> shift) & 0xFF;
}

/// `percent` of the way from one colour to the other.
Colour mix(Colour from, Colour to, unsigned percent) {
    Colour mixed;
    for (const unsigned shift : {16U, 8U, 0U})
        mixed.rgb |= (channel(from, shift) * (100 - percent) + channel(to, shift) * percent) / 100
                     << shift;
    return mixed;
}

/// Whether white text reads better on it than black.
bool is_dark(Colour colour) {
    const unsigned luma = // ITU-R BT.601
        (299 * channel(colour, 16) + 587 * channel(colour, 8) + 114 * channel(colour, 0)) / 1000;
    return luma < 135;
}

/// `look` with what a style gives. A fill brings a matching stroke and a readable ink.
Look restyled(Look look, const Spec& spec, StyleIndex index) {
    if (!index)
        return look;
    const Style& style = spec.styles[*index];
    if (style.fill) {
        look.fill = *style.fill;
        if (!look.fill.is_none)
            look.stroke = mix(look.fill, black, 32);
        look.ink = is_dark(look.fill) ? white : text_ink;
    }
    return {look.fill, style.stroke.value_or(look.stroke), style.ink.value_or(look.ink),
            style.dashed.value_or(look.dashed)};
}

} // namespace

Look box_look(const Spec& spec, StyleIndex style) {
    return restyled(restyled(plain_box, spec, spec.default_style), spec, style);
}

Look cell_look(const Spec& spec, const Cell& cell, const Look& box) {
    const Colour stroke = box.stroke.is_none ? plain_box.stroke : box.stroke;
    if (cell.is_empty)
        return {no_colour, stroke, text_ink, true};
    return restyled({white, stroke, text_ink}, spec, cell.style);
}

Look group_look(const Spec& spec, const Group& group) {
    return restyled(group.is_band ? plain_band : plain_group, spec, group.style);
}

Look edge_look(const Spec& spec, const Edge& edge) {
    Look look = plain_edge;
    if (edge.style) {
        const Style& style = spec.styles[*edge.style];
        look.stroke = restyled(look, spec, edge.style).stroke;
        // An ink that was chosen for a dark fill would vanish on the page.
        if (style.ink && (is_dark(*style.ink) || !style.fill))
            look.ink = *style.ink;
        look.dashed = style.dashed.value_or(false);
    }
    look.dashed = edge.dashed.value_or(look.dashed);
    return look;
}

Connector connector_for(const Spec& spec, const Edge& edge) {
    return {{}, edge_look(spec, edge), edge.from.has_arrow, edge.to.has_arrow};
}

Look swatch_look(const Spec& spec, std::size_t style) {
    const StyleUse use = spec.styles[style].use;
    if (use == StyleUse::cell)
        return cell_look(spec, {.style = style}, box_look(spec, {}));
    if (use == StyleUse::edge)
        return edge_look(spec, {.style = style});
    if (use == StyleUse::band || use == StyleUse::group)
        return group_look(spec, {.style = style, .is_band = use == StyleUse::band});
    return box_look(spec, style);
}

Look legend_look() {
    return {white, plain_band.stroke, text_ink};
}

Look unframed(const Look& box) {
    return {no_colour, box.stroke, is_dark(box.ink) ? box.ink : text_ink};
}

Look ruling_look(const Look& cell, bool is_fully_ruled) {
    return {cell.fill, mix(cell.stroke, cell.fill, is_fully_ruled ? 35 : 65), cell.ink};
}

Colour detail_ink(const Look& box) {
    return is_dark(box.ink) ? mix(box.ink, {0x555B6B}, 70) : mix(box.ink, box.fill, 12);
}

} // namespace figrender::spec
