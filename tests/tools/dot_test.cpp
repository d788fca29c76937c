#include "support/catch.hpp"
#include "support/samples.hpp"
#include "tools/dot.hpp"
#include "tools/tool.hpp"

using namespace figrender;
using namespace figrender::test;

TEST_CASE("a script that wraps dot can lay out, but cannot measure with our fonts") {
    const Sandbox box;
    write_script(box.root() / "bin/dot", "echo 'dot - graphviz version 12.2.1 (0)' >&2");
    tools::Dot dot(box.root() / "bin/dot");
    CHECK(dot.version() == "12.2.1");
    CHECK(run(dot.layout_command()).succeeded());
    CHECK_THAT(error_from([&] { dot.measuring_command(); }).hint, Has("wrapper script"));
}

TEST_CASE("a program that is not dot is refused, with what it said") {
    const Sandbox box;
    write_script(box.root() / "dot", "echo 'no such option'");
    CHECK_THAT(error_from([&] { return tools::Dot(box.root() / "dot"); }).message,
               Has("does not answer as Graphviz's dot does: no such option"));
}

TEST_CASE("the dot that lays out diagrams opens no file that a graph names") {
    const Sandbox box(Files{{"a.svg", "<?xml version=\"1.0\"?>\n<svg width=\"9\" height=\"9\"/>"}});
    const std::string graph = "graph { a [image=\"" + (box.root() / "a.svg").string() + "\"] }";
    const tools::Dot dot(tools::choose(tools::graphviz_dot(), {}));
    Command command = dot.layout_command();
    CHECK_THAT(run(command, {.input = graph}).output, Has("</svg>") && !Has("<image"));
    command.directory = box.root();
    command = tools::with_files_of_its_folder(command, dot.version());
    CHECK_THAT(run(command, {.input = graph}).output, Has("<image"));
}
