#include "base/hash.hpp"
#include "base/strings.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"
#include "tools/java.hpp"
#include "tools/tool.hpp"

#include <sys/stat.h>

#include <random>

using namespace figrender;
using namespace figrender::test;

namespace {

const Files small_site{{"figures/a.en.puml", uml("!include _outer.puml\nA --> B : a")},
                       {"figures/_outer.puml", "!include ../common/inner.iuml\n"},
                       {"common/inner.iuml", "class A\n"},
                       {"figures/b.zh.puml", uml("skinparam ParticipantPadding 9\nA -> B : 乙")},
                       {"figures/c.svg", drawn("c")}};

/// Changes whenever a file is written, even with the same bytes.
std::map<std::string, std::string> identities_in(const Sandbox& box) {
    std::map<std::string, std::string> identities;
    for (const std::string& path : list_files(box.root())) {
        struct stat status {};
        ::stat((box.root() / path).c_str(), &status);
        identities[path] =
            std::to_string(status.st_ino) + ' ' +
            std::to_string(fs::last_write_time(box.root() / path).time_since_epoch().count());
    }
    return identities;
}

} // namespace

TEST_CASE("check, with no Java, finds every way of being stale") {
    const Sandbox original(small_site);
    original.write("fonts/own.ttf", font_file("NotoSansMath-Regular.ttf"));
    original.build();
    const Files built = original.files();
    using Change = std::function<void(const Sandbox&)>;
    const auto write = [](const std::string& path, const std::string& bytes) -> Change {
        return [=](const Sandbox& box) { box.write(path, bytes); };
    };
    const auto remove = [](const std::string& path) -> Change {
        return [=](const Sandbox& box) { box.remove(path); };
    };
    const Change sly_edit = [](const Sandbox& box) {
        const auto time = fs::last_write_time(box.root() / "common/inner.iuml");
        box.write("common/inner.iuml", "class Z\n");
        fs::last_write_time(box.root() / "common/inner.iuml", time);
    };
    const Change failed_build = [](const Sandbox& box) {
        REQUIRE(box.figrender({"--force"}, with_fake_dot(box, "exit 3")).status == 1);
    };

    for (const auto& [change, lines, says] :
         std::vector<std::tuple<Change, std::size_t, std::string>>{
             {write("figures/c.svg", drawn("new")), 1,
              "figures/c.svg: error: stale: the source changed; run `figrender build "
              "figures/c.svg`"},
             {sly_edit, 1, "figures/a.en.puml: error: stale: common/inner.iuml changed"},
             {write("figures/plantuml.skin", ""), 2, "figures/plantuml.skin appeared"},
             {write("fonts/deep/new.OTF", ""), 3, "a project font was added"},
             {write("fonts/own.ttf", "other"), 3, "fonts/own.ttf changed"},
             {write("docs/img/c.svg", built.at("docs/img/c.svg") + ' '), 1,
              "docs/img/c.svg was edited"},
             {write("docs/img/c.svg", "<svg/>"), 1, "figures/c.svg --overwrite`"},
             {remove("docs/img/b.zh.svg"), 1, "docs/img/b.zh.svg is missing"},
             {write("figures/new.puml", uml("A -> B")), 1, "it has not been built"},
             {remove("figures/c.svg"), 1,
              "docs/img/c.svg: error: figures/c.svg no longer makes this output; run `figrender "
              "build --prune`"},
             {write("figrender.toml", "text = 'system'"), 3, "the setting `text` changed"},
             {write("figrender.toml", "output = 'site/{name}{_lang}.svg'"), 6,
              "the setting `output` changed"},
             {write("figrender.toml", "[plantuml]\nversion = '1.2099.1'"), 2,
              "the pin is 1.2099.1"},
             {write("figrender.toml", "[plantuml]\ngraphviz = '99'"), 1, "the pin is 99"},
             {failed_build, 1, "its last build failed"}}) {
        INFO(says);
        const Sandbox box(built);
        change(box);
        const auto before = identities_in(box);
        const RunResult result = box.figrender({"check"}, without_tools());
        CHECK(result.status == 1);
        CHECK_THAT(result.errors, Has(says));
        CHECK(words(result.errors, "\n").size() == lines);
        CHECK(identities_in(box) == before);
    }

    // Another place, new modification times and CRLF change nothing.
    const Sandbox moved({}, "移动 here");
    for (const auto& [path, bytes] : built)
        moved.write(path, path.ends_with(".ttf") ? bytes : replace_all(bytes, "\n", "\r\n"));
    CHECK(moved.figrender({"check"}, without_tools()).status == 0);
    const auto before = identities_in(moved);
    moved.build({"verify"});
    moved.build({"--force"});
    CHECK(identities_in(moved) == before);
}

