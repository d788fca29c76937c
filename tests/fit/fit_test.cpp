#include "base/strings.hpp"
#include "support/catch.hpp"
#include "support/drawings.hpp"
#include "support/reading.hpp"
#include "support/samples.hpp"
#include "svg/write.hpp"

#include <fmt/format.h>

using namespace figrender;
using namespace figrender::test;

namespace {

std::string box_at(int x, int y, int width, int height) {
    return fmt::format("<rect x='{}' y='{}' width='{}' height='{}' fill='#eef' stroke='#000'/>", x,
                       y, width, height);
}

/// `y` is that of its middle.
std::string centred_text(const std::string& text, int x, int y) {
    return fmt::format("<text x='{}' y='{}' text-anchor='middle'>{}</text>", x, y + 5, text);
}

std::string label_of(bool is_html, const std::string& text, int x, int y) {
    return is_html ? drawio_label(text, x, y) : centred_text(text, x, y);
}

DrawnPicture into_chinese(const std::string& content,
                          const std::map<std::string, std::string>& translations) {
    return draw_translated(drawing_of(content), catalog_of(translations));
}

DrawnPicture into_english(const std::string& content,
                          const std::map<std::string, std::string>& translations) {
    return draw_translated(drawing_of(content), catalog_of(translations), "zh");
}

bool lies_in(const svg::Rect& inner, const svg::Rect& outer) {
    return outer.holds({inner.x, inner.y}) && outer.holds({inner.right(), inner.bottom()});
}

} // namespace

TEST_CASE("a translation that fits is drawn as if the drawing had it") {
    const bool is_html = GENERATE(false, true);
    const auto with = [&](const std::string& text) {
        return box_at(50, 70, 200, 60) + label_of(is_html, text, 150, 100);
    };
    CHECK(write_document(into_chinese(with("Stock"), {{"Stock", "库存管理"}}).root, "") ==
          write_document(into_chinese(with("库存管理"), {}).root, ""));
}

TEST_CASE("a long translation wraps before it shrinks, and stays in the middle of its box") {
    const bool is_html = GENERATE(false, true);
    const DrawnPicture picture =
        into_english(box_at(100, 70, 100, 60) + label_of(is_html, "库存", 150, 100),
                     {{"库存", "Stock that is on hand"}});
    CHECK(picture.texts() == Texts{"Stock that", "is on hand"});
    CHECK(picture.lines.at(0).size == Approx(16));
    CHECK(picture.box().centre().x == Approx(150).margin(0.5));
    CHECK(picture.box().centre().y == Approx(100).margin(2.5));
    CHECK(picture.diagnostics.empty());
}

TEST_CASE("a word that cannot wrap shrinks") {
    const bool is_html = GENERATE(false, true);
    const DrawnPicture picture =
        into_english(box_at(100, 70, 100, 60) + label_of(is_html, "对账", 150, 100),
                     {{"对账", "Reconciliations"}});
    CHECK(picture.texts() == Texts{"Reconciliations"});
    CHECK(picture.lines.at(0).size < 15);
    CHECK(lies_in(picture.box(), {100, 70, 100, 60}));
    CHECK(picture.diagnostics.empty());
}

TEST_CASE("what does not fit at 70% is drawn so, and its entry is told how much would") {
    const std::string content = box_at(110, 85, 80, 26) + centred_text("SSO", 150, 98);
    const DrawnPicture picture = into_chinese(content, {{"SSO", repeated("证", 20)}});
    CHECK(picture.lines.at(0).size == Approx(16 * 0.7));
    CHECK(join(picture.texts(), "") == repeated("证", 20));
    REQUIRE(picture.diagnostics.size() == 1);
    CHECK(picture.diagnostics[0].rule == "does-not-fit");
    CHECK(picture.diagnostics[0].location == Location{"figures/a.zh.po", 2});
    CHECK_THAT(picture.diagnostics[0].message, Has("it has 20 characters, and about 6 would fit"));
    CHECK(into_chinese(content, {{"SSO", repeated("证", 6)}}).diagnostics.empty());
    CHECK_FALSE(into_chinese(content, {{"SSO", repeated("证", 7)}}).diagnostics.empty());
}

