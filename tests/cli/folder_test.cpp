#include "cli/catalogs.hpp"
#include "cli/watcher.hpp"
#include "support/catch.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

const std::string chinese_folder =
    "[[folder]]\nsources = 'docs/zh'\nlanguage = 'zh'\noutput = 'docs/{lang}/{dir}/{name}.svg'\n";
const std::string shared_folder =
    "[[folder]]\nsources = 'img'\nlanguage = 'zh'\noutput = 'img/{dir}/{name}{_lang}.svg'\n";

const Files chinese_site{{"figrender.toml", chinese_folder},
                         {"docs/zh/x/fig/a.svg", drawn("缓存")},
                         {"docs/zh/x/fig/b.svg", drawn("TLB")},
                         {"docs/zh/x/fig/c.png", "pixels"},
                         {"docs/zh/site.js", ""},
                         {"docs/en/x/index.md", "![a](fig/a.svg)"}};

void commit_all(const Sandbox& box) {
    box.git({"init"});
    box.git({"add", "-A"});
    box.git({"commit", "-m", "x"});
}

} // namespace

TEST_CASE("a kept drawing needs no build, and only its translations are outputs") {
    const Sandbox box(chinese_site);
    CHECK(box.build({"check"}, without_tools()).errors.empty());
    CHECK(box.build({"--force", "--prune", "--overwrite"}).output == "2 sources: 2 kept\n");
    CHECK(box.files() == chinese_site);

    CHECK_THAT(box.build({"translate", "--to", "en"}).output, Has("1 catalog for en"));
    fill_in(box, "docs/zh/x/fig/a.en.po", "缓存", "Cache");
    CHECK(box.build().output == "wrote docs/en/x/fig/a.svg\n3 sources: 1 rendered, 2 kept\n");
    CHECK(shows(box.read("docs/en/x/fig/a.svg"), "Cache"));
    box.build({"verify"});
    box.build({"lint"});

    box.write("docs/zh/x/fig/b.svg", drawn("ITLB"));
    box.build({"check"});
    box.write("docs/zh/x/fig/a.svg", drawn("队列"));
    CHECK_THAT(box.figrender({"check"}).errors, Has("docs/zh/x/fig/a.svg changed"));
    box.remove("docs/zh/x/fig/a.svg");
    CHECK_THAT(box.build({"--prune"}).output, Has("removed docs/en/x/fig/a.svg"));
}

TEST_CASE("a link that stands for a translation can be replaced, and is never written through") {
    using Link = std::pair<std::string, std::string>;
    const auto [link, target] =
        GENERATE(Link{"docs/en/x/fig/a.svg", "../../../zh/x/fig/a.svg"},
                 Link{"docs/en/x/fig", "../../zh/x/fig"}, Link{"docs/en", "zh"});
    const Sandbox box(chinese_site);
    box.remove("docs/en");
    box.link(link, target);
    // With both as folders, the link is no second source.
    box.write("figrender.toml",
              chinese_folder +
                  replace_all(replace_all(chinese_folder, "/zh'", "/en'"), "'zh'", "'en'"));
    box.write("docs/zh/x/fig/a.en.po", entry("缓存", "Cache"));
    const Files originals = box.files("docs/zh");

    const RunResult refused = box.figrender();
    CHECK(refused.status == 1);
    CHECK_THAT(refused.errors, Has("is a link to") && Has("--overwrite docs/zh/x/fig/a.en.po"));
    CHECK(fs::is_symlink(box.root() / link));

    box.build({"--overwrite"});
    CHECK(box.files("docs/zh") == originals);
    CHECK(shows(box.read("docs/en/x/fig/a.svg"), "Cache"));
    if (!link.ends_with(".svg"))
        CHECK(box.read("docs/en/x/fig/c.png") == "pixels");
    CHECK(box.build({"check"}).output == "3 sources: all fresh\n");
}

