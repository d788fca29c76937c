#include "base/strings.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"
#include "tools/tool.hpp"

#include <set>

using namespace figrender;
using namespace figrender::test;

TEST_CASE("an installed tree works after it is moved") {
    const Sandbox box(Files{{"figures/a.zh.puml", uml("[仓库] --> [B] : ✅")}});
    box.build();
    REQUIRE(run({{"cmake", "--install", executable_path().parent_path(), "--prefix",
                  box.outside() / "first"}})
                .succeeded());
    const fs::path prefix = box.outside() / "moved 到 here";
    fs::rename(box.outside() / "first", prefix);
    for (const std::string& path : list_files(prefix))
        CHECK_FALSE(fs::is_symlink(prefix / path));
    for (const char* path : {"figrender/fonts/LICENSE.txt", "figrender/figure.schema.json",
                             "man/man1/figrender.1", "bash-completion/completions/figrender"})
        CHECK(fs::exists(prefix / "share" / path));

    const auto installed = [&](std::vector<std::string> arguments, Environment environment) {
        environment["XDG_CACHE_HOME"] = box.outside() / "cache";
        Command command = box.command(std::move(arguments), environment);
        command.arguments.front() = prefix / "bin/figrender";
        return run(command);
    };
    CHECK(installed({"verify"}, {}).status == 0);
    CHECK(installed({"export", "--to", "png", "--out", box.outside() / "png"}, {}).status == 0);
    CHECK(is_executable(prefix / "share/figrender/get-plantuml.sh"));
}

TEST_CASE("figrender-check needs no library, and says what check says") {
    const Sandbox box(Files{{"figures/a.svg", drawn("a")}, {"figures/b.svg", drawn("b")}});
    box.build();
    const fs::path alone = box.outside() / "figrender-check";
    fs::copy_file(executable_path().parent_path() / "figrender-check", alone);
    CHECK_FALSE(contains(run({{"ldd", alone}}).output, ".so"));
    CHECK(run({{alone}, box.root(), Environment{}}).status == 0);

    box.write("figures/É.svg", drawn("1"));
    box.write("figures/é.svg", drawn("2"));
    box.remove("figures/b.svg");
    const RunResult result = run({{alone, "--format", "json"}, box.root(), Environment{}});
    CHECK(result.status == 1);
    CHECK(result.output == box.figrender({"--format", "json", "check"}).output);
    CHECK(run({{alone, "build"}, box.root()}).status == 2);
}

TEST_CASE("the manual, the man page and the completions know every option") {
    const Sandbox box;
    std::set<std::string> options;
    for (const char* command :
         {"--", "check", "verify", "watch", "lint", "translate", "diff", "export"}) {
        const std::string help =
            box.build(command[0] == '-' ? std::vector<std::string>{"--help"}
                                        : std::vector<std::string>{command, "--help"})
                .output;
        for (const std::string_view word : words(help, " ,\n"))
            if (word.starts_with("--"))
                options.emplace(word);
    }
    REQUIRE(options.size() > 12);
    for (const char* file :
         {"docs/commands.md", "src/cli/share/figrender.1", "src/cli/share/figrender.bash",
          "src/cli/share/figrender.zsh", "src/cli/share/figrender.fish"}) {
        const std::string text = replace_all(
            replace_all(read_file(source_folder() / file).value(), "\\-", "-"), "-l ", "--");
        for (const std::string& option : options) {
            INFO(file << " lacks " << option);
            CHECK(contains(text, option));
        }
    }
}

TEST_CASE("with no conda, the jar comes from PlantUML's release") {
    const Sandbox box(Files{
        {"site/v1.0/plantuml-1.0.jar", read_file(tools::choose(tools::plantuml_jar())).value()},
        {"site/v2.0/plantuml-2.0.jar", "<html>Sign in</html>"}});
    fs::create_directory(box.root() / "bin");
    for (const char* tool : {"curl", "mkdir", "mktemp", "rm", "mv", "head", "grep"})
        fs::create_symlink(find_on_path(tool).value(), box.root() / "bin" / tool);
    Process site(
        {{"python3", "-u", "-m", "http.server", "--bind", "127.0.0.1", "0"}, box.root() / "site"});
    while (!contains(site.output(), ")"))
        REQUIRE(site.wait(deadline_in(std::chrono::minutes(1))) == Process::Event::output);
    const Environment environment{
        {"PATH", box.root() / "bin"},
        {"HOME", box.root()},
        {"FIGRENDER_PLANTUML_RELEASES", std::string(trim(words(site.output(), "()").at(1), "/"))}};
    const auto get = [&](const char* version) {
        return run({{source_folder() / "scripts/get-plantuml.sh", version}, {}, environment});
    };

    CHECK(get("1.0").succeeded());
    for (const char* unusable : {"2.0", "3.0"})
        CHECK_THAT(get(unusable).errors, Has("Could not get PlantUML"));
    CHECK((box.files(".local/share/figrender") ==
           Files{{"plantuml.jar", box.read("site/v1.0/plantuml-1.0.jar")}}));
    CHECK_THAT(box.figrender({"doctor"},
                             {{"HOME", box.root()}, {"PLANTUML_JAR", ""}, {"XDG_DATA_HOME", ""}})
                   .output,
               Has((box.root() / ".local/share").string()));
}
