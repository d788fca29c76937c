#include "base/hash.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "cli/options.hpp"
#include "pipeline/render.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"
#include "tools/java.hpp"
#include "tools/tool.hpp"

#include <set>

using namespace figrender;
using namespace figrender::test;

namespace {

/// What `cmake --install` gives, in a folder beside a project.
class Installation {
public:
    Installation(const Sandbox& box, const std::string& name)
        : box_(box), prefix_(box.outside() / name) {
        REQUIRE(figrender::run({{"cmake", "--install", executable_path().parent_path(), "--prefix",
                                 box.outside() / "first"}})
                    .succeeded());
        fs::rename(box.outside() / "first", prefix_);
    }

    const fs::path& prefix() const { return prefix_; }

    void link(const std::string& path, const fs::path& target) const {
        fs::create_directories((prefix_ / path).parent_path());
        fs::create_symlink(target, prefix_ / path);
    }

    /// As pip does, which gives every file a new time. The old place is removed.
    void copy_to(const std::string& name) {
        fs::copy(prefix_, box_.outside() / name, fs::copy_options::recursive);
        fs::remove_all(std::exchange(prefix_, box_.outside() / name));
    }

    RunResult run(std::vector<std::string> arguments, Environment environment = {}) const {
        environment["XDG_CACHE_HOME"] = box_.outside() / "cache";
        Command command = box_.command(std::move(arguments), environment);
        command.arguments.front() = prefix_ / "bin/figrender";
        return figrender::run(command);
    }

private:
    const Sandbox& box_;
    fs::path prefix_;
};

std::string text_of(const std::string& file) {
    return read_file(source_folder() / file).value();
}

} // namespace

TEST_CASE("an installed tree works after it is moved") {
    const Sandbox box(Files{{"figures/a.zh.puml", uml("[仓库] --> [B] : ✅")}});
    box.build();
    const Installation installed(box, "moved 到 here");
    const fs::path& prefix = installed.prefix();
    for (const std::string& path : list_files(prefix))
        CHECK_FALSE(fs::is_symlink(prefix / path));
    for (const char* path : {"figrender/fonts/LICENSE.txt", "figrender/figure.schema.json",
                             "man/man1/figrender.1", "bash-completion/completions/figrender"})
        CHECK(fs::exists(prefix / "share" / path));

    CHECK(installed.run({"verify"}).status == 0);
    CHECK(installed.run({"export", "--to", "png", "--out", box.outside() / "png"}).status == 0);
    CHECK(is_executable(prefix / "share/figrender/get-plantuml.sh"));
}

TEST_CASE("a package uses the tools that came with it, whatever PATH and JAVA_HOME say") {
    const Sandbox box(Files{{"figures/a.puml", uml("[A] --> [B]")}});
    const Installation installed(box, "package");
    const fs::path jar = tools::choose(tools::plantuml_jar());
    const fs::path dot = tools::choose(tools::graphviz_dot());
    SECTION("the tarball") {
        installed.link("share/figrender/tools/java/1/bin/java", tools::find_java());
        installed.link("share/figrender/tools/plantuml/1/plantuml.jar", jar);
        installed.link("share/figrender/tools/graphviz/1/bin/dot", dot);
    }
    SECTION("a conda environment that is not active") {
        fs::create_directory(installed.prefix() / "conda-meta");
        installed.link("bin/java", tools::find_java());
        installed.link("lib/plantuml.jar", jar);
        installed.link("bin/dot", dot);
    }
    const RunResult result = installed.run({}, {{"PATH", "/nowhere"},
                                                {"HOME", "/nowhere"},
                                                {"JAVA_HOME", "/nowhere"},
                                                {"XDG_DATA_HOME", ""},
                                                {"PLANTUML_JAR", ""},
                                                {"GRAPHVIZ_DOT", ""}});
    INFO(result.errors);
    CHECK(result.succeeded());
}

TEST_CASE("a package's first run uses the classes and the archive that came with it") {
    const Sandbox box(Files{{"figures/a.puml", uml("A -> B")}});
    box.build();
    Installation installed(box, "package");
    const fs::path log = box.outside() / "classes";
    const fs::path jar = "share/figrender/tools/plantuml/1/plantuml.jar";
    fs::create_directories((installed.prefix() / jar).parent_path());
    fs::copy_file(tools::choose(tools::plantuml_jar()), installed.prefix() / jar);
    write_script(installed.prefix() / "share/figrender/tools/java/1/bin/java",
                 "_JAVA_OPTIONS=-Xlog:class+load:file=" + log.string() + " exec " +
                     shell_quote(tools::find_java().string()) + " \"$@\"");
    REQUIRE(
        run({{source_folder() / "packaging/prepare-plantuml.sh", installed.prefix()}}).succeeded());
    installed.copy_to("unpacked 到 here");
    const Files unpacked = box.files(installed.prefix() / "share/figrender/tools");
    const auto verifies_from_package = [&] {
        REQUIRE(installed.run({"verify"}, {{"PLANTUML_JAR", ""}}).status == 0);
        return !fs::exists(box.outside() / "cache/figrender/jvm");
    };

    CHECK(verifies_from_package());
    CHECK(contains(read_file(log).value(), "plantuml.BlockUml source: shared objects file"));
    CHECK(contains(read_file(log).value(), "figrender.PlainXml source: shared objects file"));
    CHECK((box.files(installed.prefix() / "share/figrender/tools") == unpacked));

    // With other classes or another jar, the package's are no longer to be trusted.
    for (const fs::path& file : {jar.parent_path() / "prepared/hooks.jar", jar}) {
        const std::string bytes = read_file(installed.prefix() / file).value();
        write_file(installed.prefix() / file, "prefix" + bytes);
        CHECK_FALSE(verifies_from_package());
        write_file(installed.prefix() / file, bytes);
        fs::remove_all(box.outside() / "cache");
    }
}