TEST_CASE("a build does only what is needed, and repeats the warnings of fresh figures") {
    const Sandbox box(small_site);
    const std::string warnings = box.build().errors;
    CHECK_THAT(warnings, Has("figures/b.zh.puml:2: warning"));
    const auto before = identities_in(box);
    const RunResult second = box.build({}, without_tools());
    CHECK(second.errors == warnings);
    CHECK(identities_in(box) == before);

    box.write("common/inner.iuml", "class Z\n");
    CHECK(box.build().output == "wrote docs/img/a.svg\n3 sources: 1 rendered, 2 fresh\n");
    box.write("common/inner.iuml", "' a comment\nclass Z\n");
    CHECK(box.build().output == "3 sources: 1 rendered, 2 fresh\n");
}

TEST_CASE("a source saved during its render is not recorded as fresh") {
    const Sandbox box(small_site);
    const fs::path source = box.root() / "figures/a.en.puml";
    write_script(box.outside() / "dot",
                 "echo \"' saved\" >> " + shell_quote(source.string()) + "\nexec " +
                     shell_quote(tools::choose(tools::graphviz_dot()).string()) + " \"$@\"");
    box.build({}, {{"GRAPHVIZ_DOT", box.outside() / "dot"}});
    CHECK_THAT(box.figrender({"check"}).errors, Has("the source changed"));
}

TEST_CASE("verify catches an output edited together with its hash, and touches nothing") {
    const Sandbox box(small_site);
    box.build();
    const std::string record = "figrender.lock/figures/a.en.puml.toml";
    const std::string honest = box.read("docs/img/a.svg");
    replace_in(box, "docs/img/a.svg", ">a</text>", ">x</text>");
    replace_in(box, record, sha256(honest), sha256(box.read("docs/img/a.svg")));
    REQUIRE(box.figrender({"check"}).status == 0);

    const auto before = identities_in(box);
    const RunResult result = box.figrender({"verify"});
    CHECK(result.status == 1);
    const std::size_t offset = honest.find(">a</text>") + 1;
    CHECK_THAT(result.errors, Has(to_string(locate("docs/img/a.svg", honest, offset))) &&
                                  Has(">x</text>") && Has(">a</text>"));
    CHECK(identities_in(box) == before);

    CHECK(box.figrender({"verify", "--shard", "1/2"}).output == "2 sources: 1 not reproduced\n");
    CHECK(box.figrender({"verify", "--shard", "2/2"}).output == "1 source: all reproduced\n");

    replace_in(box, record, "harfbuzz = \"", "harfbuzz = \"0.");
    CHECK(box.figrender({"check"}).status == 0);
    const RunResult other_toolchain = box.figrender({"verify"});
    CHECK(other_toolchain.status == 2);
    CHECK_THAT(other_toolchain.errors, Has("harfbuzz went from 0."));
}

TEST_CASE("branches that touch different figures merge, and a conflict costs one rebuild") {
    const Sandbox box(Files{{"figures/a.svg", drawn("a")}, {"figures/b.svg", drawn("b")}});
    const auto commit = [&](const Files& files) {
        for (const auto& [path, bytes] : files)
            box.write(path, bytes);
        box.build();
        box.git({"add", "-A"});
        box.git({"commit", "-m", "x"});
    };
    box.git({"init"});
    commit({});
    box.git({"branch", "other"});
    box.git({"branch", "rival"});
    commit({{"figures/a.svg", drawn("ours")}, {"figures/c.svg", drawn("c")}});
    box.git({"checkout", "other"});
    commit({{"figures/b.svg", drawn("theirs")}, {"figures/d.svg", drawn("d")}});
    box.git({"merge", "--no-edit", "main"});
    CHECK(box.figrender({"check"}).status == 0);

    box.git({"checkout", "rival"});
    commit({{"figures/a.svg", replace_all(drawn("rival"), "400", "300")}});
    CHECK_THROWS(box.git({"merge", "other"}));
    REQUIRE_THAT(box.read("figrender.lock/figures/a.svg.toml") + box.read("docs/img/a.svg"),
                 Has("<<<<<<<"));
    box.write("figures/a.svg", drawn("settled"));
    const RunResult mended = box.build();
    CHECK(mended.output == "wrote docs/img/a.svg\n4 sources: 1 rendered, 3 fresh\n");
    CHECK_THAT(mended.errors, Has("note: replaced docs/img/a.svg"));
    CHECK(box.figrender({"check"}).status == 0);

    replace_in(box, "figrender.lock/figures/d.svg.toml", "format = 1", "format = 2");
    for (const char* command : {"check", "build"}) {
        const RunResult refused = box.figrender({command});
        CHECK(refused.status == 2);
        CHECK_THAT(refused.errors, Has("d.svg.toml") && Has("upgrade figrender"));
    }
}

