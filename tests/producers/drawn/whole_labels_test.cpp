#include "base/base64.hpp"
#include "base/strings.hpp"
#include "catalog/merge.hpp"
#include "support/catch.hpp"
#include "support/drawings.hpp"
#include "support/reading.hpp"
#include "svg/write.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

Texts whole_labels_in(const std::string& content) {
    return asked_for(read_as(".svg", drawing_of(content)));
}

std::string text_at(const std::string& text, double x, double y,
                    const std::string& attributes = "") {
    return "<text x='" + format_number(x) + "' y='" + format_number(y) + "' " + attributes + '>' +
           text + "</text>";
}

/// What `translate` makes of a catalog: its entries that are in use, with a ? for a fuzzy one.
std::map<std::string, std::string> brought_up_to_date(const std::string& content,
                                                      const std::string& entries) {
    const Project project = project_of({{"a.po", entries}});
    InputReader reader(project.files);
    const catalog::Catalog merged = merge(catalog::Catalog::read(reader, "a.po").value(),
                                          {read_as(".svg", drawing_of(content))}, {});
    std::map<std::string, std::string> found;
    for (const catalog::Message& message : merged.messages())
        if (!message.is_obsolete)
            found[message.context + message.text] =
                (message.is_fuzzy ? "?" : "") + message.translation;
    return found;
}

const std::string split_word =
    text_at("Memory ", 20, 50) + text_at("bu", 82.2, 50) + text_at("ffer", 100, 50);
const std::string two_lines = text_at("Debug", 20, 50) + text_at("module", 20, 69);

} // namespace

TEST_CASE("the pieces of one label are one message") {
    CHECK(whole_labels_in(split_word) == Texts{"Memory buffer"});
    CHECK(whole_labels_in(text_at("Memory", 20, 50) + text_at("buffer", 82.2, 50)) ==
          Texts{"Memory buffer"});
    CHECK(whole_labels_in(
              "<text><tspan x='20' y='50'>interfac</tspan><tspan x='73' y='50'>e</tspan></text>") ==
          Texts{"interface"});
    CHECK(whole_labels_in(two_lines) == Texts{"Debug\nmodule"});
    CHECK(whole_labels_in(text_at("转", 20, 50) + text_at("换", 20, 69)) == Texts{"转换"});
    CHECK(whole_labels_in(drawio_label("Debug<div>module</div>", 150, 100)) ==
          Texts{"Debug\nmodule"});
    CHECK(whole_labels_in(text_at("Pay ", 20, 50) + text_at("now", 52, 50, "font-weight='bold'") +
                          text_at(" or later", 84, 50)) ==
          Texts{R"(Pay <tspan font-weight="bold">now</tspan> or later)"});
}

TEST_CASE("labels that are only near each other stay apart") {
    const Texts both{"Debug", "module"};
    CHECK(whole_labels_in(text_at("Debug", 20, 50) + text_at("module", 100, 50)) == both);
    CHECK(whole_labels_in(text_at("Debug", 20, 50) + text_at("module", 20, 80)) == both);
    CHECK(whole_labels_in(text_at("Debug", 20, 50, "font-weight='bold'") +
                          text_at("module", 20, 69)) == both);
    CHECK(whole_labels_in("<path d='M0 55h200' stroke='#000'/>" + two_lines) == both);
    CHECK(whole_labels_in(drawio_label("<h1>Debug</h1><p>module</p>", 150, 100)) == both);
    CHECK(whole_labels_in(drawio_label("<ul><li>Debug</li><li>module</li></ul>", 150, 100)) ==
          both);
}

TEST_CASE("a message has the tags that change its look, and no other markup") {
    CHECK(whole_labels_in(text_at("Who&apos;s on &#99;all -&gt; R&amp;D?", 20, 50)) ==
          Texts{"Who's on call -> R&D?"});
    CHECK(whole_labels_in(text_at("W<tspan dx='-1' letter-spacing='0.1'>a</tspan>it", 20, 50)) ==
          Texts{"Wait"});
    CHECK(whole_labels_in(text_at("Pay <tspan fill='red'>now</tspan>", 20, 50)) ==
          Texts{"Pay <tspan fill='red'>now</tspan>"});
    CHECK(
        whole_labels_in(drawio_label("a<span style='color:#000'>b</span><br />c <b>d</b> &lt;b&gt;",
                                     150, 100)) == Texts{"ab\nc <b>d</b> &lt;b&gt;"});
}

TEST_CASE("a tag in a translation has the style that the drawing gives it") {
    const auto with = [](const std::string& text) {
        return drawing_of("<style>.big{font-size:24px}</style>" + text_at(text, 20, 50));
    };
    const std::string message = "Pay <tspan class='big'>now</tspan>";
    const DrawnPicture picture = draw_translated(
        with(message), catalog_of({{message, "<tspan class='big'>立即</tspan>付 <g> & 款"}}));
    const DrawnPicture twin =
        draw_translated(with("<tspan class='big'>立即</tspan>付 &lt;g> &amp; 款"), "");
    CHECK(write_document(picture.root, "") == write_document(twin.root, ""));
}

