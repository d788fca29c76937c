// tests/corpus, which every clone has.

#include "support/catch.hpp"
#include "support/samples.hpp"

using namespace figrender;
using namespace figrender::test;

TEST_CASE("our corpus builds with no warning, and passes check, verify and lint") {
    const Sandbox box;
    copy_into(box, source_folder() / "tests/corpus", ".");
    CHECK_THAT(box.build().errors, !Has("warning"));
    box.build({"check"});
    box.build({"verify"});
    box.build({"lint", "--strict"});
}

// So each catalog is the golden of its source's messages, with their order, lines and contexts.
TEST_CASE("translate leaves each catalog of our corpus as it is") {
    const Sandbox box;
    copy_into(box, source_folder() / "tests/corpus", ".");
    const Files before = box.files("figures");
    for (const char* language : {"en", "zh"})
        box.build({"translate", "--to", language}, without_tools());
    for (const auto& [path, text] : box.files("figures")) {
        CAPTURE(path);
        REQUIRE(before.contains(path));
        CHECK(text == before.at(path));
    }
}
