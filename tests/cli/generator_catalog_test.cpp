#include "cli/catalogs.hpp"
#include "cli/watcher.hpp"
#include "support/catch.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

/// Draws a figure for each line `name label` of ops.txt, and counts its runs.
const Files instruction_set{
    {"figrender.toml", "[[generator]]\nname = 'isa'\nlanguage = 'en'\ncommand = ['sh', 'draw.sh', "
                       "'ops.txt', '{out_dir}']\n"},
    {"draw.sh", "echo run >> ../runs\nwhile read -r name label; do\n[ \"$label\" != fail ] || exit "
                "3\nmkdir -p \"$(dirname \"$2/$name\")\"\ncat > \"$2/$name.svg\" <<END\n" +
                    drawn("$label") + "END\ndone < \"$1\"\n"},
    {"ops.txt", "add Sum\nmul Product\nmem/load Fetch\n"}};

/// A tool that draws the text of a file.
const Files with_each{
    {"figrender.toml",
     "[[generator]]\nname = 'tool'\neach = '**/*.txt'\ncommand = ['sh', 'tool.sh', '{in}']\n"},
    {"tool.sh",
     "echo run >> ../runs\nlabel=$(cat \"$1\")\n[ \"$label\" != fail ] || exit 3\ncat <<END\n" +
         drawn("$label") + "END\n"},
    {"figures/x/a.txt", "First"},
    {"figures/_part.txt", "fail"},
    {"figures/b.zh.txt", "第二"}};

std::size_t take_runs(const Sandbox& box) {
    const std::size_t runs = words(read_file(box.outside() / "runs").value_or("")).size();
    fs::remove(box.outside() / "runs");
    return runs;
}

} // namespace

TEST_CASE("one run draws many figures, and catalogs translate each") {
    const Sandbox box(instruction_set);
    CHECK_THAT(box.build({"translate", "--to", "zh"}).output, Has("3 catalogs for zh"));
    CHECK(take_runs(box) == 1);
    fill_in(box, "figures/isa/add.zh.po", "Sum", "求和");
    box.build();
    CHECK(take_runs(box) == 1);
    CHECK(shows(box.read("docs/isa/img/add.svg"), "Sum"));
    CHECK(shows(box.read("docs/isa/img/add.zh.svg"), "求和"));
    CHECK(box.has("docs/isa/mem/img/load.zh.svg"));

    CHECK_THAT(box.figrender({"lint"}).errors,
               Has("figures/isa/mul.zh.po:14:1: error: \"Product\" has no zh translation"));
    box.build({"check"}, without_tools());
    box.build({"export", "--to", "png", "--out", box.outside() / "out"});
    CHECK(take_runs(box) == 0);
    CHECK(list_files(box.outside() / "out").size() == 6);
    box.build({"verify"});
    CHECK(take_runs(box) == 1);

    box.write("ops.txt", "add Total\nmul Product\nmem/load Fetch\n");
    CHECK(box.figrender({"check"}).status == 1);
    box.build();
    CHECK_THAT(box.figrender({"lint"}).errors,
               Has("figures/isa/add.zh.po: error: \"Total\" is not translated"));
}

TEST_CASE("one figure of many can be translated alone") {
    const Sandbox box(instruction_set);
    box.build();
    CHECK_THAT(box.figrender({"lint"}).errors, Has("the figure isa/mul has no zh twin"));
    for (const char* path : {"docs/isa/img/mul.svg", "figures/isa/mul", "figures/isa/mul.zh.po"})
        CHECK_THAT(box.build({"translate", "--to", "zh", path}).output, Has("1 catalog for zh"));
    CHECK_THAT(box.figrender({"translate", "--to", "zh", "figures/isa/div"}).errors,
               Has("matches nothing"));
    CHECK(list_files(box.root() / "figures") == std::vector<std::string>{"isa/mul.zh.po"});
}