TEST_CASE("descriptions are messages, and text that is never drawn is not") {
    const std::string content =
        "<title>A request</title><desc>One box</desc><g aria-label='The "
        "box'><title>Sheet.12</title></g>"
        "<switch><g/><text>Text is not SVG</text></switch><defs><text>Unused</text></defs>"
        "<text display='none'>Hidden</text><text fill='none'>Unpainted</text>";
    CHECK(whole_labels_in(content) == Texts{"A request", "One box", "The box"});
    const DrawnPicture picture = draw_translated(
        drawing_of(content),
        catalog_of({{"A request", "请求"}, {"One box", "一个 <框>"}, {"The box", "\"框\""}}));
    CHECK_THAT(write_document(picture.root, ""), Has("<title>请求</title>") &&
                                                     Has("<desc>一个 &lt;框&gt;</desc>") &&
                                                     Has("aria-label=\"&quot;框&quot;\""));
    CHECK(picture.diagnostics.empty());
}

TEST_CASE("text that is embedded or reused is translated where it is drawn") {
    const std::string content = "<image width='300' height='200' href='data:image/svg+xml;base64," +
                                to_base64(drawing_of(text_at("Inner", 20, 50))) + "'/><defs>" +
                                text_at("Twice", 20, 100, "id='t'") +
                                "</defs><use href='#t'/><use href='#t' y='50'/>";
    CHECK(whole_labels_in(content) == Texts{"Inner", "Twice", "Twice"});
    CHECK(draw_translated(drawing_of(content), catalog_of({{"Inner", "里"}, {"Twice", "再"}}))
              .texts() == Texts{"里", "再", "再"});
}

TEST_CASE("each language draws its own branch of a switch") {
    const auto drawn_for_chinese = [](const std::string& branches) {
        return draw_translated(drawing_of("<switch>" + branches + "</switch>"),
                               catalog_of({{"Valve", "阀"}}));
    };
    const std::string french = text_at("Vanne", 20, 50, "systemLanguage='fr'");
    const DrawnPicture own = drawn_for_chinese(
        french + text_at("閥門", 20, 50, "systemLanguage='zh-TW'") +
        text_at("阀门", 20, 50, "systemLanguage='ja, zh-CN'") + text_at("Valve", 20, 50));
    CHECK(own.texts() == Texts{"阀门"});
    CHECK(own.diagnostics.empty());
    CHECK_THAT(write_document(own.root, ""), !Has("systemLanguage"));
    CHECK(drawn_for_chinese(french + text_at("Valve", 20, 50)).texts() == Texts{"阀"});
    CHECK(drawn_for_chinese(french + text_at("Valve", 20, 50, "systemLanguage='en'")).texts() ==
          Texts{"阀"});
}

TEST_CASE(
    "a catalog that translates the pieces is drawn, and keeps its translations in an update") {
    struct Case {
        std::string content;
        std::map<std::string, std::string> pieces;
        std::string whole;
        std::string translation;
    };
    const Case each = GENERATE(
        Case{split_word,
             {{"Memory", "内存"}, {"bu", "缓"}, {"ffer", "冲"}},
             "Memory buffer",
             "内存 缓冲"},
        Case{two_lines, {{"Debug", "调试"}, {"module", "模块"}}, "Debug\nmodule", "调试\n模块"},
        Case{"<text><tspan x='20' y='50'>interfac</tspan><tspan x='73' y='50'>e</tspan></text>",
             {{"interfac\ne", "接口"}},
             "interface",
             "接口"},
        Case{text_at("Who&apos;s in?", 20, 50),
             {{"Who&apos;s in?", "谁在？"}},
             "Who's in?",
             "谁在？"},
        Case{drawio_label("a<br />b<div>c</div>", 150, 100),
             {{"a<br />b", "甲<br />乙"}, {"c", "丙"}},
             "a\nb\nc",
             "甲\n乙\n丙"});
    const DrawnPicture picture = draw_translated(drawing_of(each.content), catalog_of(each.pieces));
    CHECK(join(picture.texts(), "\n") == each.translation);
    CHECK(picture.diagnostics.empty());
    CHECK(brought_up_to_date(each.content, catalog_of(each.pieces)) ==
          std::map<std::string, std::string>{{each.whole, each.translation}});
}

TEST_CASE(
    "a label with one piece left to translate is drawn so, with a warning, and becomes fuzzy") {
    const std::string entries = catalog_of({{"Debug", "调试"}, {"module", ""}});
    const DrawnPicture picture = draw_translated(drawing_of(two_lines), entries);
    CHECK(picture.texts() == Texts{"调试", "module"});
    CHECK_THAT(picture.diagnostics.at(0).message, Has("\"module\" is not translated"));
    CHECK(brought_up_to_date(two_lines, entries).at("Debug\nmodule") == "?调试\nmodule");
}

