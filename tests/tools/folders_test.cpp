#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "tools/folders.hpp"

using namespace figrender;
using namespace figrender::test;

TEST_CASE("the versions of a tool come newest first, without those that lack its file") {
    const Sandbox box(Files{{"graphviz/9.0.0/bin/dot", ""},
                            {"graphviz/14.1.2/bin/dot", ""},
                            {"graphviz/15.0.0/README", ""}});
    CHECK(
        tools::versions_in(box.root(), "graphviz", "bin/dot") ==
        std::vector{box.root() / "graphviz/14.1.2/bin/dot", box.root() / "graphviz/9.0.0/bin/dot"});
    CHECK(tools::versions_in(box.root(), "java", "bin/java").empty());
}

TEST_CASE("a file has one identity through any link, until it is replaced") {
    const Sandbox box(Files{{"tool", "old"}});
    box.link("link", "tool");
    const std::string identity = tools::identity_of(box.root() / "tool");
    CHECK(tools::identity_of(box.root() / "link") == identity);
    box.write("tool", "newer");
    CHECK(tools::identity_of(box.root() / "tool") != identity);
}