TEST_CASE("no record can make --prune delete what figrender did not write") {
    const Sandbox box(
        Files{{"figures/gone.svg", drawn("gone")}, {"figures/kept.svg", drawn("kept")}});
    box.build();
    const std::string output = box.read("docs/img/gone.svg");
    const Files precious{
        {"README.md", output},         {"docs/hand.svg", drawn("hand")},
        {"../outside.svg", output},    {"door/linked.svg", output},
        {"figures/_copy.svg", output}, {"docs/img/kept.svg", box.read("docs/img/kept.svg")}};
    fs::create_directory_symlink(box.outside(), box.root() / "door");
    std::string forged = "[outputs]\n";
    for (const auto& [path, bytes] : precious) {
        box.write(path, bytes);
        forged += quote_string(path) + " = " + quote_string(sha256(bytes)) + '\n';
    }
    replace_in(box, "figrender.lock/figures/gone.svg.toml", "[outputs]\n", forged);
    box.remove("figures/gone.svg");

    CHECK(box.build({"--prune"}).output == "removed docs/img/gone.svg\n1 source: 1 fresh\n");
    for (const auto& [path, bytes] : precious)
        CHECK(box.read(path) == bytes);
    CHECK(box.figrender({"check"}).status == 0);
}

TEST_CASE("orphans are kept until pruned, and then only if unedited") {
    const Sandbox box(
        Files{{"figures/a.en.puml", uml("A -> B\nnewpage\nA -> B : 2\nnewpage\nA -> B : 3")}});
    box.build();
    box.write("docs/img/a-3.svg", box.read("docs/img/a-3.svg") + "<!-- mine -->");
    box.write("figures/a.en.puml", uml("A -> B"));
    CHECK_THAT(box.build().errors, Has("docs/img/a-2.svg: warning"));
    CHECK(box.figrender({"check"}).status == 1);
    CHECK(box.figrender({"--prune"}).status == 1);
    CHECK_FALSE(box.has("docs/img/a-2.svg"));
    CHECK(box.has("docs/img/a-3.svg"));
    box.remove("docs/img/a-3.svg");
    CHECK(box.figrender({"check"}).status == 0);

    box.write("figrender.toml", "output = 'new/{name}{.lang}.svg'");
    box.write("figures/a.en.puml", uml("broken line"));
    CHECK(box.figrender({"--prune"}).status == 1);
    CHECK(box.has("docs/img/a.svg"));
}

TEST_CASE("a hand-made file survives, and what render.sh left is replaced") {
    const Sandbox box(Files{{"figures/a.en.puml", uml("A -> B")},
                            {"figures/b.svg", drawn("b")},
                            {"docs/img/b.svg", drawn("by hand")}});
    const RunResult stock = run({{tools::find_java(), "-jar", tools::choose(tools::plantuml_jar()),
                                  "-tsvg", "-nometadata", "-pipe"}},
                                {uml("A -> B")});
    box.write("docs/img/a.svg", stock.output);

    const RunResult result = box.figrender({"--force", "--prune"});
    CHECK(result.status == 1);
    CHECK_THAT(result.errors, Has("--overwrite figures/b.svg"));
    CHECK(box.read("docs/img/b.svg") == drawn("by hand"));
    CHECK_THAT(box.read("docs/img/a.svg"), Has("generated by figrender"));
    box.build({"--overwrite"});
    CHECK(shows(box.read("docs/img/b.svg"), "b"));
}