TEST_CASE("the room of a label is its shape, and not the box around that") {
    const auto size_in = [](const std::string& shape) {
        const DrawnPicture picture = into_english(shape + centred_text("入队", 150, 100),
                                                  {{"入队", "Waiting for the reply"}});
        CHECK(picture.diagnostics.empty());
        return picture.lines.at(0).size;
    };
    const double in_box = size_in(box_at(100, 77, 100, 46));
    CHECK(in_box == Approx(16));
    CHECK(size_in(
              "<rect x='100' y='77' width='100' height='46' rx='50' fill='none' stroke='#000'/>") <
          in_box);
    CHECK(size_in("<ellipse cx='150' cy='100' rx='50' ry='23' fill='none' stroke='#000'/>") <
          in_box);
    CHECK(size_in("<path d='M95 100l55-35 55 35-55 35z' fill='none' stroke='#000'/>") < in_box);
}

TEST_CASE(
    "what was centred by hand stays centred, and takes no length or places from the original") {
    const std::string label =
        GENERATE("<text x='73' y='105'>Inventory management</text>",
                 "<text><tspan x='60' y='105' textLength='180'>Inventory management</tspan></text>",
                 "<text x='73 78 87 95 104 113 117' y='105'>Inventory management</text>",
                 "<foreignObject x='70' y='88' width='160' height='24'><div "
                 "xmlns='http://www.w3.org/1999/xhtml' "
                 "style='display:table-cell;white-space:nowrap;text-align:center'>Inventory "
                 "management</div></foreignObject>");
    const DrawnPicture picture =
        into_chinese(box_at(30, 70, 240, 60) + label, {{"Inventory management", "库存"}});
    CHECK(picture.box().centre().x == Approx(150).margin(3));
    CHECK(picture.box().width == Approx(32));
}

TEST_CASE("what starts or ends at an edge goes on doing so") {
    const std::string box = box_at(30, 40, 240, 120);
    CHECK(into_chinese(box + "<text x='40' y='70'>Orders</text>", {{"Orders", "单"}}).box().x ==
          Approx(40));
    CHECK(into_chinese(box + "<text x='260' y='70' text-anchor='end'>Orders</text>",
                       {{"Orders", "单"}})
              .box()
              .right() == Approx(260));
    // The longest line of a list may well look centred.
    const DrawnPicture list = into_chinese(
        box + "<text x='73' y='70'>Inventory management</text><text x='73' y='100'>Sales</text>",
        {{"Inventory management", "库存"}, {"Sales", "销售"}});
    CHECK(list.line("库存").box.x == Approx(73));
}

TEST_CASE("a translator's line breaks are kept, however many lines the original has") {
    const bool is_html = GENERATE(false, true);
    const DrawnPicture picture = into_chinese(
        box_at(50, 50, 200, 100) + label_of(is_html, "Pay", 150, 100), {{"Pay", "一\n二\n三"}});
    CHECK(picture.texts() == Texts{"一", "二", "三"});
    CHECK(picture.line("二").box.centre().y == Approx(100).margin(2.5));
}

TEST_CASE("no line starts with a closing mark") {
    const DrawnPicture picture = into_chinese(
        box_at(115, 50, 70, 100) + centred_text("Pay", 150, 100), {{"Pay", "先付款，再发货。"}});
    REQUIRE(picture.lines.size() > 1);
    for (const std::string& line : picture.texts())
        CHECK_FALSE((line.starts_with("，") || line.starts_with("。")));
}

TEST_CASE(
    "a free label keeps clear of lines, arrowheads, other labels and the edge of the picture") {
    const std::string obstacle =
        GENERATE("<path d='M200 20v160' stroke='#000'/>", "<text x='200' y='105'>42</text>",
                 "<defs><path id='p' d='M0 20v160' stroke='#000'/></defs><use href='#p' x='200'/>",
                 "<marker id='m' markerUnits='userSpaceOnUse' markerWidth='40' markerHeight='80' "
                 "refY='40' orient='auto'>"
                 "<path d='M0 0h40v80h-40z'/></marker><path d='M290 100h-50' stroke='#000' "
                 "marker-end='url(#m)'/>");
    const DrawnPicture picture = into_english(obstacle + "<text x='5' y='105'>写回唤醒</text>",
                                              {{"写回唤醒", "Wake up the entries on write-back"}});
    for (const DrawnLine& line : picture.lines)
        CHECK((line.text == "42" || lies_in(line.box, {0, 0, 200, 200})));
    CHECK(picture.diagnostics.empty());
}

TEST_CASE("two labels that grow towards each other do not meet") {
    const DrawnPicture picture =
        into_english(centred_text("左", 110, 100) + centred_text("右", 190, 100),
                     {{"左", "Counterclockwise"}, {"右", "Contradistinction"}});
    CHECK(picture.lines.at(0).box.right() < picture.lines.at(1).box.x);
    CHECK(picture.diagnostics.empty());
}

