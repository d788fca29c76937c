// conda is a stand-in here, which "installs" a script that passes this machine's dot off as the
// version asked for. scripts/test.sh runs `setup` with the real one.

#include "base/strings.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"
#include "tools/tool.hpp"

#include <fmt/format.h>

#include <csignal>

using namespace figrender;
using namespace figrender::test;

namespace {

class Machine {
public:
    Machine() {
        write_script(
            box.outside() / "dot.template",
            fmt::format("[ \"$1\" = -V ] && exec echo 'dot - graphviz version VERSION (0)'\n"
                        "[ \"$1\" = -c ] && exit\nunset GVBINDIR\nexec {} \"$@\"",
                        shell_quote(tools::choose(tools::graphviz_dot()).string())));
        let_conda_end_with("true");
    }

    void let_conda_end_with(const std::string& command) const {
        write_script(box.outside() / "bin/micromamba", R"(
            for word; do
                [ "$previous" = --prefix ] && prefix=$word
                case $word in graphviz==*) version=${word#*==} ;; esac
                previous=$word
            done
            mkdir -p "$prefix/bin"
            sed "s/VERSION/$version/" ../dot.template >"$prefix/bin/dot"
            chmod +x "$prefix/bin/dot"
            )" + command);
    }

    void pin(const std::string& version) const {
        box.write("figrender.toml", "[plantuml]\ngraphviz = '" + version + "'");
    }

    RunResult run(std::vector<std::string> arguments) const {
        return box.figrender(std::move(arguments), environment);
    }

    std::vector<std::string> installed() const {
        std::vector<std::string> files = list_files(tools_folder());
        std::erase_if(files, [](const std::string& file) { return file.ends_with(".sha256"); });
        return files;
    }

    fs::path tools_folder() const { return box.outside() / "data/figrender/tools"; }

    /// Makes the dot in use say that it is `version`.
    void use_dot(const std::string& version) {
        environment["GRAPHVIZ_DOT"] = box.outside() / "dot";
        write_script(
            box.outside() / "dot",
            replace_all(read_file(box.outside() / "dot.template").value(), "VERSION", version));
    }

    std::string record() const { return box.read("figrender.lock/figures/a.puml.toml"); }

    const Sandbox box{Files{{"figures/a.puml", uml("[A] --> [B]")}}};
    Environment environment{
        {"XDG_DATA_HOME", box.outside() / "data"},
        {"PLANTUML_JAR", tools::choose(tools::plantuml_jar())},
        {"GRAPHVIZ_DOT", ""},
        {"PATH", (box.outside() / "bin:").string() + environment_variable("PATH").value_or("")}};
};

} // namespace

TEST_CASE("setup installs a pinned Graphviz beside others, and the pin or the lock chooses") {
    Machine machine;
    machine.pin("98.1.0");
    const RunResult refused = machine.run({});
    CHECK(refused.status == 2);
    CHECK(refused.errors.ends_with("    figrender setup\n"));

    CHECK_THAT(machine.run({"setup"}).output, Has("installing Graphviz 98.1.0"));
    CHECK_THAT(machine.run({"setup"}).output, !Has("installing"));
    machine.pin("99.0.0");
    REQUIRE(machine.run({"setup"}).succeeded());
    CHECK((machine.installed() ==
           std::vector<std::string>{"graphviz/98.1.0/bin/dot", "graphviz/99.0.0/bin/dot"}));

    machine.pin("98.1.0");
    REQUIRE(machine.run({}).succeeded());
    CHECK_THAT(machine.record(), Has("graphviz = \"98.1.0\""));
    machine.box.remove("figrender.toml");
    REQUIRE(machine.run({"--force"}).succeeded());
    CHECK_THAT(machine.record(), Has("graphviz = \"98.1.0\""));

    machine.pin("99.0.0");
    machine.environment["GRAPHVIZ_DOT"] =
        machine.box.outside() / "data/figrender/tools/graphviz/98.1.0/bin/dot";
    CHECK(machine.run({}).errors.ends_with("unset GRAPHVIZ_DOT && figrender setup\n"));
}

TEST_CASE("releases of Graphviz that give the same bytes satisfy one another's pin") {
    Machine machine;
    machine.use_dot("2.42.4");
    machine.pin("2.43.0");
    REQUIRE(machine.run({}).succeeded());
    CHECK(machine.run({"check"}).succeeded());
    machine.pin("2.44.0");
    CHECK_THAT(machine.run({"check"}).errors, Has("pin-changed"));
}

