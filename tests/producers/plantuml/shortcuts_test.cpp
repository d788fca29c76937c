#include "base/host.hpp"
#include "base/strings.hpp"
#include "producers/plantuml/test_project.hpp"
#include "support/catch.hpp"
#include "tools/java.hpp"

using namespace figrender;
using namespace figrender::test;

TEST_CASE("the bridge's shortcuts give what the JDK gives") {
    const RunResult result = run(tools::java_command(
        tools::find_java(), {"-Dfile.encoding=UTF-8", "-cp", resource_folder() / "bridge.jar",
                             source_folder() / "tests/producers/plantuml/QuickAgainstJdk.java"}));
    INFO(result.errors);
    REQUIRE(result.succeeded());
    // Of the 3,000 pictures, these were not left to the JDK.
    CHECK(parse_integer(result.output).value() > 1000);
}

TEST_CASE("a control character is drawn, though some JDKs will not write it as XML") {
    CHECK_THAT(TestProject().svg(uml("a -> b : x<U+0001>y<U+007F> 😀")), Has("😀"));
}

TEST_CASE("the samples that warm a JVM up are all drawn") {
    const std::string samples = read_file(source_folder() / "src/producers/plantuml" /
                                          GENERATE("warm_up.puml", "warm_up_more.puml"))
                                    .value();
    const auto starts = [](std::string_view line) { return line.starts_with("@start"); };
    CHECK(std::ssize(TestProject().render(samples).value.drawings) ==
          std::ranges::count_if(split(samples, '\n'), starts));
}