TEST_CASE("a label stays on its edge, and the patch that hides the edge grows with it") {
    const DrawnPicture picture = into_english("<path d='M10 100h280' stroke='#000'/><rect x='140' "
                                              "y='90' width='20' height='20' fill='#fff'/>" +
                                                  centred_text("是", 150, 100),
                                              {{"是", "If it is in stock"}});
    CHECK(picture.box().centre().y == Approx(100).margin(1));
    svg::Rect patch;
    for_each_element(picture.root, [&](const svg::Node& element) {
        if (element.name == "rect")
            patch = {length_in(element, "x"), length_in(element, "y"), length_in(element, "width"),
                     length_in(element, "height")};
    });
    CHECK(patch.x == Approx(picture.box().x - 2).margin(0.1));
    CHECK(patch.width == Approx(picture.box().width + 4).margin(0.1));
}

TEST_CASE("turned and vertical labels are fitted along their own lines") {
    const std::string label = GENERATE(
        as<std::string>(),
        "<text transform='translate(155 100) rotate(-90)' text-anchor='middle'>格式转换</text>",
        "<text x='150' y='68' writing-mode='tb'>格式转换</text>",
        "<text x='142' y='77'>格</text><text x='142' y='96'>式</text>"
        "<text x='142' y='115'>转</text><text x='142' y='134'>换</text>",
        drawio_label("格<br/>式<br/>转<br/>换", 150, 100));
    const DrawnPicture picture =
        into_english(box_at(125, 45, 50, 110) + label, {{"格式转换", "Quick format conversion"}});
    CHECK(picture.texts() == Texts{"Quick format", "conversion"});
    CHECK(lies_in(picture.box(), {125, 45, 50, 110}));
    CHECK(picture.diagnostics.empty());
}

TEST_CASE("a column stays a column in another CJK text") {
    const DrawnPicture picture = into_english(
        box_at(130, 20, 40, 160) + "<text x='142' y='96'>转</text><text x='142' y='115'>换</text>",
        {{"转换", "変換器"}});
    CHECK(picture.texts() == Texts{"変", "換", "器"});
}

TEST_CASE("labels of one size in like boxes stay one size, and others keep theirs") {
    const DrawnPicture picture = into_english(
        box_at(20, 20, 100, 40) + centred_text("对账", 70, 40) + box_at(20, 80, 100, 40) +
            centred_text("付款", 70, 100) + box_at(20, 140, 100, 40) +
            centred_text("API", 70, 160) + box_at(150, 20, 140, 60) + centred_text("发货", 220, 50),
        {{"对账", "Reconciliations"}, {"付款", "Pay"}, {"发货", "Ship"}});
    const double size = picture.line("Reconciliations").size;
    CHECK(size < 15);
    CHECK(picture.line("Pay").size == Approx(size));
    CHECK(picture.line("API").size == Approx(size));
    CHECK(picture.line("API").box.centre().x == Approx(70).margin(0.1));
    CHECK(picture.line("Ship").size == Approx(16));
}

TEST_CASE("an HTML label loses no line to its own clipping") {
    const DrawnPicture picture = into_english(
        box_at(90, 40, 120, 120) +
            drawio_label("<div style='max-height:20px;overflow:hidden'>库存</div>", 150, 100, 100),
        {{"库存", "Stock that is on hand in each of the shops"}});
    CHECK(join(picture.texts(), " ") == "Stock that is on hand in each of the shops");
}

TEST_CASE("a character that no font has is an error at its entry") {
    const DrawnPicture picture =
        into_chinese(centred_text("Pay", 150, 100), {{"Pay", "\U00013000"}});
    REQUIRE(has_errors(picture.diagnostics));
    CHECK(picture.diagnostics.at(0).location == Location{"figures/a.zh.po", 2});
}

TEST_CASE("the border of an HTML label is a box that keeps its size") {
    const auto with = [](const std::string& text) {
        return drawio_label("<div style='border:1px solid red;padding:14px'>" + text + "</div>",
                            150, 100);
    };
    const auto rectangles_in = [](const DrawnPicture& picture) {
        std::vector<svg::Attributes> found;
        for_each_element(picture.root, [&](const svg::Node& element) {
            if (element.name == "rect")
                found.push_back(element.attributes);
        });
        return found;
    };
    const DrawnPicture picture =
        into_english(with("现有库存"), {{"现有库存", "Stock that is on hand"}});
    CHECK(picture.texts() == Texts{"Stock that", "is on hand"});
    CHECK(rectangles_in(picture).size() == 4);
    CHECK(rectangles_in(picture) == rectangles_in(into_english(with("现有库存"), {})));
}

