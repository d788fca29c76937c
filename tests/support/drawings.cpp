#include "support/drawings.hpp"

#include "base/containers.hpp"
#include "catalog/translator.hpp"
#include "producers/producer.hpp"
#include "shapes/paintwork.hpp"
#include "support/reading.hpp"
#include "typeset/typeset.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace figrender::test {

std::vector<std::string> DrawnPicture::texts() const {
    return transformed(lines, &DrawnLine::text);
}

svg::Rect DrawnPicture::box() const {
    svg::Rect all = lines.at(0).box;
    for (const DrawnLine& each : lines)
        all = all.joined(each.box);
    return all;
}

const DrawnLine& DrawnPicture::line(const std::string& text) const {
    return lines.at(std::ranges::find(lines, text, &DrawnLine::text) - lines.begin());
}

std::string drawing_of(const std::string& content) {
    return "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 300 200' font-family='Arial' "
           "font-size='16'>" +
           content + "</svg>";
}

std::string drawio_label(const std::string& content, int x, int y, int width) {
    return fmt::format(
        "<switch><foreignObject style='overflow:visible' width='100%' height='100%'>"
        "<div xmlns='http://www.w3.org/1999/xhtml' style='display:flex;align-items:unsafe center;"
        "justify-content:unsafe center;width:{}px;height:1px;padding-top:{}px;margin-left:{}px'>"
        "<div style='font-size:0;text-align:center'><div "
        "style='display:inline-block;font-size:16px;"
        "line-height:1.2;white-space:{}'>{}</div></div></div></foreignObject><text>…</text></"
        "switch>",
        width, y, x - width / 2, width > 0 ? "normal" : "nowrap", content);
}

DrawnPicture draw_translated(const std::string& svg, const std::string& catalog,
                             const std::string& language) {
    static const FontSet fonts;
    const std::string other = language == "en" ? "zh" : "en";
    const Project project = project_of(
        {{"figures/a." + language + ".svg", svg}, {"figures/a." + other + ".po", catalog}});
    const Source source = find_sources(project).sources.at(other == "en" ? 0 : 1);
    InputReader reader(project.files);
    catalog::Shelf shelf(project.files);
    catalog::Translator translator(project, source, reader, shelf);
    auto [product, diagnostics] =
        source.kind->make_producer({})->produce({project, source, reader, fonts, translator});
    append(diagnostics, translator.warnings());
    if (has_errors(diagnostics))
        return {.diagnostics = diagnostics};
    Drawing& drawing = product.drawings.at(0);
    typeset::set_text(
        drawing.picture, fonts,
        {.language = other, .keeps_metrics = true, .embedded_fonts = drawing.embedded_fonts});

    DrawnPicture picture{std::move(drawing.picture), {}, diagnostics};
    for (const shapes::Painted& painted : shapes::paintwork_of(picture.root))
        if (painted.kind == shapes::Painted::Kind::text)
            picture.lines.push_back({text_of(*painted.node), painted.bounds,
                                     shapes::line_of(*painted.node).size *
                                         std::hypot(painted.to_picture.a, painted.to_picture.b)});
    return picture;
}

} // namespace figrender::test
