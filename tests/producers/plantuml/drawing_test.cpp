#include "base/base64.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "producers/plantuml/test_project.hpp"
#include "support/catch.hpp"
#include "svg/parse.hpp"
#include "tools/tool.hpp"
#include "typeset/typeset.hpp"
#include "typeset/typesetting.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

/// The text of each baseline, top to bottom, without the participants `a` and `b`.
std::vector<std::u32string> lines_of(const std::string& picture) {
    std::map<double, std::u32string> by_baseline;
    const svg::Node root = svg::parse(picture);
    svg::for_each_element(root, [&](const svg::Node& element) {
        if (element.name == "text" && !is_one_of(svg::text_of(element), {"a", "b"}))
            by_baseline[*parse_number(element.get("y"))] += to_code_points(svg::text_of(element));
    });
    std::vector<std::u32string> lines;
    lines.reserve(by_baseline.size());
    for (const auto& line : by_baseline)
        lines.push_back(line.second);
    return lines;
}

const std::string one_pixel_png = *from_base64("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUl"
                                               "EQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==");

} // namespace

TEST_CASE("PlantUML measures each run exactly as it is then drawn") {
    TestProject project;
    const svg::Node root = svg::parse(project.svg(
        uml("class \"仓库 AVATAR\" {\n**To 粗** //斜 fjord// \"\"id 0\"\" 👩‍💻 "
            "“x”\n}\nnote top : <size:30>Wa</size> [[#n link]]")));
    int runs = 0;
    svg::for_each_element(root, [&](const svg::Node& text) {
        if (!text.has("textLength"))
            return;
        const TextStyle style{std::string(text.get("font-family")),
                              *parse_number(text.get("font-size")),
                              parse_integer(text.get("font-weight")).value_or(400),
                              text.get("font-style") == "italic", "zh"};
        CHECK(shape(project.fonts, svg::text_of(text), style).width ==
              Approx(*parse_number(text.get("textLength"))).margin(0.001));
        ++runs;
    });
    CHECK(runs >= 6);
}

TEST_CASE("wrapped CJK lines obey Unicode's rules at every width and across styles") {
    TestProject project;
    const std::string text = GENERATE(as<std::string>(),
                                      "核对**货架数量**。然后<color:red>打印标签</"
                                      "color>，再交给（**夜间**）的同事「复核」、签字！",
                                      "棚の在庫をチェックしてから、ラベルをプリントします。",
                                      "창고의재고를매일밤자동으로확인합니다");
    std::string plain = text;
    for (const char* markup : {"**", "<color:red>", "</color>"})
        plain = replace_all(plain, markup, "");
    for (int width = 45; width < 150; width += 9) {
        const auto lines = lines_of(project.svg(
            uml("skinparam maxMessageSize " + std::to_string(width) + "\na -> b : " + text)));
        std::u32string whole;
        for (const std::u32string& line : lines) {
            INFO(width << ": " << to_utf8(line));
            CHECK(std::u32string_view(U"。，、）」！ェッ").find(line.front()) ==
                  std::u32string_view::npos);
            CHECK(std::u32string_view(U"（「").find(line.back()) == std::u32string_view::npos);
            CHECK(static_cast<double>(line.size()) * 13 * 0.9 <= std::max(width, 52));
            whole += line;
        }
        CHECK(to_utf8(whole) == plain);
    }
}

TEST_CASE("wrapping keeps words and runs whole, and tooltips keep their Han") {
    TestProject project;
    const std::string picture =
        project.svg(uml("skinparam maxMessageSize 130\nparticipant \"Op 类\" as a\na -> b : count "
                        "all of the crates in re-entry/bay twice\n"
                        "a -> b : 先看一看那个 src/op-base.py 文件"));
    CAPTURE(labels_of(picture));
    for (const char* line :
         {"count all of the", "re-entry/bay twice", "先看一看那个", "src/op-base.py 文件"})
        CHECK(shows(picture, line));
    CHECK_THAT(picture, Has("<title>Op 类</title>"));
    for (const char* setting :
         {"skinparam wrapWidth 60", "<style>\nrectangle { MaximumWidth 60 }\n</style>"})
        CHECK(shows(project.svg(uml(setting + std::string("\nrectangle \"核对数量。打印\""))),
                    "量。打印"));
}