TEST_CASE("a translation is not cut off, even if its original was") {
    const DrawnPicture picture =
        into_english("<text x='250' y='100'>现有的库存</text>", {{"现有的库存", "Stock on hand"}});
    CHECK(picture.box().right() <= 300);
}

TEST_CASE("a halo stays under its text") {
    const DrawnPicture picture =
        into_english(box_at(100, 70, 100, 60) + "<g stroke='#fff' stroke-width='4'>" +
                         centred_text("库存", 150, 100) + "</g>" + centred_text("库存", 150, 100),
                     {{"库存", "Reconciliations so far"}});
    REQUIRE(picture.texts() == Texts{"Reconciliations", "so far", "Reconciliations", "so far"});
    CHECK(picture.lines[0].box.x == Approx(picture.lines[2].box.x));
    CHECK(picture.lines[1].box.y == Approx(picture.lines[3].box.y));
}

TEST_CASE("a patch that other labels use too keeps its size, and the label stays on it") {
    const DrawnPicture picture =
        into_english("<defs><rect id='p' x='130' y='90' width='40' height='20' fill='#fff'/></defs>"
                     "<path d='M10 100h280' stroke='#000'/><use href='#p'/>" +
                         centred_text("是的", 150, 100),
                     {{"是的", "Only if it is in stock"}});
    CHECK(picture.diagnostics.at(0).rule == "does-not-fit");
}

TEST_CASE("the items of a list keep their first lines in place, and one size") {
    const std::string wall = "<path d='M140 10v180' stroke='#000'/>";
    const std::string items = "<text x='30' y='50'>成本</text><text x='30' y='90'>速度</text>";
    const DrawnPicture wrapped =
        into_english(wall + items, {{"成本", "Costs"}, {"速度", "Quick to set up and run"}});
    CHECK(wrapped.lines.at(1).box.y - wrapped.lines.at(0).box.y == Approx(40));
    const DrawnPicture shrunk =
        into_english(wall + items, {{"成本", "Costs"}, {"速度", "Incomprehensibilities"}});
    CHECK(shrunk.line("Costs").size < 16);
    CHECK(shrunk.line("Costs").size == Approx(shrunk.line("Incomprehensibilities").size));
}

TEST_CASE("a text that fills its cell is left-aligned if the other cells are") {
    const DrawnPicture picture =
        into_chinese(box_at(20, 20, 82, 30) + "<text x='28' y='40'>Inventory</text>" +
                         box_at(102, 20, 150, 30) + "<text x='110' y='40'>Low</text>",
                     {{"Inventory", "库存"}, {"Low", "低"}});
    CHECK(picture.line("库存").box.x == Approx(28));
}

TEST_CASE("HTML's own wrapping does not leave one letter on a line") {
    const DrawnPicture picture =
        into_chinese(box_at(105, 70, 90, 60) + drawio_label("Registers", 150, 100, 82),
                     {{"Registers", "向量寄存器堆"}});
    CHECK(picture.texts() == Texts{"向量寄", "存器堆"});
}

TEST_CASE("a label with a background stays on its edge, whatever its letters reach") {
    const DrawnPicture picture =
        into_chinese("<path d='M10 97.5h280' stroke='#000'/>" +
                         drawio_label("<span style='background:#fff'>copy</span>", 150, 98),
                     {{"copy", "复制"}});
    CHECK(picture.box().centre().y == Approx(98).margin(1.5));
}

TEST_CASE("odd drawings are fitted, and lose no text") {
    const std::string content = GENERATE(
        as<std::string>(),
        "<g id='a'><use href='#a'/><use href='#a'/><path d='M0 0h9'/></g><text y='40'>Pay</text>",
        "<path d='M0 0L1e300 1e300L-1e300 5z' stroke='red' stroke-width='1e9'/><text "
        "y='50'>Pay</text>",
        "<text y='50' transform='matrix(1 1 1 1.000001 0 0)'>Pay</text>",
        "<text y='50'> <tspan x='5'/>Pay<tspan x='9' y='9'/> </text>");
    CHECK(join(into_chinese(content, {{"Pay", "一\n\n二"}}).texts(), "") == "一二");
}
