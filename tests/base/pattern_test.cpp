#include "base/pattern.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"

using namespace figrender;
using namespace figrender::test;

TEST_CASE("a pattern matches across a megabyte") {
    const std::string text = '"' + repeated("ab\\\"", 250'000) + '"';
    CHECK(Pattern(R"re("(?:\\.|[^"\\])*")re").find(text)[0].size() == text.size());
}

TEST_CASE("a search that cannot be finished is an error, and not the lack of a match") {
    const Diagnostic error = error_from([] { Pattern("^(a+)+$").find(repeated("a", 60) + '!'); });
    CHECK_THAT(error.message, Has("cannot make out the text that starts with \"aaa"));
}