TEST_CASE("after random changes, check passes exactly when a build would change nothing") {
    std::mt19937 random(GENERATE(1U, 2U));
    const auto pick = [&](const std::vector<std::string>& choices) {
        return choices.at(random() % choices.size());
    };
    const auto any_source = [&] {
        return "figures/" + pick({"a", "b", "x/a", "x/c"}) + pick({".en", ".zh"});
    };
    const auto any_file = [&](const Sandbox& box, const std::string& folder) {
        auto files = list_files(box.root() / folder);
        return folder + '/' + (files.empty() ? "none" : pick(files));
    };

    const Files parts{{"v1/part.iuml", "!include inner.iuml"},
                      {"v1/inner.iuml", "A -> B"},
                      {"v2/part.iuml", "!include inner.iuml"},
                      {"v2/inner.iuml", "B -> A"}};
    const Sandbox box(parts);
    box.write("figures/.keep", "");
    box.link("parts", "v1");
    int passes = 0;
    for (int step = 0; step < 30; ++step) {
        const std::string label = pick({"one", "two", "三"});
        const std::string source = any_source();
        switch (random() % 13) {
        case 0:
        case 1:
            box.remove(source + ".puml");
            box.write(source + ".svg", drawn(label));
            break;
        case 2:
            box.remove(source + ".svg");
            box.write(source + ".puml", uml("!include /project-root/parts/part.iuml" +
                                            pick({"", "\nnewpage\nA -> B : " + label})));
            break;
        case 3:
            box.write(pick({"v1", "v2"}) + "/inner.iuml", "A -> B : " + label);
            break;
        case 4:
            if (const fs::path old = any_file(box, "figures");
                old.has_extension() && !box.has(source + ".svg") && !box.has(source + ".puml")) {
                box.write(source + old.extension().string(), box.read(old));
                box.remove(old);
            }
            break;
        case 5:
            box.remove(any_file(box, pick({"figures", "docs"})));
            break;
        case 6:
            box.write("figrender.toml", pick({"", "text = 'system'", "languages = ['zh', 'en']",
                                              "output = 'docs/{lang}/{dir}/{name}.svg'"}));
            break;
        case 7:
        case 8:
            box.link("parts", pick({"v1", "v2"}));
            break;
        case 9:
            box.remove(source + ".puml");
            box.write("art/" + label + ".svg", drawn(label));
            box.link(source + ".svg", box.root() / "art" / (label + ".svg"));
            break;
        default:
            break;
        }

        INFO("step " << step);
        const bool check_passes = box.figrender({"check"}).status == 0;
        const Files before = box.files();
        box.build({"--prune"});
        REQUIRE(check_passes == (box.files() == before));
        passes += check_passes ? 1 : 0;
        if (step % 6 == 5) {
            const Sandbox scratch(box.files());
            scratch.write("figures/.keep", "");
            scratch.remove("docs");
            scratch.remove("figrender.lock");
            scratch.build();
            REQUIRE(scratch.files("docs") == box.files("docs"));
            REQUIRE(list_files(scratch.root() / "figrender.lock") ==
                    list_files(box.root() / "figrender.lock"));
        }
    }
    CHECK((passes > 3 && passes < 27));
}

TEST_CASE("an output is still an orphan when its record is lost") {
    const Sandbox box(Files{{"figures/a.svg", drawn("a")},
                            {"figures/b.svg", drawn("b")},
                            {"figures/x/c.svg", drawn("c")}});
    box.build();
    box.write("docs/img/copy.svg", box.read("docs/img/a.svg"));
    for (const char* path : {"figures/a.svg", "figrender.lock/figures/a.svg.toml", "figures/x"})
        box.remove(path);
    box.write("figrender.lock/figures/x/c.svg.toml", "<<<<<<< ours");
    CHECK(box.figrender({"--prune"}).status == 1);
    CHECK_THAT(box.figrender({"check"}).errors,
               Has("docs/img/a.svg: error") && Has("docs/x/img/c.svg: error") && !Has("copy"));
}

TEST_CASE("neither a link nor a pasted diagram makes a drawing ours to replace") {
    const std::string pasted =
        drawn("</text><svg zoomAndPan=\"magnify\"><?plantuml 1?></svg><text>");
    const Sandbox box(Files{{"figures/a.svg", drawn("a")},
                            {"docs/img/a.svg", pasted},
                            {"figures/g/b.svg", drawn("b")},
                            {"docs/g/.keep", ""}});
    fs::create_directory_symlink("../../figures/g", box.root() / "docs/g/img");
    CHECK(box.figrender().status == 1);
    CHECK(box.read("docs/img/a.svg") == pasted);
    CHECK_THAT(box.figrender({"--overwrite"}).errors, Has("would lie inside the sources"));
    CHECK(box.read("figures/g/b.svg") == drawn("b"));
}
