#include "base/strings.hpp"
#include "support/browser.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"

#include <set>

using namespace figrender;
using namespace figrender::test;

namespace {

/// Builds the same sources elsewhere, in another order, on as odd a host as can be had.
void require_same_bytes_anywhere(const Sandbox& box) {
    const Sandbox elsewhere(box.files(), "另一个 folder");
    elsewhere.remove("docs");
    elsewhere.remove("figrender.lock");
    const Environment odd{
        {"LC_ALL", "C"},
        {"TZ", "Pacific/Kiritimati"},
        {"JAVA_TOOL_OPTIONS", "-Duser.language=tr -Duser.country=TR -Dfile.encoding=ISO-8859-9"},
        {"FONTCONFIG_FILE",
         write_font_configuration(elsewhere.outside(), elsewhere.outside() / "no-fonts")},
        {"PLANTUML_LIMIT_SIZE", "100"},
        {"XDG_CACHE_HOME", elsewhere.outside() / "cache"}};
    const auto sources = list_files(box.root() / "figrender.lock");
    std::vector<std::string> later_half{"-j1"};
    for (std::size_t i = sources.size() / 2; i < sources.size(); ++i)
        later_half.push_back(fs::path(sources[i]).replace_extension());
    elsewhere.build(later_half, odd);
    elsewhere.figrender({"-j1"}, odd);
    const Files theirs = elsewhere.files();
    for (const auto& [path, bytes] : box.files()) {
        INFO(path);
        REQUIRE(theirs.contains(path));
        CHECK((theirs.at(path) == bytes));
    }
}

double size_attribute(const std::string& svg, const std::string& name) {
    std::string_view rest =
        std::string_view(svg).substr(svg.find(' ' + name + "=\"") + name.size() + 3);
    return take_number(rest).value();
}

} // namespace

TEST_CASE("every diagram type has the same bytes on any host") {
    const Sandbox box;
    copy_into(box, source_folder() / "tests/goldens/figures", "figures");
    box.build();
    CHECK(box.files("docs").size() == box.files("figures").size());
    require_same_bytes_anywhere(box);
}

TEST_CASE("level arrows at ports are drawn alike every time") {
    const Sandbox box;
    constexpr int copies = 24;
    for (int i = 0; i < copies; ++i)
        box.write("figures/" + std::to_string(i) + ".puml",
                  uml("skinparam fixCircleLabelOverlapping true\n() \"Stock service\" as a\n() "
                      "\"People service\" as b\n"
                      "() \"Route service\" as c\n() \"Search service\" as d\n[UI]\n[S] - a\nb - "
                      "[P]\n[R] - c\nd - [F]\n"
                      "c <. [UI]\n[UI] ..> b\n[UI] ..> a\n[UI] .> d"));
    box.build();
    std::set<std::string> pictures;
    for (const auto& [path, svg] : box.files("docs"))
        pictures.insert(svg.substr(svg.find("-->")));
    CHECK(pictures.size() == 1);
}

TEST_CASE("Han has the forms of the figure's language") {
    const Sandbox box(Files{{"figrender.toml", "languages = ['en', 'zh', 'zh-TW', 'ja']"}});
    for (const char* language : {"en", "zh", "zh-TW", "ja"})
        box.write(std::string("figures/han.") + language + ".puml", uml("rectangle 骨直角令"));
    box.build();
    const auto glyphs = [&](const std::string& suffix) {
        const std::string svg = box.read("docs/img/han" + suffix + ".svg");
        return svg.substr(svg.find("<defs>"), svg.find("</defs>") - svg.find("<defs>"));
    };
    CHECK(glyphs("") == glyphs(".zh"));
    CHECK(glyphs(".zh") != glyphs(".zh-TW"));
    CHECK(glyphs(".zh") != glyphs(".ja"));
    CHECK(glyphs(".ja") != glyphs(".zh-TW"));
}

