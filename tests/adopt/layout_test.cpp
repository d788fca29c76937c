#include "adopt/layout.hpp"
#include "support/catch.hpp"

using namespace figrender;

TEST_CASE("sites in folders named for their languages share one layout, with English first") {
    const std::vector<Site> sites{{.pages = "docs/zh_CN"}, {.pages = "docs/en"}};
    const SiteLayout layout = infer_layout(sites, {}, {});
    CHECK(layout.output == "docs/{lang}/{dir}/img/{name}.svg");
    CHECK(layout.languages == std::vector<std::string>{"en", "zh_CN"});
}