TEST_CASE("an install that fails or is interrupted leaves nothing") {
    const Machine machine;
    machine.pin("99.0.0");
    SECTION("conda fails") {
        machine.let_conda_end_with("echo 'no route to the channel' >&2; exit 1");
        const RunResult result = machine.run({"setup"});
        CHECK(result.status == 2);
        CHECK_THAT(result.errors, Has("no route to the channel"));
    }
    SECTION("what it brings does not run") {
        machine.let_conda_end_with("echo 'exit 127' >\"$prefix/bin/dot\"");
        CHECK(machine.run({"setup"}).status == 2);
    }
    SECTION("the pin is not a version") {
        machine.pin("../../elsewhere");
        CHECK_THAT(machine.run({"setup"}).errors, Has("is not a version"));
    }
    SECTION("Ctrl-C") {
        machine.let_conda_end_with("touch started; sleep 600");
        Process setup(machine.box.command({"setup"}, machine.environment));
        REQUIRE(eventually([&] { return machine.box.has("started"); }));
        ::kill(setup.id(), SIGINT);
        CHECK(finish(setup, {}).status == 2);
    }
    CHECK(machine.installed().empty());
}

TEST_CASE("what a killed setup leaves is not used, and the next one clears it") {
    const Machine machine;
    machine.pin("99.0.0");
    machine.let_conda_end_with("touch \"$prefix/bin/half\" started; sleep 600");
    {
        const Process setup(machine.box.command({"setup"}, machine.environment));
        REQUIRE(eventually([&] { return machine.box.has("started"); }));
    }
    CHECK(machine.run({}).status == 2);
    machine.let_conda_end_with("true");
    CHECK(machine.run({"setup"}).succeeded());
    CHECK(machine.installed() == std::vector<std::string>{"graphviz/99.0.0/bin/dot"});
}

TEST_CASE("setup repairs what it installed") {
    const Machine machine;
    machine.pin("99.0.0");
    machine.let_conda_end_with("mkdir \"$prefix/lib\"; echo whole >\"$prefix/lib/neato.so\"");
    REQUIRE(machine.run({"setup"}).succeeded());
    const fs::path folder = machine.tools_folder() / "graphviz/99.0.0";
    SECTION("a file that few figures need is lost") {
        fs::remove(folder / "lib/neato.so");
    }
    SECTION("it is cut short") {
        write_file(folder / "lib/neato.so", "who");
    }
    SECTION("an earlier release installed it, and now it only tells its version") {
        fs::remove(folder / "contents.sha256");
        CHECK_THAT(machine.run({"setup"}).output, !Has("installing"));
        write_script(folder / "bin/dot", "echo 'dot - graphviz version 99.0.0 (0)'");
    }
    CHECK_THAT(machine.run({"setup"}).output, Has("installing Graphviz 99.0.0"));
    CHECK(read_file(folder / "lib/neato.so") == "whole\n");
    CHECK(machine.run({}).succeeded());
}

TEST_CASE("setup does not call a broken dot of the user's fine") {
    const Machine machine;
    machine.pin("99.0.0");
    write_script(machine.box.outside() / "bin/dot", "echo 'dot - graphviz version 99.0.0 (0)'");
    for (const char* command : {"setup", "doctor"})
        CHECK_THAT(machine.run({command}).errors,
                   Has("cannot lay out a graph") && Has("remove it and run"));
    fs::remove(machine.box.outside() / "bin/dot");
    CHECK(machine.run({"setup"}).succeeded());
}

TEST_CASE("a jar that cannot be had is to be saved where figrender will find it") {
    Machine machine;
    machine.box.write("figrender.toml", "[plantuml]\nversion = '1.2999.1'\nlayout = 'smetana'");
    machine.let_conda_end_with("exit 1");
    machine.environment["FIGRENDER_PLANTUML_RELEASES"] = "file:///nowhere";
    CHECK_THAT(
        machine.run({"setup"}).errors,
        Has("save it as " + (machine.box.outside() / "data/figrender/plantuml.jar").string()));
}

TEST_CASE("init warns of a Graphviz that a teammate cannot set up") {
    Machine machine;
    machine.use_dot("12.1.2");
    CHECK_THAT(machine.run({"init"}).errors,
               Has("cannot get Graphviz 12.1.2") && Has("graphviz = \"12.2.1\""));
}

TEST_CASE("init pins what a build would use, and says what an older script used") {
    const Machine machine;
    machine.box.write("figures/render.sh", "VERSION=1.2026.6\njava -jar plantuml.jar -tsvg *.puml");
    const RunResult result = machine.run({"init"});
    CHECK_THAT(result.output, Has("stop running PlantUML from figures/render.sh"));
    CHECK_THAT(result.errors, Has("version = \"1.2026.6\"") && Has("figrender setup"));
    CHECK_THAT(machine.box.read("figrender.toml"), Has("\ngraphviz = ") && !Has("generator"));
    CHECK(machine.run({}).succeeded());
}

TEST_CASE("a record names only the default fonts that its figure used") {
    const Sandbox box(Files{{"figures/a.svg", drawn("a")}, {"figures/b.svg", drawn("中 ✅")}});
    box.build();
    CHECK_THAT(box.read("figrender.lock/figures/a.svg.toml"),
               Has("font-NotoSans-Regular") && !Has("CJK") && !Has("Emoji"));
    CHECK_THAT(box.read("figrender.lock/figures/b.svg.toml"), Has("CJK") && Has("Emoji"));
}
