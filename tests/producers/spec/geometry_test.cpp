// Where everything is in this repository's specs, so that a change of layout reads as a diff.
// After such a change, remove tests/goldens/geometry and run this test: it writes the folder again,
// and fails once to say so.

#include "producers/spec/fixtures.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

#include <fmt/format.h>

namespace figrender::spec::fixtures {
namespace {

std::string listing_of(Point point) {
    return fmt::format("{},{}", point[x_axis], point[y_axis]);
}

std::string listing_of(const Rect& rect) {
    return fmt::format("{} {}x{}", listing_of(rect.low), rect.size(x_axis), rect.size(y_axis));
}

std::string listing_of(const std::vector<TextLine>& lines) {
    std::string listing;
    for (const TextLine& line : lines)
        listing += fmt::format("  text {} {}\n", listing_of(line.bounds), line.text);
    return listing;
}

std::string listing_of(const std::vector<Connector>& edges) {
    std::string listing;
    for (const Connector& edge : edges) {
        listing += "edge";
        for (const Point point : edge.points)
            listing += ' ' + listing_of(point);
        listing += '\n' + listing_of(edge.label);
    }
    return listing;
}

std::string listing_of(const std::string& name, const Panel& panel) {
    std::string listing = fmt::format("{} {}\n", name, listing_of(panel.rect));
    if (panel.has_cells())
        listing += fmt::format("  cells {}\n", listing_of(panel.body()));
    for (const Brace& brace : panel.braces)
        listing += fmt::format("  brace {}\n", listing_of(brace.rect));
    return listing + listing_of(panel.text) + listing_of(panel.edges);
}

std::string listing_of(const Figure& figure) {
    std::string listing;
    for (std::size_t language = 0; const Scene& scene : figure.scenes) {
        listing += fmt::format("figure {} {}\n{}", figure.spec.languages[language++],
                               listing_of(Rect{{}, scene.size}), listing_of(scene.title));
        for (std::size_t i = 0; const Enclosure& group : scene.groups)
            listing += fmt::format("{} {}\n{}", figure.spec.groups[i++].is_band ? "band" : "group",
                                   listing_of(group.rect), listing_of(group.text));
        for (std::size_t box = 0; box < scene.boxes.size(); ++box)
            listing += listing_of("box " + figure.spec.boxes[box].id, scene.boxes[box]);
        listing += listing_of(scene.edges) + listing_of(scene.cell_edges);
        if (scene.legend)
            listing += listing_of("legend", *scene.legend);
    }
    return listing;
}

TEST_CASE("this repository's specs have their golden geometry") {
    const std::string folder = GENERATE("specs", "gallery");
    const auto figures = figures_below(test::source_folder() / "figures" / folder);
    CHECK(figures.size() >= 2);
    for (const auto& [name, figure] : figures) {
        const fs::path file = test::source_folder() / "tests/goldens/geometry" / folder /
                              fs::path(name).replace_extension("txt");
        const auto expected = read_file(file);
        if (!expected)
            write_file(file, listing_of(figure));
        INFO(file.string());
        CHECK(expected.value_or("it was missing, and has been written") == listing_of(figure));
    }
}

} // namespace
} // namespace figrender::spec::fixtures
