#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

/// The `sh` blocks of a page as one script. A command whose comment says so must exit with 1.
std::string commands_in(const std::string& page, const std::string& failure_comment) {
    static const Pattern block("(?s)```sh\n(.*?)```");
    const std::string text = read_file(source_folder() / page).value();
    std::string script;
    for (const Match& match : block.find_all(text))
        script += replace_all(match[1], failure_comment, "&& exit 9 || [ $? = 1 ]");
    return script;
}

} // namespace

TEST_CASE("the tutorial's commands work, and are the same in both languages") {
    const std::string script = commands_in("docs/tutorial.md", "# fails");
    CHECK(script == commands_in("docs/tutorial.zh.md", "# 会失败"));

    const Sandbox box;
    Command command = box.command({}, {{"PATH", executable_path().parent_path().string() + ':' +
                                                    environment_variable("PATH").value()},
                                       {"GIT_AUTHOR_NAME", "test"},
                                       {"GIT_COMMITTER_NAME", "test"},
                                       {"EMAIL", "test@example.org"}});
    command.arguments = {"sh", "-ec", script};
    const RunResult result = run(command);
    INFO(result.output << result.errors);
    REQUIRE(result.succeeded());
    CHECK(shows(box.read("shop-docs-ci/docs/img/order.svg"), "send a receipt"));
    CHECK(shows(box.read("shop-docs-ci/docs/img/order.zh.svg"), "发送收据"));
}
