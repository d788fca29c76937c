#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "cli/catalogs.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"

#include <algorithm>

using namespace figrender;
using namespace figrender::test;

namespace {

Files order_twins() {
    return {
        {"figures/a.en.puml",
         uml("' why\na -> b : order\nb -> c : order\nnote left\none\ntwo\nend note")},
        {"figures/a.zh.puml", uml("a -> b : 下单\nb -> c : 排序\nnote left\n一和二\nend note")}};
}

} // namespace

TEST_CASE("a folded twin keeps its picture, also where one word has two translations") {
    const auto [kept, folded] =
        GENERATE(table<std::string, std::string>({{"en", "zh"}, {"zh", "en"}}));
    const Sandbox box(order_twins());
    build_and_commit(box);
    const Files pictures = pictures_in(box);
    CHECK(box.build({"translate", "--fold", "--from", kept}).errors.empty());
    CHECK_FALSE(box.has("figures/a." + folded + ".puml"));
    CHECK(box.has("figures/a." + folded + ".po"));
    CHECK_THAT(box.build().errors, !Has("warning"));
    CHECK(pictures_in(box) == pictures);
    CHECK(box.figrender({"check"}).status == 0);
    CHECK(box.figrender({"lint"}).status == 0);
}

TEST_CASE("a twin that git does not hold is not removed") {
    const Sandbox box(order_twins());
    CHECK_THAT(box.build({"translate", "--fold"}).errors, Has("rm figures/a.zh.puml"));
    CHECK(box.has("figures/a.zh.puml"));
    CHECK(box.has("figures/a.zh.po"));
}

TEST_CASE("a twin that differs in more than words stays, with the line and a way to say it") {
    const Files twins{{"figures/a.en.puml", uml("a -> b : pay")},
                      {"figures/a.zh.puml", uml("skinparam monochrome true\na -> b : 付款")}};
    const Sandbox box(twins);
    CHECK_THAT(box.build({"translate", "--fold"}).errors,
               Has("figures/a.zh.puml:2: warning") && Has("!if $figrender_lang == \"zh\""));
    CHECK(box.files() == twins);
}

TEST_CASE("lint --since and diff tell of a label that changed in one twin only") {
    const Sandbox box(order_twins());
    build_and_commit(box);
    const auto edit = [&](const std::string& path, const char* from, const char* to) {
        box.write(path, replace_all(box.read(path), from, to));
        box.build();
    };
    const std::vector<std::string> diff{"diff", "--out", box.outside() / "report"};
    edit("figures/a.en.puml", "b -> c : order", "b -> c : do not order");
    CHECK(box.figrender({"lint"}).status == 0);
    const RunResult drifted = box.figrender({"lint", "--since", "HEAD"});
    CHECK(drifted.status == 1);
    CHECK_THAT(drifted.errors,
               Has("a.en.puml:4:10: error") && Has("a.zh.puml:3 still says \"排序\""));
    const std::string notice = "its labels changed, but those in zh did not";
    CHECK_THAT(box.build(diff).errors, Has(notice));
    for (const char* file : {"report/index.html", "report/summary.md"})
        CHECK_THAT(read_file(box.outside() / file).value_or(""), Has(notice));

    edit("figures/a.zh.puml", "排序", "不排序");
    CHECK(box.figrender({"lint", "--since", "HEAD"}).status == 0);
    CHECK(box.build(diff).errors.empty());
}

TEST_CASE("an untouched copy does not pass as a translation") {
    const std::string english = uml("a -> b : place the order\nb -> a : send a receipt");
    const Sandbox box(Files{{"figures/a.en.puml", english}, {"figures/a.zh.puml", english}});
    CHECK_THAT(box.figrender({"lint"}).errors,
               Has("a.zh.puml:2:10: warning: most of this zh twin's prose is still in en"));
}