TEST_CASE("a figure that a generator stops writing is an orphan, with its translation") {
    const Sandbox box(instruction_set);
    box.write("figures/isa/mul.zh.po", entry("Product", "乘积"));
    box.build();
    const bool loses_record = GENERATE(false, true);
    if (loses_record)
        box.write("figrender.lock/isa.generator.toml", "<<<<<<< ours");
    box.write("ops.txt", "add Sum\nmem/load Fetch\n");
    CHECK_THAT(box.build().errors,
               Has("this catalog is not used: generator:isa writes no mul.svg"));
    CHECK_THAT(box.figrender({"check"}).errors,
               Has("docs/isa/img/mul.svg: error") && Has("docs/isa/img/mul.zh.svg: error"));
    CHECK(box.figrender({"--prune"}).status == (loses_record ? 1 : 0));
    CHECK(box.has("docs/isa/img/mul.svg") == loses_record);
    CHECK_FALSE(box.has("docs/isa/img/mul.zh.svg"));
}

TEST_CASE("a failed run leaves all its last good outputs, translations too") {
    const Sandbox box(instruction_set);
    box.write("figures/isa/add.zh.po", entry("Sum", "求和") + entry("Total", "总计"));
    box.build();
    const Files good = box.files("docs");
    for (const auto& [lines, says] :
         Files{{"add Total\nmul fail\n", "exited with status 3"},
               {"add Total\nmul <textPath/>\n", "wrote to mul.svg for en"},
               {"add Total\nmul <\n", "wrote to mul.svg for en"},
               {"", "wrote nothing"}}) {
        box.write("ops.txt", lines);
        const RunResult result = box.figrender({"--prune"});
        CHECK(result.status == 1);
        CHECK_THAT(result.errors, Has("figrender.toml:1: error") && Has(says));
        CHECK(box.files("docs") == good);
    }
}

TEST_CASE("moving to a generator names each picture that was stale") {
    const Sandbox box(instruction_set);
    box.write("docs/isa/img/add.svg", drawn("Old sum"));
    box.write("docs/isa/img/mul.svg", drawn("Product"));
    box.write("docs/isa/mem/img/load.svg", drawn("Old fetch"));
    CHECK_THAT(box.figrender().errors,
               Has("add.svg: error") && Has("load.svg: error") && !Has("mul.svg"));
    CHECK(box.read("docs/isa/img/mul.svg") == drawn("Product"));
}

TEST_CASE("each makes a source of every file, and check sees one come and go") {
    const Sandbox box(with_each);
    box.write("notes/c.txt", "Third");
    box.build({"translate", "--to", "en"});
    fill_in(box, "figures/b.en.po", "第二", "Second");
    box.write("notes/c.zh.po", entry("Third", "第三"));
    take_runs(box);
    CHECK(box.build().errors.empty());
    CHECK(take_runs(box) == 3);
    CHECK(list_files(box.root() / "docs") ==
          std::vector<std::string>{"img/b.svg", "img/b.zh.svg", "notes/img/c.svg",
                                   "notes/img/c.zh.svg", "x/img/a.svg"});
    CHECK(shows(box.read("docs/img/b.svg"), "Second"));

    box.write("figures/new.txt", "fail");
    box.remove("figures/x/a.txt");
    CHECK_THAT(box.figrender({"check"}).errors,
               Has("figures/new.txt: error: stale") && Has("docs/x/img/a.svg: error"));
    CHECK(take_runs(box) == 0);
    CHECK_THAT(box.figrender({"--prune"}).errors,
               Has("figures/new.txt: error: the generator 'tool' exited"));
    CHECK(take_runs(box) == 1);
    CHECK_FALSE(box.has("docs/x/img/a.svg"));
}

