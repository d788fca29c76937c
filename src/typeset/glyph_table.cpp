#include "typeset/glyph_table.hpp"

#include "base/base64.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"
#include "svg/write.hpp"

#include <set>

namespace figrender::typeset {
namespace {

Node bitmap_definition(const std::string& png, const GlyphBox& box) {
    const auto units = [](double ems) { return format_number(ems * outline_units, 0); };
    return {"image",
            {{"x", units(box.left)},
             {"y", units(box.top)},
             {"width", units(box.width)},
             {"height", units(box.height)},
             {"href", "data:image/png;base64," + to_base64(png)}}};
}

} // namespace

const std::string& GlyphTable::use(const Face& face, std::uint32_t glyph, bool slanted) {
    const auto [found, is_new] = references_.try_emplace({&face, glyph, slanted});
    if (!is_new)
        return found->second;
    if (const auto png = face.png(glyph))
        found->second = define(bitmap_definition(*png, face.box(glyph)));
    else if (const Outline outline = face.outline(glyph, slanted); !outline.empty())
        found->second = define({"path", {{"d", compact_path(outline)}}});
    return found->second;
}

std::string GlyphTable::define(Node definition) {
    // From the shape itself, so that figures inlined in one page agree on what an id means.
    const std::string content = write(definition);
    for (std::size_t length = 6;; ++length) {
        const std::string id = 'g' + short_id(content, length);
        definition.attributes["id"] = id;
        if (definitions_.try_emplace(id, definition).first->second.attributes ==
            definition.attributes)
            return '#' + id;
    }
}

std::vector<Node> GlyphTable::take_definitions() {
    std::set<std::tuple<int, std::uint32_t, std::string>> order;
    for (const auto& [key, href] : references_)
        order.emplace(std::get<0>(key)->info().weight, std::get<1>(key), href);
    std::vector<Node> sorted;
    for (const auto& [weight, glyph, href] : order)
        if (auto definition = definitions_.extract(href.empty() ? href : href.substr(1)))
            sorted.push_back(std::move(definition.mapped()));
    return sorted;
}

std::string compact_path(const Outline& outline) {
    std::string data;
    char last_verb = 0;
    const auto append = [&](char verb, const std::vector<int>& numbers) {
        if (verb != last_verb || verb == 'm')
            data += verb;
        last_verb = verb;
        for (const int number : numbers)
            data +=
                (number >= 0 && is_ascii_digit(data.back()) ? " " : "") + std::to_string(number);
    };

    OutlinePoint pen;
    OutlinePoint start;
    for (auto segment = outline.begin(); segment != outline.end(); ++segment) {
        std::vector<int> deltas;
        for (const OutlinePoint& point : segment->points)
            deltas.insert(deltas.end(), {point.x - pen.x, point.y - pen.y});
        pen = segment->points.empty() ? start : segment->points.back();
        if (segment->verb == 'M')
            start = pen;

        const bool is_line = segment->verb == 'L';
        // `z` draws the line back to the start.
        if (is_line && pen == start && segment + 1 != outline.end() && segment[1].verb == 'Z')
            continue;
        if (is_line && deltas[1] == 0)
            append('h', {deltas[0]});
        else if (is_line && deltas[0] == 0)
            append('v', {deltas[1]});
        else
            append(static_cast<char>(segment->verb - 'A' + 'a'), deltas);
    }
    return data;
}

} // namespace figrender::typeset