TEST_CASE("a source's bytes do not depend on how it was saved or commented") {
    TestProject project(Files{{"figrender.toml", "encoding = 'gb18030'"},
                              {"figures/gbk.iuml", "a -> b : \xB5\xEA\r\n"},
                              {"figures/utf8.iuml", "\xEF\xBB\xBF"
                                                    "a -> b : 店"}});
    const std::string plain = "@startuml\nskinparam shadowing true\na -> b : 店\n@enduml";
    std::string utf16 = "\xFF\xFE";
    for (const char16_t unit : to_utf16(plain))
        utf16 += {static_cast<char>(unit & 0xFF), static_cast<char>(unit >> 8)};
    const std::string expected = project.svg(plain);
    CHECK(shows(expected, "店"));
    for (const std::string& variant :
         {"\xEF\xBB\xBF" + replace_all(plain, "\n", "\r\n"), utf16,
          replace_all(plain, "店", "\xB5\xEA"), "Notes first.\n\n" + plain + "\nand after",
          replace_all(plain, "\na", "\n' why\n/' block\n'/\n\na"),
          replace_all(plain, "@startuml", "@startuml named"),
          replace_all(plain, "a -> b : 店", "!include gbk.iuml"),
          replace_all(plain, "a -> b : 店", "!include utf8.iuml")})
        CHECK(project.svg(variant) == expected);
}

TEST_CASE("every page of every diagram is drawn") {
    TestProject project;
    const Result<Product> product = project.render(uml("a -> b : one\nnewpage\na -> b : two") +
                                                   "@startdef(id=x)\nclass unused\n@enddef\n" +
                                                   uml("class three\nnewpage\nclass four"));
    REQUIRE(product.value.drawings.size() == 4);
    for (std::size_t page = 0; const char* label : {"one", "two", "three", "four"})
        CHECK(shows(svg::write_document(product.value.drawings[page++].picture), label));
}

TEST_CASE("a file with no language that draws nothing is a fragment") {
    TestProject project;
    for (const std::string& text :
         {std::string("skinparam shadowing false"), uml(""),
          uml("skinparam shadowing false\n!$x = 1"), uml("hide empty members")}) {
        CHECK(project.render(text, "").value.drawings.empty());
        CHECK_THAT(project.error(text).message, Has("no diagram"));
    }
}

TEST_CASE("every file that is read or looked for is recorded") {
    TestProject project(Files{{"figures/inc/outer.iuml", "!include ../../common/inner.iuml"},
                              {"common/inner.iuml", "a -> b : inner"},
                              {"figures/subs.iuml", "!startsub PART\na -> b : sub\n!endsub"},
                              {"figures/th/puml-theme-own.puml", "skinparam shadowing true"},
                              {"figures/data.json", R"({"word": "json"})"},
                              {"figures/dot.png", one_pixel_png},
                              {"figures/sprite.png", one_pixel_png},
                              {"figures/logo.svg", drawn("logo")},
                              {"figures/own.css", "root { FontColor red }"}});
    const std::string picture = project.svg(
        uml("!theme own from th\n!include inc/outer.iuml\n!includesub subs.iuml!PART\n!$d = "
            "%load_json(\"data.json\")\n"
            "sprite $s sprite.png\n<style file=own.css>\n!if "
            "%file_exists(\"later.iuml\")\n!include later.iuml\n!endif\n"
            "a -> b : $d.word\na -> b : <img:dot.png> <$s> <img:logo.svg>\na -> b : %filename()"));
    for (const char* label : {"inner", "sub", "json", "a.puml"})
        CHECK(shows(picture, label));
    CHECK(shows(test::typeset(picture).svg, "logo"));
    for (const auto& [path, bytes] : project.box.files())
        CHECK((path.ends_with(".keep") || project.inputs.files[path].size() == 64));
    for (const char* absent : {"figures/later.iuml", "plantuml.skin", "figures/plantuml.skin"})
        CHECK(project.inputs.files[absent] == absent_input);
}

