#include "producers/prose.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"
#include "text/font_set.hpp"
#include "watch/label_boxes.hpp"

using namespace figrender;

namespace {

using Rows = std::vector<std::vector<int>>;

/// For each label, the rows of `test::boxes` that the tops of its boxes lie in.
Rows rows_of_labels(const std::vector<std::string>& drawn, const std::vector<std::string>& labels) {
    static const FontSet fonts(std::vector<ProjectFont>{});
    Rows rows;
    for (const watch::Boxes& boxes :
         watch::find_label_boxes(raster::outline_picture(test::boxes(drawn), fonts), labels)) {
        rows.emplace_back();
        for (const svg::Rect& box : boxes)
            rows.back().push_back(static_cast<int>(box.y * static_cast<double>(drawn.size())));
    }
    return rows;
}

} // namespace

TEST_CASE("a label is found through wrapping and signs, and not inside a longer one") {
    CHECK(rows_of_labels({"Order", "service", "«Order»"}, {"Order", "Order service"}) ==
          Rows{{2}, {0}});
    CHECK(rows_of_labels({"yes", "no", "yes"}, {"yes", "no", "absent"}) == Rows{{0, 2}, {1}, {}});
}

TEST_CASE(
    "labels that read alike get their places in order, and one with a variable by its words") {
    CHECK(rows_of_labels({"取消", "x", "取消"}, {"取消", "取消"}) == Rows{{0}, {2}});
    CHECK(rows_of_labels({"wait", "wait 30 seconds"},
                         {"wait " + std::string(not_prose) + " seconds", "wait"})
              .front()
              .front() == 1);
}
