#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace figrender::test {
namespace {

const Files spacing_slip{{"figures/call.en.puml", "@startuml\na -> b : use the GPU\n@enduml\n"},
                         {"figures/call.zh.puml", "@startuml\na -> b : 使用GPU\n@enduml\n"}};

} // namespace

TEST_CASE("lint passes warnings unless it is strict, with no Java and without writing") {
    const Sandbox project(spacing_slip);
    const RunResult result = project.figrender(
        {"lint"}, {{"PATH", "/nowhere"}, {"JAVA_HOME", "/nowhere"}, {"PLANTUML_JAR", "/nowhere"}});
    CHECK(result.status == 0);
    CHECK_THAT(result.errors, Has("figures/call.zh.puml:2:12: warning: no space between '用' and "
                                  "'GPU' [cjk-spacing]"));
    CHECK(result.output == "2 sources and 0 pages: 0 errors, 1 warning\n");
    CHECK(project.figrender({"lint", "--strict"}).status == 1);
    CHECK(project.files() == spacing_slip);
}

TEST_CASE("lint fails on an error, and names its rule in JSON") {
    const Sandbox project(spacing_slip);
    project.remove("figures/call.zh.puml");
    const RunResult result = project.figrender({"lint", "--format", "json"});
    CHECK(result.status == 1);
    CHECK_THAT(result.output, Has(R"("rule":"missing-twin")"));
    CHECK_THAT(result.output, Has("add figures/call.zh.puml"));
}

TEST_CASE("lint leaves out the rules that the project ignores, and refuses unknown ones") {
    const Sandbox project(spacing_slip);
    project.write("figrender.toml", "[lint]\nignore = [\"cjk-spacing\"]\n");
    CHECK(project.figrender({"lint", "--strict"}).status == 0);

    project.write("figrender.toml", "[lint]\nignore = [\"cjk-space\"]\n");
    const RunResult result = project.figrender({"lint"});
    CHECK(result.status == 2);
    CHECK_THAT(result.errors, Has("figrender.toml:2:11: error: there is no lint rule 'cjk-space'"));
    CHECK_THAT(result.errors, Has("did you mean 'cjk-spacing'?"));
}

TEST_CASE("after a build, lint knows the pages that only an include draws") {
    const Sandbox project(Files{{"figures/flow.puml", "@startuml\n!include _body.iuml\n@enduml\n"},
                                {"figures/_body.iuml", "a -> b\nnewpage\nb -> a\n"},
                                {"docs/index.md", "![The flow](img/flow.svg)"}});
    CHECK(project.figrender({"lint", "--strict"}).status == 0);
    project.build();
    CHECK_THAT(project.figrender({"lint"}).errors, Has("no page uses docs/img/flow-2.svg"));
}

} // namespace figrender::test
