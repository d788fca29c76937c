#include "cli/catalogs.hpp"
#include "support/catch.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

Files spec_with_styles() {
    return {{"figures/gpu/a.fig.yaml", "include: [../_styles.yaml]\nmarkup: true\nlayers: [{rows: "
                                       "[[a]]}]\nboxes: {a: {style: hot}}"},
            {"figures/_styles.yaml",
             "styles:\n  hot: {fill: '#FF0000', legend: {en: Hot, zh: 热}}\n"
             "  cold: {legend: {en: Cold}}"}};
}

} // namespace

TEST_CASE("included styles are inputs, and only those in use are in the legend") {
    const Sandbox box(spec_with_styles());
    CHECK(box.build().errors.empty());
    CHECK(shows(box.read("docs/gpu/img/a.zh.svg"), "热"));
    CHECK_FALSE(shows(box.read("docs/gpu/img/a.svg"), "Cold"));
    CHECK(box.figrender({"lint"}).status == 0);
    box.write("figures/_styles.yaml", "styles: {hot: {fill: '#EE0000'}}");
    CHECK_THAT(box.figrender({"check"}).errors, Has("figures/_styles.yaml"));
}

TEST_CASE("a mistake in an include has its place") {
    const auto [styles, expected] = GENERATE(table<std::string, std::string>({
        {"styles: {hot: {fill: reed}}", "figures/_styles.yaml:1:22: error: 'reed' is not a colour"},
        {"styles: [", "figures/_styles.yaml:"},
        {"include: [_none.yaml]",
         "figures/_styles.yaml:1:11: error: there is no file figures/_none.yaml"},
        {"include: [gpu/a.fig.yaml]",
         "figures/_styles.yaml:1:11: error: the includes go round in a circle"},
        {"include: [../../outside.yaml]", "figures/_styles.yaml:1:11: error: cannot include"},
    }));
    const Sandbox box(spec_with_styles());
    box.write("figures/_styles.yaml", styles);
    const RunResult result = box.figrender();
    CHECK(result.status == 1);
    CHECK_THAT(result.errors, Has(expected));
}

TEST_CASE("a spec's catalog translates its included legend, and answers for its own markup") {
    const Sandbox box(spec_with_styles());
    box.write("figrender.toml", "languages = ['en', 'zh', 'ja']");
    box.build({"translate", "--to", "ja"});
    fill_in(box, "figures/gpu/a.ja.po", "Hot", "熱い");
    box.build();
    CHECK(shows(box.read("docs/gpu/img/a.ja.svg"), "熱い"));
    box.write("figures/gpu/a.ja.po", entry("Hot", "**熱い"));
    CHECK_THAT(box.figrender().errors, Has("a.ja.po:2: error: the ** in"));
}