TEST_CASE("one folder's skin does not reach the next job") {
    TestProject project;
    const std::string skin =
        run({{"unzip", "-p", tools::choose(tools::plantuml_jar()), "skin/plantuml.skin"}}).output;
    const std::string before = project.svg(uml("a -> b"));
    project.box.write("figures/skinned/plantuml.skin", replace_all(skin, "#181818", "#123456"));
    CHECK_THAT(
        svg::write_document(
            project.render(uml("a -> b"), "zh", "figures/skinned").value.drawings.at(0).picture),
        Has("#123456"));
    CHECK(project.svg(uml("a -> b")) == before);
}

TEST_CASE("URLs are mapped to folders and to the standard library") {
    TestProject project(Files{{"figrender.toml", "[plantuml.remote]\n'https://x.example/s/' = "
                                                 "'vendor'\n'https://x.example/s/c4/' = '<C4>'"},
                              {"vendor/a.iuml", "!include b.iuml"},
                              {"vendor/b.iuml", "a -> b : vendored"},
                              {"vendor/d.json", R"({"k": "value"})"},
                              {"vendor/puml-theme-t.puml", "skinparam ArrowColor #123456"},
                              {"vendor/p.png", one_pixel_png}});
    const std::string picture = project.svg(
        uml("!$site = \"https://x.example/s\"\n!theme t from $site\n!includeurl $site/a.iuml\n"
            "!$d = %load_json($site + \"/d.json\")\na -> b : $d.k\na -> b : <img:$site/p.png>"));
    CHECK((shows(picture, "vendored") && shows(picture, "value")));
    CHECK_THAT(picture, Has("#123456") && Has("data:image/png"));
    CHECK(shows(project.svg(uml("!theme C4_green from https://x.example/s/c4/themes\n!include "
                                "https://x.example/s/c4/C4_Context.puml\nPerson(p, Clerk)")),
                "Clerk"));
}

TEST_CASE("the date setting is the only clock, and no host path is visible") {
    TestProject project(Files{{"figrender.toml", "[plantuml]\ndate = '2026-03-04'"},
                              {"figures/x.iuml", "a -> b : beside"}});
    const std::string picture =
        project.svg(uml("a -> b : %date(\"yyyy-MM-dd HH:mm\")\na -> b : %now()\na -> b : "
                        "%filedate()\na -> b : %dirpath()\n!include %dirpath()/x.iuml"));
    for (const char* label : {"2026-03-04 00:00", "1772582400", "Wed Mar 04 00:00:00 UTC 2026",
                              "/project-root/figures", "beside"})
        CHECK(shows(picture, label));
    const auto gantt = [&](const std::string& today) {
        return project.svg("@startgantt\nProject starts 2026-03-02\n" + today +
                           "today is colored in #AABBCC\n[a] requires 5 days\n@endgantt");
    };
    CHECK(gantt("") == gantt("today is 2026-03-04\n"));
    CHECK(gantt("") != gantt("today is 2026-03-05\n"));
}

TEST_CASE("a deprecation is a warning at its line, not a banner") {
    TestProject project;
    const Result<Product> product = project.render(uml("a -> b\nskinparam ParticipantPadding 12"));
    REQUIRE(product.diagnostics.size() == 1);
    CHECK(product.diagnostics[0].location.line == 3);
    CHECK_THAT(product.diagnostics[0].message, Has("ParticipantPadding"));
    CHECK(lines_of(svg::write_document(product.value.drawings.at(0).picture)).empty());
}

TEST_CASE("an include can select one of a file's diagrams") {
    TestProject project(
        Files{{"figures/many.iuml",
               uml("a -> b : first") + "@startuml(id=SECOND)\n!include inner.iuml\n@enduml"},
              {"figures/inner.iuml", "a -> b : second"}});
    for (const auto& [selector, label] :
         Files{{"", "first"}, {"!0", "first"}, {"!1", "second"}, {"!SECOND", "second"}})
        CHECK(labels_of(project.svg(uml("!include many.iuml" + selector))).back() == label);
}

TEST_CASE("the jar's own themes and labels need nothing from their user") {
    TestProject project;
    CHECK(shows(project.svg(uml("!theme carbon-gray\na -> b : themed")), "themed"));
    CHECK(
        test::typeset(
            project.svg("@startgantt\nProject starts 2026-01-05\n[A] requires 10 days\n@endgantt"))
            .warnings.empty());
}