TEST_CASE("an entry for one use of a text goes on meaning that use") {
    const std::string content = two_lines + text_at("module", 150, 120) + "<title>module</title>";
    const std::string entries = catalog_of({{"Debug", "调试"}, {"module", "模块"}}) +
                                "msgctxt \"text #2\"\n" + catalog_of({{"module", "组件"}});
    CHECK(draw_translated(drawing_of(content), entries).texts() == Texts{"调试", "模块", "组件"});
    CHECK(brought_up_to_date(content, entries).at("text #2module") == "组件");
}

TEST_CASE("from Chinese, a label with no Han is not asked for, and can be translated") {
    const std::string svg = drawing_of(text_at("缓存", 20, 50) + text_at("flush", 20, 100));
    const DrawnPicture without = draw_translated(svg, catalog_of({{"缓存", "Cache"}}), "zh");
    CHECK(without.diagnostics.empty());
    CHECK(draw_translated(svg, catalog_of({{"缓存", "Cache"}, {"flush", "Flush"}}), "zh").texts() ==
          Texts{"Cache", "Flush"});
}

TEST_CASE("a drawing's punctuation is wide only in CJK text") {
    const auto width_of = [](const std::string& text) {
        return draw_translated(drawing_of(text_at(text, 20, 50)), "").box().width;
    };
    CHECK(width_of("···") < 17);
    CHECK(width_of("等…") == Approx(32));
}

TEST_CASE("a description that only repeats a label takes its translation") {
    const std::string content = "<desc>Debug module</desc>" + two_lines;
    CHECK(whole_labels_in(content) == Texts{"Debug\nmodule"});
    CHECK_THAT(write_document(draw_translated(drawing_of(content),
                                              catalog_of({{"Debug\nmodule", "调试 & 模块"}}))
                                  .root,
                              ""),
               Has("<desc>调试 &amp; 模块</desc>"));
}

TEST_CASE("a translation of a piece may have a tag that its whole label leaves out") {
    const std::string content =
        text_at("free for <tspan font-family='Calibri'>72</tspan> hours", 20, 50);
    CHECK(whole_labels_in(content) == Texts{"free for 72 hours"});
    const std::string entries =
        catalog_of({{"free for <tspan font-family='Calibri'>72</tspan> hours",
                     "免费<tspan font-family='Calibri'>72</tspan>小时"}});
    CHECK(join(draw_translated(drawing_of(content), entries).texts(), "") == "免费72小时");
}

TEST_CASE("rows of a chart, and texts with their own links, clips or cells, stay apart") {
    const Texts both{"Debug", "module"};
    const std::string upper = text_at("Debug", 20, 50);
    const std::string lower = text_at("module", 20, 69);
    CHECK(whole_labels_in(two_lines + "<path d='M80 38h90v14H80z'/><path d='M80 57h40v14H80z'/>") ==
          both);
    CHECK(whole_labels_in("<a href='#a'>" + upper + "</a><a href='#b'>" + lower + "</a>") == both);
    CHECK(whole_labels_in(
              "<clipPath id='c'><path d='M0 0h99v55H0z'/></clipPath><g clip-path='url(#c)'>" +
              upper + "</g>" + lower) == both);
    CHECK(whole_labels_in("<g opacity='.2'>" + upper + "</g>" + lower) == both);
    CHECK(whole_labels_in(drawio_label(
              "<div style='display:flex'><div>Debug</div><div>module</div></div>", 150, 100)) ==
          both);
    CHECK(whole_labels_in(upper + text_at("1.50", 20, 69)) == Texts{"Debug"});
}

TEST_CASE("a piece in bold stays bold when the pieces are joined") {
    const std::string content = text_at("Store the", 20, 50) +
                                text_at("raw", 89.4, 50, "font-weight='bold'") +
                                text_at("data", 121.4, 50);
    CHECK(
        brought_up_to_date(
            content, catalog_of({{"Store the", "Nur die"}, {"raw", "rohen"}, {"data", "Daten"}})) ==
        std::map<std::string, std::string>{
            {R"(Store the <tspan font-weight="bold">raw</tspan> data)",
             R"(Nur die <tspan font-weight="bold">rohen</tspan> Daten)"}});
}

TEST_CASE("the names that tools give their shapes are not asked for") {
    CHECK(whole_labels_in("<g class='graph'><title>unnamed</title></g><g "
                          "id='shape3-1'><title>Dynamic connector</title></g>"
                          "<g><title>Layer 1</title></g><g><title>Step 2</title></g>") ==
          Texts{"Step 2"});
}

TEST_CASE("an HTML label that cannot be read is an error, and not a label that is gone") {
    CHECK_THAT(error_from([] {
                   whole_labels_in(drawio_label("<table><tr><td>Cell</td></tr></table>", 150, 100));
               }).message,
               Has("<table>"));
}

TEST_CASE("the number of a control character is text") {
    CHECK(draw_translated(drawing_of(text_at("Pay", 20, 50)), catalog_of({{"Pay", "&#0;&#65;"}}))
              .texts() == Texts{"&#0;A"});
}