TEST_CASE("no source, link or command can replace or remove a kept drawing") {
    const std::string generator =
        "[[generator]]\nname = 'g'\nlanguage = 'en'\noutput = 'img/{name}{_lang}.svg'\ncommand = "
        "['sh', 'g.sh', '{out_dir}']\n";
    const auto [config, files] = GENERATE_REF(table<std::string, Files>({
        {"", {{"img/a.puml", uml("A -> B")}}},
        {"", {{"img/a.zh.svg", drawn("另一个")}}},
        {"", {{"img/A.puml", uml("A -> B")}}},
        {"", {{"img/p.puml", uml("A -> B\nnewpage\nB -> A")}}},
        {"output = 'door/{name}{_lang}.svg'\n", {{"figures/a.svg", drawn("other")}}},
        {"output = 'art/{name}{_lang}.svg'\n", {{"figures/real.svg", drawn("other")}}},
        {"output = 'door/{name}{_lang}.svg'\ncopy = ['figures/*']\n",
         {{"figures/a.svg", drawn("other")}}},
        {generator, {{"g.sh", "echo '" + drawn("run") + "' > $1/a.svg"}}},
        {"", {{"img/a_en.svg", drawn("by hand")}, {"img/a.en.puml", uml("A -> B")}}},
    }));
    const Sandbox box(files);
    box.write("figrender.toml", config + shared_folder);
    for (const char* path : {"img/a.svg", "img/p-2.svg", "art/real.svg"})
        box.write(path, drawn("缓存"));
    box.link("door", "img");
    box.link("img/linked.svg", "../art/real.svg");
    const Files before = box.files("img");

    const RunResult result = box.figrender({"--force", "--overwrite", "--prune"});
    CHECK(result.status == 1);
    CHECK_THAT(result.errors, Has("is a source and is never written to"));
    CHECK(box.files("img") == before);
}

TEST_CASE("a kept twin is not folded, and a forged record does not prune it") {
    const Sandbox box(
        Files{{"figrender.toml",
               "copy = ['gone.svg']\noutput = 'img/{name}{_lang}.svg'\n" + shared_folder},
              {"figures/gone.svg", drawn("gone")},
              {"img/a.svg", drawn("缓存")},
              {"img/a_en.svg", drawn("Cache")}});
    box.build();
    box.write("figrender.lock/figures/gone.svg.toml", "<<<<<<< ours");
    CHECK(box.build().output == "3 sources: 1 rendered, 2 kept\n");
    commit_all(box);
    const Files before = box.files("img");
    for (const char* language : {"zh", "en"})
        CHECK_THAT(box.build({"translate", "--fold", "--from", language}).errors,
                   Has("pages show this very file"));

    const std::string record = "figrender.lock/figures/gone.svg.toml";
    box.write(record, replace_all(box.read(record), "[outputs]\n",
                                  "[outputs]\n'img/a.svg' = '" + sha256(drawn("缓存")) + "'\n"));
    box.remove("figures/gone.svg");
    box.figrender({"--prune"});
    CHECK(box.files("img") == before);
}

TEST_CASE("outputs among sources are not sources, and replace what PlantUML wrote") {
    const Sandbox box(Files{{"figrender.toml", "dark = 'file'\n" + shared_folder},
                            {"img/a.svg", drawn("缓存")},
                            {"img/a.en.po", entry("缓存", "Cache")},
                            {"img/theme.puml", "skinparam shadowing false"},
                            {"img/p.puml", uml("A -> B : 下单")},
                            {"img/p.svg", R"(<svg zoomAndPan="magnify"><?plantuml 1?></svg>)"}});
    CHECK_THAT(box.build().errors, Has("note: replaced img/p.svg, which PlantUML had drawn"));
    CHECK(shows(box.read("img/p.svg"), "下单"));
    CHECK(shows(box.read("img/a.dark_en.svg"), "Cache"));
    CHECK(box.build().output == "4 sources: 3 fresh, 1 kept\n");
    box.remove("img/a.en.po");
    CHECK(box.build({"--prune"}).output ==
          "removed img/a.dark_en.svg\nremoved img/a_en.svg\n3 sources: 2 fresh, 1 kept\n");
}

TEST_CASE("a link is a kept source if it leads to no other, and an error if it leads nowhere") {
    const Sandbox box(Files{{"figrender.toml", shared_folder}, {"img/_common.svg", drawn("缓存")}});
    box.link("img/a.svg", "_common.svg");
    CHECK(box.build().output == "1 source: 1 kept\n");
    box.remove("img/_common.svg");
    for (const char* command : {"check", "build"})
        CHECK_THAT(box.figrender({command}).errors,
                   Has("img/a.svg: error: this is a link to nothing"));
}

TEST_CASE("translate says why a drawing gets no catalog") {
    const Sandbox box(Files{{"figrender.toml", shared_folder},
                            {"img/a.svg", drawn("缓存")},
                            {"img/a_en.svg", drawn("Cache")},
                            {"img/b.svg", drawn("TLB")}});
    CHECK_THAT(box.build({"translate", "--to", "en", "img"}).output,
               Has("img/a_en.svg is in en already") && Has("img/b.svg has nothing to translate"));
}

TEST_CASE("folders with one name for two figures keep them apart") {
    const Sandbox box(
        Files{{"figrender.toml", shared_folder + replace_all(shared_folder, "img", "art")},
              {"art/a.svg", drawn("一")},
              {"img/a.svg", drawn("二")},
              {"img/a.en.po", entry("二", "two")}});
    box.build();
    CHECK(shows(box.read("img/a_en.svg"), "two"));
    box.build({"export", "--to", "png", "--out", "out"});
    CHECK(list_files(box.root() / "out") ==
          std::vector<std::string>{"art/a.zh.png", "img/a.png", "img/a.zh.png"});
}