TEST_CASE("on a machine with no conda, setup uses the package's micromamba") {
    const Sandbox box(
        Files{{"figrender.toml", "[plantuml]\nversion = '1.2999.1'\ngraphviz = '99.0.0'"}});
    const Installation installed(box, "package");
    write_script(installed.prefix() / "libexec/figrender/micromamba",
                 "echo \"asked for $*\"; exit 1");
    fs::create_directory(box.outside() / "bin");
    for (const char* tool : {"java", "mkdir", "mktemp", "rm", "tail"})
        fs::create_symlink(find_on_path(tool).value(), box.outside() / "bin" / tool);
    const RunResult result = installed.run({"setup"}, {{"PATH", box.outside() / "bin"},
                                                       {"MAMBA_EXE", ""},
                                                       {"CONDA_EXE", ""},
                                                       {"XDG_DATA_HOME", box.outside() / "data"}});
    CHECK_THAT(result.errors, Has("--no-deps plantuml=1.2999.1") && Has("graphviz==99.0.0"));
}

TEST_CASE("in a folder that Java cannot use, figrender says so") {
    const Sandbox box(Files{{"figures/a.puml", uml("A -> B")}});
    const Installation installed(box, GENERATE("a:b", "wow!"));
    for (const char* command : {"build", "doctor", "setup"}) {
        const RunResult result =
            installed.run({command}, {{"PATH", tools::find_java().parent_path()}});
        CHECK(result.status == 2);
        CHECK_THAT(result.errors, Has("rename or move that folder"));
        CHECK_THAT(result.output, !Has("installing PlantUML"));
    }
}

TEST_CASE("each render revision came with a version of its own, and the docs name this one") {
    static const Pattern row(R"((?m)^\| (\d+\.\d+\.\d+) \| (\d+) \|)");
    const std::string upgrades = text_of("docs/upgrading.md");
    // Released rows do not change.
    CHECK_THAT(upgrades, Has("| 0.1.0 | 3 |") && Has("| 0.2.0 | 4 |"));
    std::string version = "0";
    std::string revision;
    for (const Match& match : row.find_all(upgrades)) {
        CHECK(is_older(version, match[1]));
        version = match[1];
        revision = match[2];
    }
    INFO("a new revision needs a new version, and a row under 'Upgrade figrender'");
    CHECK(revision == std::to_string(render_revision));
    CHECK_FALSE(is_older(figrender_version(), version));

    static const Pattern named(R"((?:figrender@v|figrender-|rev: v)(\d+\.\d+\.\d+))");
    for (const std::string& file : list_files(source_folder() / "docs")) {
        const std::string text = file.ends_with(".png") ? "" : text_of("docs/" + file);
        INFO(file);
        for (const Match& match : named.find_all(text))
            CHECK(match[1] == figrender_version());
    }
}

TEST_CASE("figrender-check needs no library, and says what check says") {
    if (!fs::exists(executable_path().parent_path() / "figrender-check")) {
        std::puts("SKIPPED: this build has no static program");
        return;
    }
    const Sandbox box(Files{{"figures/a.svg", drawn("a")}, {"figures/b.svg", drawn("b")}});
    box.build();
    const fs::path alone = box.outside() / "figrender-check";
    fs::copy_file(executable_path().parent_path() / "figrender-check", alone);
    CHECK_FALSE(contains(run({{"ldd", alone}}).output, ".so"));
    // CI downloads it for every run. With ICU's data it would be over 30 MB.
    CHECK(fs::file_size(alone) < 8'000'000);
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
        const std::string text = replace_all(replace_all(text_of(file), "\\-", "-"), "-l ", "--");
        for (const std::string& option : options) {
            INFO(file << " lacks " << option);
            CHECK(contains(text, option));
        }
    }
}

TEST_CASE(
    "with no conda, the jar comes from PlantUML's release, and its hash is checked or shown") {
    const Sandbox box(Files{
        {"site/v1.0/plantuml-1.0.jar", read_file(tools::choose(tools::plantuml_jar())).value()},
        {"site/v1.2026.5/plantuml-1.2026.5.jar", "PK net/sourceforge/plantuml/Run.class"},
        {"site/v2.0/plantuml-2.0.jar", "<html>Sign in</html>"}});
    fs::create_directory(box.root() / "bin");
    for (const char* tool : {"curl", "mkdir", "mktemp", "rm", "mv", "head", "grep", "sha256sum"})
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

    CHECK_THAT(get("1.0").output,
               Has("SHA-256 is " + sha256(box.read("site/v1.0/plantuml-1.0.jar"))));
    CHECK_THAT(get("1.2026.5").errors, Has("Refused a jar that is not PlantUML 1.2026.5"));
    for (const char* unusable : {"2.0", "3.0"})
        CHECK_THAT(get(unusable).errors, Has("Could not get PlantUML"));
    CHECK((box.files(".local/share/figrender") ==
           Files{{"plantuml.jar", box.read("site/v1.0/plantuml-1.0.jar")}}));
    CHECK_THAT(box.figrender({"doctor"},
                             {{"HOME", box.root()}, {"PLANTUML_JAR", ""}, {"XDG_DATA_HOME", ""}})
                   .output,
               Has((box.root() / ".local/share").string()));
}
