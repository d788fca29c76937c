#include "base/strings.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"
#include "tools/java.hpp"

using namespace figrender;
using namespace figrender::test;

TEST_CASE("a project font that is cut short is named") {
    const std::string font = font_file("NotoSerif-Regular.ttf");
    const Sandbox box(Files{{"figures/a.svg", drawn("a")},
                            {"fonts/cut.ttf", font.substr(0, font.size() * 95 / 100)}});
    const RunResult result = box.figrender();
    CHECK(result.status == 2);
    CHECK_THAT(result.errors, Has("fonts/cut.ttf: error"));
}

TEST_CASE("a project font's second name may look like a default CJK family's") {
    // Name 1, the family for old programs, becomes a second name, and name 16 the first.
    std::string font = font_file("NotoSerif-Regular.ttf");
    const auto wide = [](std::string_view name) {
        std::string bytes;
        for (const char letter : name)
            bytes += {'\0', letter};
        return bytes;
    };
    font.replace(font.find(wide("Noto Serif")), 20, wide("My CJK SC2"));
    const std::string english_name("\0\3\0\1\4\x09\0", 7);
    font.replace(font.find(english_name + '\6'), 8, english_name + '\x10');
    const Sandbox box(
        Files{{"figrender.toml", "languages = ['ja']"},
              {"fonts/own.ttf", font},
              {"figures/a.ja.svg", replace_all(drawn("a"), "sans-serif", "My CJK SC2")}});
    CHECK(box.build().errors.empty());
}

TEST_CASE("HarfBuzz's variables change no byte") {
    const Sandbox box(Files{{"figures/a.svg", drawn("AVA office")}});
    box.build();
    CHECK(box.figrender({"verify"}, {{"HB_SHAPER_LIST", "fallback"}}).status == 0);
}

TEST_CASE("the cache is only a speed-up") {
    const Sandbox box(Files{{"figures/a.en.puml", uml("a -> b")}});
    Environment environment{{"XDG_CACHE_HOME", box.outside() / "cache"}};
    const auto use_java_that = [&](const std::string& first_does) {
        write_script(box.outside() / "jdk/bin/java",
                     first_does + "\nexec " + shell_quote(tools::find_java().string()) + " \"$@\"");
        environment["JAVA_HOME"] = box.outside() / "jdk";
    };
    SECTION("its archive is cut short") {
        box.build({}, environment);
        box.build({"--force"}, environment);
        for (const std::string& file : list_files(box.outside() / "cache"))
            if (const fs::path path = box.outside() / "cache" / file; file.ends_with(".jsa"))
                StagedFile(path, read_file(path)->substr(0, fs::file_size(path) / 2)).commit();
    }
    SECTION("its disk is full") {
        use_java_that(
            "case $* in *Patcher*/cache/*) echo 'No space left on device'; exit 3 ;; esac");
    }
    SECTION("the JDK cannot make an archive") {
        use_java_that("case $* in *ArchiveClassesAtExit*) exit 1 ;; esac");
    }
    for (int run = 0; run < 2; ++run)
        CHECK(box.figrender({"--force"}, environment).errors.empty());
}

TEST_CASE("a cache folder is kept for as long as it is used") {
    const Sandbox box(Files{{"figures/a.en.puml", uml("a -> b")}});
    const Environment environment{{"XDG_CACHE_HOME", box.outside() / "cache"}};
    box.build({}, environment);
    const fs::path used = fs::directory_iterator(box.outside() / "cache/figrender/jvm")->path();
    const fs::path unused = used.parent_path() / "unused";
    fs::create_directory(unused);
    const auto long_ago = fs::file_time_type::clock::now() - std::chrono::days(40);
    box.build({"--force"}, environment);
    for (const fs::path& folder : {used, unused})
        fs::last_write_time(folder, long_ago);
    box.build({"--force"}, environment);
    CHECK(fs::last_write_time(used) > long_ago);
    CHECK_FALSE(fs::exists(unused));
}

TEST_CASE("a warning in an include is repeated whole while its figure is fresh") {
    const Sandbox box(Files{{"figures/a.en.puml", uml("!include _b.iuml\n甲 -> 乙：丙")},
                            {"figures/_b.iuml", "skinparam ParticipantPadding 9"}});
    const std::string first = box.build().errors;
    CHECK_THAT(first, Has("included from figures/a.en.puml:2") && Has("a.en.puml:3:7: warning"));
    CHECK(box.build().errors == first);
}

TEST_CASE("a page that replaces someone's stock picture says so") {
    const Sandbox box(
        Files{{"figures/a.en.puml", uml("a -> b\nnewpage\na -> b")},
              {"docs/img/a-2.svg", "<svg zoomAndPan=\"magnify\"><?plantuml 1.2026.5?></svg>"}});
    CHECK_THAT(box.build().errors, Has("note: replaced docs/img/a-2.svg"));
}

TEST_CASE("a project that an outer configuration has taken over is named") {
    const Sandbox box(
        Files{{"figrender.toml", ""}, {"figures/.keep", ""}, {"pkg/figures/a.svg", drawn("a")}});
    CHECK_THAT(box.build({"-C", "pkg", "check"}).errors,
               Has("pkg/figures: warning") && Has("project at " + box.root().string()));
    CHECK(box.build({"-C", "figures", "check"}).errors.empty());
}

TEST_CASE("init maps an icon library's versioned address so that it renders") {
    const Sandbox box(Files{
        {"figures/a.puml",
         uml("!define ICONS "
             "https://raw.githubusercontent.com/tupadr3/plantuml-icon-font-sprites/v3.0.0/icons\n"
             "!include ICONS/common.puml\n!include ICONS/devicons/git.puml\nDEV_GIT(g, Repo)")}});
    box.build({"init"});
    box.build();
    CHECK(shows(box.read("docs/img/a.svg"), "Repo"));
}

TEST_CASE("what a generator loads or is given is tracked, or named as untracked") {
    const Sandbox box(
        Files{{"figures/g.sh", ". figures/_helper.sh\ncat figures/_a.svg"},
              {"figures/_helper.sh", ". figures/lib/_deep.sh"},
              {"figures/lib/_deep.sh", ""},
              {"figures/_other.sh", ""},
              {"figures/_a.svg", drawn("a")},
              {"data/rows.csv", ""},
              {"more/__pycache__/m.pyc", ""},
              {"more/m.py", ""},
              {"../tools/g.sh", ""},
              {"figrender.toml", "[[generator]]\nname = 'g'\ninputs = ['more']\n"
                                 "command = ['sh', 'figures/g.sh', 'data', '../tools/g.sh']"}});
    box.link("more/shared", "../../tools");
    CHECK_THAT(box.build().errors,
               Has("\"../tools/g.sh\" is outside") && Has("\"more/shared\" is outside"));
    for (const char* input : {"figures/_helper.sh", "figures/lib/_deep.sh", "data/new.csv"}) {
        INFO(input);
        box.write(input, (box.has(input) ? box.read(input) : "") + "\n# edited");
        CHECK(box.figrender({"check"}).status == 1);
        box.build();
    }
    box.write("figures/_other.sh", "# edited");
    box.remove("more/__pycache__");
    CHECK(box.figrender({"check"}).status == 0);
}
