#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "tools/java.hpp"
#include "tools/tool.hpp"

using namespace figrender;
using namespace figrender::test;

TEST_CASE("a Graphviz that setup cannot get has a nearest one that it can") {
    const auto instead_of = [](const char* version) {
        return tools::installable_instead_of(tools::graphviz_dot(), version).value_or("none");
    };
    CHECK(instead_of("2.44.1") == "2.42.3");
    CHECK(instead_of("12.1.2") == "12.2.1");
    CHECK(instead_of("14.0.0") == "14.0.4");
    for (const char* version : {"2.43.0", "12.2.1", "99.0.0"})
        CHECK(instead_of(version) == "none");
    CHECK_FALSE(tools::installable_instead_of(tools::plantuml_jar(), "1.2026.6"));
}

TEST_CASE("a path that Java would misread is refused, and a link's own name does not matter") {
    const Sandbox box(Files{{"a:b/x.jar", ""}, {"wow!/x.jar", ""}, {"w!w/x.jar", ""}});
    box.link("l:nk", "w!w");
    CHECK_THAT(error_from([&] { tools::class_path({box.root() / "a:b/x.jar"}); }).message,
               Has("has a ':'"));
    CHECK_THAT(error_from([&] { tools::java_command(box.root() / "wow!/java", {}); }).message,
               Has("ends in '!'"));
    CHECK(tools::class_path({box.root() / "l:nk/x.jar"}) == box.root() / "w!w/x.jar");
}