TEST_CASE("a table of outputs holds for its own folder alone") {
    const auto folder = [](const std::string& name) {
        return replace_all("[[folder]]\nsources = '@'\noutput.en = 'en/{name}.svg'\noutput.zh = "
                           "'@/zh/{name}.svg'\n",
                           "@", name);
    };
    const Sandbox box(Files{{"figrender.toml", "sources = 'a'\n" + folder("a") + folder("b")},
                            {"a/x.zh.svg", drawn("一")},
                            {"b/y.zh.svg", drawn("二")}});
    CHECK_THAT(box.build().output, Has("wrote a/zh/x.svg\nwrote b/zh/y.svg"));
}

TEST_CASE("diff and --staged see kept drawings and their translations") {
    const Sandbox box(chinese_site);
    box.link("docs/en/x/fig/a.svg", "../../../zh/x/fig/a.svg");
    commit_all(box);
    box.write("docs/zh/x/fig/a.en.po", entry("缓存", "Cache"));
    box.write("docs/zh/x/fig/b.svg", drawn("ITLB"));
    box.build({"--overwrite"});
    const RunResult diff = box.build({"diff", "--out", box.outside() / "review"});
    CHECK_THAT(diff.output,
               Has("docs/en/x/fig/a.svg: changed") && Has("docs/zh/x/fig/b.svg: changed"));
    CHECK(diff.errors.empty());

    box.git({"add", "docs/zh", "figrender.lock"});
    CHECK(box.figrender({"check", "--staged"}).status == 1);
    CHECK_THAT(box.figrender({"lint", "--staged"}).errors, Has("[page-language]"));
    box.git({"add", "docs"});
    box.build({"check", "--staged"});
    CHECK_THAT(box.build({"lint", "--staged", "--since", "HEAD"}).errors, !Has("[page-language]"));
}

TEST_CASE("watch translates a kept drawing again when it is saved") {
    const Sandbox box(chinese_site);
    Watcher watcher(box, {"--no-serve"});
    box.write("docs/zh/x/fig/a.en.po", entry("缓存", "Cache") + entry("队列", "Queue"));
    CHECK(watcher.draws("docs/en/x/fig/a.svg", "Cache"));
    box.write("docs/zh/x/fig/a.svg", drawn("队列"));
    CHECK(watcher.draws("docs/en/x/fig/a.svg", "Queue"));
    CHECK(box.read("docs/zh/x/fig/a.svg") == drawn("队列"));
}

TEST_CASE("a mistake in a [[folder]] or a generator has its line") {
    const std::string generator = "[[generator]]\nname = 'g'\n";
    for (const auto& [config, says] :
         Files{{"[[folder]]\nlanguage = 'zh'", ":1:1: error: `folder` needs `sources`"},
               {"[folder]\nsources = 'docs'", "write [[folder]], with two brackets"},
               {"\n[[folder]]\nsources = 'nowhere'",
                ":2: error: the sources folder 'nowhere' does not exist"},
               {"[[folder]]\nsources = 'docs'\nlanguage = 'ja'",
                ":3:12: error: `folder.language` is not one of"},
               {"[[folder]]\nsources = 'docs'\noutput = 'docs/{name}.svg'",
                ":3:10: error: `folder.output` must contain {lang}"},
               {"[[folder]]\nsources = 'docs'\noutput = 'figures/{name}{.lang}.svg'",
                "inside the sources folder"},
               {"[[folder]]\nsources = 'docs'\n[[folder]]\nsources = 'docs/'",
                ":3:1: error: `folder` names \"docs\" a second time"},
               {"[[folder]]\nsources = 'docs'\noutput.en = 'docs/{name}.svg'",
                "has no pattern for zh"},
               {"[[folder]]\nsources = 'docs'\noutput = {en = 'a/{name}.svg', zh = 'a/{name}.svg'}",
                "the same paths as another"},
               {"[[folder]]\nsources = 'docs'\nfiles_in.ja = []",
                "`folder.files_in.ja` is not one of"},
               {generator + "each = '*.d2'\ncommand = ['d2']", "needs {in}"},
               {generator + "command = ['x', '{out}', '{out_dir}']",
                "cannot have {out_dir} together with"},
               {repeated(generator + "command = ['x', '{out_dir}']\n", 2),
                "the same `name` as the one on line 1"}}) {
        const RunResult result =
            Sandbox(Files{{"figrender.toml", config}, {"docs/a.md", ""}}).figrender({"check"});
        CHECK(result.status == 2);
        CHECK_THAT(result.errors, Has(says));
    }
}