TEST_CASE("corpus: the TileOPs figures have their sizes, bytes and pixels anywhere") {
    const auto corpus = external_data("corpus/tileops");
    if (!corpus)
        return;
    const Sandbox box;
    copy_into(box, *corpus, ".");
    CHECK(box.build().errors.empty());
    const Files outputs = box.files("docs/user-guide");
    REQUIRE(outputs.size() == 18);
    for (const auto& [path, width, height] :
         std::vector<std::tuple<std::string, int, int>>{{"manifest/img/device.zh.svg", 648, 457},
                                                        {"manifest/img/call.zh.svg", 711, 1509},
                                                        {"dispatch/img/call.svg", 708, 1463}}) {
        CHECK(size_attribute(outputs.at(path), "width") == Approx(width).epsilon(0.02));
        CHECK(size_attribute(outputs.at(path), "height") == Approx(height).epsilon(0.02));
    }
    std::size_t gzipped = 0;
    for (const auto& [path, svg] : outputs) {
        gzipped += run({{"gzip", "-c"}}, {svg}).output.size();
        for (const std::string& label : labels_of(svg))
            CHECK_FALSE(label.starts_with("，"));
    }
    CHECK(gzipped <= 485 * 1024);
    require_same_bytes_anywhere(box);

    Browser with_fonts(Browser::Fonts::host);
    Browser without_fonts(Browser::Fonts::none);
    const Environment no_fonts{
        {"FONTCONFIG_FILE",
         write_font_configuration(box.outside(), letterless_fonts(box.outside()))}};
    for (const auto& [path, svg] : outputs) {
        INFO(path);
        for (Browser* browser : {&with_fonts, &without_fonts}) {
            browser->resize(static_cast<int>(size_attribute(svg, "width")),
                            static_cast<int>(size_attribute(svg, "height")));
            browser->open_svg(svg);
        }
        CHECK((with_fonts.screenshot() == without_fonts.screenshot()));
        const RunResult raster = run({{"rsvg-convert"}}, {svg});
        REQUIRE(raster.succeeded());
        CHECK((raster.output == run({{"rsvg-convert"}, {}, no_fonts}, {svg}).output));
    }
    with_fonts.open_svg(outputs.at("dispatch/img/call.zh.svg"));
    CHECK(with_fonts.evaluate("window.find('已解析的 entry') && String(getSelection())") ==
          "已解析的 entry");
}

TEST_CASE("corpus: public files render, but for one crash and one unmapped site") {
    const auto corpus = external_data("corpus/public");
    if (!corpus)
        return;
    const Sandbox box(
        Files{{"figrender.toml", "encoding = "
                                 "'gb18030'\n[plantuml.remote]\n'https://raw.githubusercontent.com/"
                                 "plantuml-stdlib/C4-PlantUML/master/' = '<C4>'"}});
    copy_into(box, *corpus, ".");
    const RunResult result = box.figrender();
    CHECK_THAT(result.output, Has("65 sources: 63 rendered, 2 failed"));
    CHECK_THAT(result.errors, Has("wms.puml:1: error: PlantUML crashed") &&
                                  Has("icons.puml:7: error: figrender never fetches"));
    require_same_bytes_anywhere(box);
}

TEST_CASE("corpus: each small case gives its right result") {
    const auto cases = external_data("cases");
    if (!cases)
        return;
    const Sandbox box(Files{{"figrender.toml", "[plantuml]\ntimeout = 6"}});
    copy_into(box, *cases, "figures");
    const RunResult result = box.figrender();
    CHECK_THAT(result.output, Has("17 sources: 10 rendered, 7 failed"));
    for (const char* line :
         {"absent-font-and-link.en.puml: note: the font",
          "uncovered-character.en.puml:3:22: error: no font has the character U+F0001",
          "saved-as-gbk.zh.puml:2:14: error", "syntax-error.en.puml:3: error",
          "empty.en.puml:1: error: there is no diagram",
          "error: cannot read the image no-such-logo.png", "deprecation-banner.en.puml:2: warning",
          "date-footer.en.puml:2: error", "runaway.en.puml: error: PlantUML did not finish"})
        CHECK_THAT(result.errors, Has(line));
    CHECK(box.has("docs/img/pages-3.svg"));

    box.write("figrender.toml", "encoding = 'gb18030'");
    box.build({"figures/saved-as-gbk.zh.puml"});
    const auto below_comment = [&](const std::string& name) {
        const std::string svg = box.read("docs/img/" + name + ".zh.svg");
        return svg.substr(svg.find("-->"));
    };
    CHECK(below_comment("saved-as-gbk") == below_comment("saved-as-utf16"));
    CHECK(below_comment("saved-as-gbk") == below_comment("saved-with-bom-crlf"));
}
