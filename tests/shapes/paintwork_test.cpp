#include "shapes/paintwork.hpp"
#include "support/catch.hpp"
#include "svg/parse.hpp"

namespace figrender::test {
namespace {

std::vector<shapes::Contour> path(const std::string& data) {
    return shapes::contours_of({"path", {{"d", data}}}, {});
}

std::vector<double> sides(const svg::Rect& box) {
    return {box.x, box.y, box.x + box.width, box.y + box.height};
}

} // namespace

TEST_CASE("path data is followed up to its first mistake") {
    CHECK(sides(shapes::bounds_of(path("m1 2 3 0v4H0z"))) == std::vector<double>{0, 2, 4, 6});
    CHECK(sides(shapes::bounds_of(path("M0 0L2 2L?L9 9"))) == std::vector<double>{0, 0, 2, 2});
    CHECK(shapes::bounds_of(path("M0 0Q5 8 10 0")).height == Approx(4));
    CHECK(shapes::bounds_of(path("M0 0A5 5 0 0 1 10 0")).y == Approx(-5));
}

TEST_CASE("the fill rule decides whether an inner contour is a hole") {
    const auto rings = path("M0 0h9v9h-9z M3 3h3v3h-3z");
    CHECK(shapes::fills(rings, {4, 4}, false));
    CHECK_FALSE(shapes::fills(rings, {4, 4}, true));
    CHECK(shapes::fills(rings, {1, 1}, true));
    CHECK_FALSE(shapes::fills(rings, {10, 4}, false));
}

TEST_CASE("a shape has the place and paint that it inherits, and what is not drawn is left out") {
    const svg::Node root =
        svg::parse("<svg viewBox='0 0 100 100' color='red'><defs><rect width='9'/></defs>"
                   "<rect width='9' display='none'/>"
                   "<g transform='translate(10 20) scale(2)' fill='currentColor' opacity='0.5'>"
                   "<rect width='10%' height='5' fill-opacity='50%'/></g></svg>");
    const auto paintwork = shapes::paintwork_of(root);
    REQUIRE(paintwork.size() == 1);
    CHECK(sides(paintwork[0].bounds) == std::vector<double>{10, 20, 30, 30});
    CHECK(paintwork[0].fill == "red");
    CHECK(paintwork[0].opacity == 0.25);
}

} // namespace figrender::test