TEST_CASE("watch sees a new file of each, and an edit of its catalog needs no run") {
    const Sandbox box(with_each);
    Watcher watcher(box, {"--no-serve"});
    box.write("notes/c.txt", "Third");
    CHECK(watcher.draws("docs/notes/img/c.svg", "Third"));
    take_runs(box);
    box.write("notes/c.zh.po", entry("Third", "第三"));
    CHECK(watcher.draws("docs/notes/img/c.zh.svg", "第三"));
    CHECK(take_runs(box) == 0);
}

TEST_CASE("a generator's translation is fitted, and one of a spec gets room") {
    const std::string long_text = repeated("A long translation ", 40);
    const Sandbox box(
        Files{{"figrender.toml",
               "[[generator]]\nname = 'g'\nlanguage = 'zh'\ncommand = ['cat', 'written']\n"},
              {"figures/g.en.po", entry("缓存", long_text)},
              {"written", drawn("缓存")}});
    CHECK_THAT(box.build().errors, Has("figures/g.en.po:2: warning") && Has("[does-not-fit]"));
    box.write("written", R"({"layers": [{"rows": [["缓存"]]}]})");
    CHECK_THAT(box.build().errors, !Has("does-not-fit"));
    CHECK_THAT(box.read("docs/img/g.svg"), Has("A long translation") && !Has("缓存</text>"));
}

TEST_CASE("a generator that writes the same words for every language gets a warning") {
    const Sandbox box(
        Files{{"figrender.toml", "[[generator]]\nname = 'g'\ncommand = ['cat', 'written']\n"},
              {"written", drawn("Same words")}});
    CHECK_THAT(
        box.build().errors,
        Has("figrender.toml:1: warning: the generator 'g' writes the same words for zh as for en"));
    CHECK_THAT(box.figrender({"lint"}).errors, Has("[twin-language]"));
    CHECK_THAT(box.build({"translate", "--to", "zh"}).output, Has("0 catalogs"));

    box.write("figures/g.zh.po", entry("Same words", "译文"));
    CHECK_THAT(box.build().errors, !Has("warning"));
    CHECK(shows(box.read("docs/img/g.zh.svg"), "译文"));

    box.remove("figures");
    box.write("written", drawn("x + 1"));
    CHECK_THAT(box.build().errors, !Has("same words"));
}

TEST_CASE("a run that changes one figure leaves the translations of the others alone") {
    const Sandbox box(instruction_set);
    box.write("figures/isa/add.zh.po", entry("Sum", "求和") + entry("Total", "总计"));
    box.write("figures/isa/mul.zh.po", entry("Product", "乘积"));
    box.build();
    const std::string record = box.read("figrender.lock/figures/isa/mul.zh.po.toml");
    box.write("ops.txt", "add Total\nmul Product\nmul-2 Twice\n");
    CHECK(words(box.figrender({"check"}).errors, "\n").size() == 1);
    CHECK(
        box.figrender({"export", "--to", "png", "--out", "out", "figures/isa/add.zh.po"}).status ==
        1);
    CHECK_FALSE(box.has("out"));
    box.build({"ops.txt", "--prune"});
    CHECK(shows(box.read("docs/isa/img/add.zh.svg"), "总计"));
    CHECK(box.read("figrender.lock/figures/isa/mul.zh.po.toml") == record);
    box.build({"check"});
}

TEST_CASE("a translation whose record is from before its generator's is stale") {
    const Sandbox box(instruction_set);
    box.write("figures/isa/add.zh.po", entry("Sum", "求和"));
    box.build();
    const Files before = box.files();
    box.write("ops.txt", "add Total\nmul Product\nmem/load Fetch\n");
    box.build();
    for (const char* path :
         {"figrender.lock/figures/isa/add.zh.po.toml", "docs/isa/img/add.zh.svg"})
        box.write(path, before.at(path));
    CHECK_THAT(box.figrender({"check"}).errors, Has("what generator:isa writes has changed"));
}