TEST_CASE("corpus: a real site's twins fold from either language") {
    const auto corpus = external_data("corpus/tileops/figures");
    if (!corpus)
        return;
    const Sandbox box;
    copy_into(box, *corpus, "figures");
    build_and_commit(box);
    const Files pictures = pictures_in(box);
    box.build({"translate", "--fold", "--from", GENERATE("en", "zh")});
    CHECK(std::ranges::count_if(box.files("figures"),
                                [](const auto& file) { return file.first.ends_with(".po"); }) >= 8);
    box.build();
    // A twin's elements take the names that the source gives them.
    static const Pattern name(R"( data-(?:qualified-name|entity-.)="[^"]*")");
    const Files folded = pictures_in(box);
    for (const auto& [path, picture] : pictures)
        CHECK((name.replace_in(folded.at(path), [](const Match&) { return ""; }) ==
               name.replace_in(picture, [](const Match&) { return ""; })));
}

TEST_CASE("a twin that another figure is made from stays") {
    Files files{{"figures/a.en.puml", uml("a -> b : pay")},
                {"figures/a.zh.puml", uml("a -> b : 付款")}};
    files["figures/b.zh.puml"] =
        GENERATE(uml("!include a.zh.puml\nb -> c : 发货"),
                 uml("!$name = \"a.zh\" + \".puml\"\n!include $name\nb -> c : 发货"));
    const Sandbox box(files);
    build_and_commit(box);
    const Files pictures = pictures_in(box);
    CHECK_THAT(box.build({"translate", "--fold"}).errors, Has("figures/b.zh.puml is made from it"));
    box.build({"--force"});
    CHECK(pictures_in(box) == pictures);
}

TEST_CASE(
    "a fold that leaves any of its twins behind changes no picture, and a second one finishes") {
    const Files twins{{"figures/a.en.svg", drawn("pay")},
                      {"figures/a.ja.svg", drawn("支払")},
                      {"figures/a.zh.svg", drawn("付款")}};
    const Sandbox box(twins);
    box.write("figrender.toml", "languages = ['en', 'ja', 'zh']");
    build_and_commit(box);
    const Files pictures = pictures_in(box);
    box.build({"translate", "--fold", "--from", "zh"});

    // As if it had been killed before it removed this one, or git did not hold it.
    const std::string left = GENERATE("figures/a.en.svg", "figures/a.ja.svg");
    box.write(left, twins.at(left));
    box.build();
    CHECK(pictures_in(box) == pictures);
    box.build({"translate", "--fold", "--from", "zh"});
    CHECK(list_files(box.root() / "figures") ==
          std::vector<std::string>{"a.en.po", "a.ja.po", "a.zh.svg"});
    box.build();
    CHECK(pictures_in(box) == pictures);
}

TEST_CASE("lint --since needs a revision, and follows twins that were renamed") {
    const Sandbox box({{"figures/a.en.svg", drawn("pay")}, {"figures/a.zh.svg", drawn("付款")}});
    build_and_commit(box);
    CHECK(box.figrender({"lint", "--since", ""}).status == 2);
    box.remove("figures/a.en.svg");
    box.remove("figures/a.zh.svg");
    box.write("figures/shop/b.en.svg", drawn("pay later"));
    box.write("figures/shop/b.zh.svg", drawn("付款"));
    CHECK_THAT(box.figrender({"lint", "--since", "HEAD"}).errors,
               Has("\"pay later\" changed since HEAD"));
}

TEST_CASE("a twin stays if its catalog is that of another figure too") {
    const std::string catalog = "msgid \"pay\"\nmsgstr \"付款\"\n";
    const Sandbox box({{"figures/a.en.svg", drawn("pay")},
                       {"figures/b.en.svg", drawn("ship")},
                       {"figures/b.zh.svg", drawn("发货")}});
    const auto [file, link] =
        GENERATE(table<std::string, std::string>({{"a.zh.po", "b.zh.po"}, {"b.zh.po", "a.zh.po"}}));
    box.write("figures/" + file, catalog);
    box.link("figures/" + link, file);
    CHECK_THAT(box.build({"translate", "--fold"}).errors, Has("may serve other figures too"));
    CHECK(box.read("figures/a.zh.po") == catalog);
}