TEST_CASE("watch translates what a forced build has drawn meanwhile") {
    const Sandbox box(Files{
        {"figrender.toml", "[[generator]]\nname = 'g'\nlanguage = 'en'\ncommand = ['sh', 'g.sh']"},
        {"g.sh", "cat undeclared"},
        {"undeclared", drawn("One")},
        {"figures/g.zh.po", entry("One", "一") + entry("Two", "二")}});
    Watcher watcher(box, {"--no-serve"});
    box.write("undeclared", drawn("Two"));
    box.build({"--force"});
    box.write("figures/g.zh.po", entry("One", "壹") + entry("Two", "贰"));
    CHECK(watcher.draws("docs/img/g.zh.svg", "贰"));
}

TEST_CASE("files of one name in two stanzas are two figures") {
    const auto stanza = [](const std::string& name) {
        return replace_all("[[generator]]\nname = '@'\neach = '@/*.txt'\ncommand = ['cat', "
                           "'{in}']\noutput = 'docs/@/{name}{.lang}.svg'\n",
                           "@", name);
    };
    const Sandbox box(Files{{"figrender.toml", stanza("a") + stanza("b")},
                            {"a/x.txt", drawn("One")},
                            {"b/x.txt", drawn("Two")},
                            {"b/x.zh.po", entry("Two", "二")},
                            {"b/messages.zh.po", ""}});
    CHECK(box.build().errors.empty());
    CHECK(list_files(box.root() / "docs") ==
          std::vector<std::string>{"a/x.svg", "b/x.svg", "b/x.zh.svg"});
}

TEST_CASE("a run may not write one path twice, nor into the sources") {
    const auto [config, says] = GENERATE(table<std::string, std::string>(
        {{"name = 'g'", "two figures of generator:g would both be docs/g/img/a.zh.svg"},
         {"name = 'figures'\noutput = '{dir}/{name}{.lang}.svg'",
          "would lie inside the sources folder"}}));
    const Sandbox box(Files{
        {"figrender.toml", "[[generator]]\ncommand = ['cp', '-r', 's/.', '{out_dir}']\n" + config},
        {"s/a.svg", drawn("1")},
        {"s/a.zh.svg", drawn("2")}});
    const Files before = box.files();
    CHECK_THAT(box.figrender().errors, Has(says));
    CHECK(box.files() == before);
}

TEST_CASE("a script keeps its own catalogs and its own variables") {
    const Sandbox box(Files{{"figrender.toml", "[[generator]]\nname = 'g'\ncommand = ['sh', '-c', "
                                               "'out_dir=s; cat ${out_dir}/{lang}.svg']"},
                            {"s/en.svg", drawn("One")},
                            {"s/zh.svg", drawn("一")},
                            {"figures/g.zh.po", entry("key", "键")}});
    CHECK_THAT(box.build().errors, Has("this catalog is not used: generator:g draws zh itself"));
    CHECK(shows(box.read("docs/img/g.zh.svg"), "一"));
}

TEST_CASE("watch builds a failed translation again with its generator") {
    const Sandbox box(instruction_set);
    box.write("figures/isa/add.zh.po", entry("Sum", "求和"));
    box.write("docs/isa/img/add.svg", drawn("in the way"));
    Watcher watcher(box, {"--no-serve"});
    box.remove("docs/isa/img/add.svg");
    CHECK(watcher.draws("docs/isa/img/add.zh.svg", "求和"));
}

TEST_CASE("a translation of something else than the generator's own figure gets a warning") {
    const Sandbox box(instruction_set);
    box.write("draw.sh", "cp undeclared \"$2/add.svg\"");
    box.write("undeclared", drawn("Sum"));
    box.build();
    box.write("figures/isa/add.zh.po", entry("Sum", "求和"));
    CHECK(box.build().errors.empty());
    box.write("undeclared", drawn("Total"));
    box.write("figures/isa/add.zh.po", entry("Total", "总计"));
    CHECK_THAT(box.build().errors, Has("wrote something else for this translation"));
}
