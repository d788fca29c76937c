#include "cli/catalogs.hpp"
#include "cli/watcher.hpp"
#include "support/catch.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

const std::string shared_settings =
    "catalog = 'locale/{lang}/figures.po'\ntemplate = 'locale/figures.pot'\n";
const std::string shared_zh = "locale/zh/figures.po";

Files shop() {
    return {{"figrender.toml", shared_settings},
            {"figures/a.en.svg", boxes({"Order", "Pay"})},
            {"figures/x/b.en.svg", boxes({"Order", "Ship"})},
            {shared_zh, entry("Order", "下单") + entry("Pay", "付款") + entry("Ship", "发货")}};
}

void reword(const Sandbox& box, const std::string& from, const std::string& to) {
    box.write(shared_zh, replace_all(box.read(shared_zh), from, to));
}

/// The sources that `check` finds stale.
std::vector<std::string> stale_in(const Sandbox& box) {
    static const Pattern command("run `figrender build '?([^`']+)");
    const std::string errors = box.figrender({"check"}).errors;
    std::vector<std::string> sources;
    for (const Match& match : command.find_all(errors))
        sources.emplace_back(match[1]);
    return sources;
}

void run_gettext(const Sandbox& box, std::vector<std::string> command) {
    const RunResult result = run({std::move(command), box.root()});
    CAPTURE(result.errors);
    REQUIRE(result.status == 0);
}

void gather_and_build(const Sandbox& box) {
    const bool has_settings = box.has("figrender.toml");
    box.write("figrender.toml", shared_settings + (has_settings ? box.read("figrender.toml") : ""));
    CHECK_THAT(box.build({"translate", "--gather"}).errors, !Has("warning"));
    for (const auto& [path, text] : box.files("figures"))
        CHECK_FALSE(path.ends_with(".po"));
    CHECK_THAT(box.build().errors, !Has("came from"));
    box.build({"check"});
    box.build({"translate", "--check"});
}

using Sources = std::vector<std::string>;

} // namespace

TEST_CASE("one catalog lists each message once, with its figures, its kind and its room") {
    const Sandbox box({{"figrender.toml", shared_settings},
                       {"figures/a.en.svg", boxes({"Order"}, 100)},
                       {"figures/b.en.puml", uml("a -> b : Order")},
                       {"figures/twin.en.svg", drawn("Twin")},
                       {"figures/twin.zh.svg", drawn("孪生")}});
    CHECK_THAT(box.figrender({"translate", "--check"}).errors,
               Has(shared_zh + ": error") && Has("figures.pot: error"));
    CHECK_FALSE(box.has("locale"));
    box.build({"translate", "--to", "zh"}, without_tools());
    const Files written = box.files("locale");
    for (const auto& [path, text] : written)
        CHECK_THAT(text, Has("#. In the figure b: label of an arrow (a b)\n#. In the figure a: "
                             "text in the picture\n#. Room for about ") &&
                             Has("#: figures/a.en.svg figures/b.en.puml\nmsgid \"Order\"") &&
                             !Has("Twin"));

    box.write("figures/b.en.puml", uml("\n\na -> b : Order"));
    box.build({"translate", "--check"});
    box.build({"translate", "--to", "zh"});
    CHECK(box.files("locale") == written);

    box.write("figures/b.en.puml", uml("a -> b : Refund"));
    CHECK_THAT(box.figrender({"translate", "--check", "--to", "en"}).errors,
               Has("run `figrender translate --to en`"));
    box.build({"translate", "--to", "en"});
    box.build({"translate", "--check", "--to", "en"});
    const RunResult lacking = box.figrender({"translate", "--check"});
    CHECK(lacking.status == 1);
    CHECK_THAT(lacking.errors, Has("lacks \"Refund\"") && !Has("template"));
}

TEST_CASE("as many characters fit as an entry says, and not half as many again") {
    const int width = GENERATE(80, 200);
    const Sandbox box(
        {{"figrender.toml", shared_settings}, {"figures/a.en.svg", boxes({"Pay"}, width)}});
    box.build({"translate", "--to", "zh"});
    const std::string catalog = box.read(shared_zh);
    const int room = parse_integer(Pattern(R"((\d+) CJK)").find(catalog)[1]).value();
    box.write(shared_zh, entry("Pay", repeated("付", room)));
    CHECK_THAT(box.build().errors, !Has("does-not-fit"));
    box.write(shared_zh, entry("Pay", repeated("付", room * 3 / 2)));
    CHECK_THAT(box.build().errors, Has("does-not-fit"));
}

TEST_CASE("a figure's own wording wins, by a context or a catalog beside it, unless it is empty") {
    const Sandbox box(shop());
    const std::string general = box.read(shared_zh);
    box.write(shared_zh, general + entry("Order", "排序", "x/b") + entry("Order", "", "a"));
    box.build();
    CHECK(shows(box.read("docs/img/a.zh.svg"), "下单"));
    CHECK(shows(box.read("docs/x/img/b.zh.svg"), "排序"));
    box.write("figures/a.zh.po", entry("Order", "订购") + entry("Pay", ""));
    CHECK_THAT(box.build().errors, !Has("warning"));
    CHECK(labels_of(box.read("docs/img/a.zh.svg")) == Sources{"订购", "付款"});
    box.build({"lint"});
}

TEST_CASE("the context that names a figure is not taken for a node of that name in another") {
    const Sandbox box({{"figrender.toml", shared_settings + "[graphviz]\nrender = true"},
                       {"figures/login.en.dot", "digraph { start [label=\"Sign in\"] }"},
                       {"figures/all.en.dot", "digraph { login [label=\"Sign in\"] }"},
                       {shared_zh, entry("Sign in", "登录") + entry("Sign in", "登入", "login")}});
    box.build();
    CHECK(shows(box.read("docs/img/login.zh.svg"), "登入"));
    CHECK(shows(box.read("docs/img/all.zh.svg"), "登录"));
}

TEST_CASE(
    "a figure is stale by the entries that it looks up, present or absent, and by no others") {
    const Sandbox box(shop());
    box.build({"translate", "--to", "zh"});
    box.build();
    const std::string a = "figures/a.en.svg@zh";
    const std::string b = "figures/x/b.en.svg@zh";
    const auto [from, to, stale] = GENERATE_COPY(table<std::string, std::string, Sources>({
        {"Last-Translator: ", "Last-Translator: Someone", {}},
        {"\"付款\"\n", "\"付\" \"款\"\n# a comment\n\n" + entry("Other", "别的"), {}},
        {"付款", "支付", {a}},
        {"下单", "订购", {a, b}},
        {"msgid \"Ship\"", "#, fuzzy\nmsgid \"Ship\"", {b}},
        {"msgid \"Ship\"", "msgid \"Shipped\"", {b}},
        {"\"付款\"\n", "\"付款\"\n" + entry("Order", "排序", "x/b"), {b}},
        {"\"付款\"", "\"付款", {a, b}},
    }));
    CAPTURE(to);
    reword(box, from, to);
    CHECK(stale_in(box) == stale);
}

TEST_CASE(
    "a catalog beside its source is judged by entries too, and by its bytes in an older record") {
    const std::string catalog = entry("Pay", "付款");
    const Sandbox box({{"figures/a.en.svg", drawn("Pay")}, {"figures/a.zh.po", catalog}});
    box.build();
    box.write("figures/a.zh.po", "# Checked.\n" + catalog);
    CHECK(stale_in(box).empty());

    const std::string path = "figrender.lock/figures/a.zh.po.toml";
    const std::string record =
        replace_all(box.read(path), "\"entries\"", '"' + content_hash(catalog) + '"');
    box.write(path,
              record.substr(0, record.find("[entries]")) + record.substr(record.find("[links]")));
    CHECK(stale_in(box) == Sources{"figures/a.zh.po"});
    box.write("figures/a.zh.po", catalog);
    CHECK(stale_in(box).empty());
}

TEST_CASE("a recorded warning follows its entry when other lines move") {
    Files files = shop();
    files[shared_zh] =
        entry("Order", "下单") + entry("Ship", "发货") + entry("Pay", repeated("长", 200));
    const Sandbox box(files);
    box.build();
    const Files records = box.files("figrender.lock");
    box.write(shared_zh, "\n\n\n" + box.read(shared_zh));
    for (const auto& command : {Sources{"build"}, Sources{"lint"}, Sources{"--force"}})
        CHECK_THAT(box.figrender(command).errors, Has(shared_zh + ":11: "));
    CHECK(box.files("figrender.lock") == records);
}

TEST_CASE("branches that translate different figures merge into a fresh project") {
    const Sandbox box(shop());
    box.build({"translate", "--to", "zh"});
    build_and_commit(box);
    box.git({"branch", "other"});
    box.git({"checkout", "-b", "one"});
    for (const auto& [from, to] : {std::pair("付款", "支付"), {"发货", "寄出"}}) {
        reword(box, from, to);
        box.build();
        box.git({"commit", "-am", to});
        box.git({"checkout", "other"});
    }
    box.git({"merge", "--no-edit", "one"});
    box.build({"verify"});
    box.build({"check"});
    CHECK(shows(box.read("docs/img/a.zh.svg"), "支付"));
}

TEST_CASE("watch rebuilds only the figure whose entry was edited") {
    const Sandbox box(shop());
    box.build();
    Watcher watcher(box, {"--no-serve"});
    reword(box, "付款", "支付");
    REQUIRE(watcher.says("a.en.svg@zh"));
    box.write("figures/last.svg", drawn("last"));
    REQUIRE(watcher.says("last.svg"));
    CHECK_THAT(watcher.process.output(), !Has("b.en.svg"));
}

TEST_CASE("only a drawing with words gets a translation, until an entry gives it some") {
    const Sandbox box(
        {{"figrender.toml", shared_settings + "[[folder]]\nsources = 'docs/zh'\nlanguage = "
                                              "'zh'\noutput = 'docs/{lang}/{dir}/{name}.svg'"},
         {"docs/zh/words.svg", drawn("队列")},
         {"docs/zh/latin.svg", drawn("Mux")}});
    box.build({"translate", "--to", "en"});
    fill_in(box, "locale/en/figures.po", "队列", "Queue");
    box.build();
    box.build({"lint"});
    box.build({"verify"});
    CHECK(box.files("docs/en").size() == 1);
    box.write("locale/en/figures.po", box.read("locale/en/figures.po") + entry("Mux", "Selector"));
    box.build();
    CHECK(shows(box.read("docs/en/latin.svg"), "Selector"));
}

TEST_CASE("a linked folder is in the way only of a drawing that has words") {
    const Sandbox box(
        {{"figrender.toml", shared_settings + "[[folder]]\nsources = 'docs/zh'\nlanguage = "
                                              "'zh'\noutput = 'docs/{lang}/{dir}/{name}.svg'"},
         {"docs/zh/f/latin.svg", drawn("CPU")},
         {"locale/en/figures.po", entry("队列", "Queue")}});
    box.link("docs/en/f", "../zh/f");
    box.build({"--overwrite"});
    CHECK(fs::is_symlink(box.root() / "docs/en/f"));
    box.build({"check"});
    box.write("docs/zh/f/words.svg", drawn("队列"));
    CHECK_THAT(box.figrender().errors, Has("--overwrite"));
    box.build({"--overwrite"});
    CHECK(shows(box.read("docs/en/f/words.svg"), "Queue"));
    CHECK(box.read("docs/zh/f/words.svg") == drawn("队列"));
}

TEST_CASE("the shared catalog follows the figures that a generator comes to draw") {
    const Sandbox box(
        {{"figrender.toml", shared_settings +
                                "[[generator]]\nname = 'isa'\nlanguage = 'en'\ninputs = ['ops']\n"
                                "command = ['sh', '-c', 'cp ops/* \"$0\"', '{out_dir}']"},
         {"ops/add.svg", drawn("Sum")}});
    box.build({"translate", "--to", "zh"});
    CHECK_THAT(box.read(shared_zh), Has("#: docs/isa/img/add.svg\n"));
    fill_in(box, shared_zh, "Sum", "求和");
    box.build();
    CHECK(shows(box.read("docs/isa/img/add.zh.svg"), "求和"));
    box.remove("ops/add.svg");
    box.write("ops/total.svg", boxes({"Sum", "Carry"}));
    box.build({"--prune"});
    box.build({"check"});
    CHECK(box.files("docs").size() == 2);
    box.build({"translate", "--to", "zh"});
    box.build();
    CHECK_THAT(box.figrender({"lint"}).errors, Has("\"Carry\" has no zh translation"));
}

TEST_CASE("a source that cannot be read leaves the shared catalog as it is") {
    const Sandbox box(shop());
    box.write("figures/a.en.svg", "<svg");
    const RunResult result = box.figrender({"translate", "--to", "zh"});
    CHECK(result.status == 1);
    CHECK_THAT(result.errors, Has("figures/a.en.svg:1"));
    CHECK(box.read(shared_zh) == shop().at(shared_zh));
}

TEST_CASE("a catalog or template that is misspelt in the settings is refused") {
    const std::string settings = GENERATE("catalog = 'figures.po'", "catalog = 'locale/{lang}.pot'",
                                          "catalog = '../{lang}.po'", "template = 'a.pot'",
                                          "catalog = '{lang}.po'\ntemplate = 'zh.po'");
    const Sandbox box({{"figrender.toml", settings}, {"figures/a.svg", drawn("a")}});
    const RunResult result = box.figrender({"check"});
    CHECK(result.status == 2);
    CHECK_THAT(result.errors, Has("figrender.toml:"));
}

TEST_CASE("gathering keeps every picture, and gettext's tools then keep them too") {
    const Sandbox box;
    copy_into(box, source_folder() / "tests/corpus", ".");
    for (const auto& [name, wording] :
         {std::pair("sort", "排序"), {"buy", "下单"}, {"sell", "下单"}, {"late", ""}}) {
        box.write(std::string("figures/") + name + ".en.svg", drawn("Order it"));
        box.write(std::string("figures/") + name + ".zh.po",
                  std::string("# For ") + name + '\n' + entry("Order it", wording));
    }
    build_and_commit(box);
    const Files pictures = pictures_in(box);
    gather_and_build(box);
    CHECK(pictures_in(box) == pictures);
    CHECK_THAT(box.read(shared_zh),
               Has("# For sort\n") && Has("# For late\n") &&
                   Has("msgctxt \"sort\"\nmsgid \"Order it\"\nmsgstr \"排序\""));

    run_gettext(box, {"msgfmt", "--check", "-o", "/dev/null", "locale/figures.pot"});
    for (const std::string language : {"en", "zh"}) {
        const std::string path = "locale/" + language + "/figures.po";
        run_gettext(box, {"msgfmt", "--check", "-o", "/dev/null", path});
        run_gettext(box, {"msgmerge", "--update", "--backup=none", path, "locale/figures.pot"});
        run_gettext(box, {"msgcat", "--no-wrap", "--sort-output", "-o", path, path});
    }
    box.build({"--force"});
    CHECK(pictures_in(box) == pictures);
}

TEST_CASE("a catalog that msginit starts draws what one from translate does") {
    Files files = shop();
    files.erase(shared_zh);
    const Sandbox box(files);
    box.build({"translate", "--to", "zh"});
    fill_in(box, shared_zh, "Pay", "付款");
    box.build();
    const Files pictures = box.files("docs");
    box.remove(shared_zh);
    run_gettext(box, {"msginit", "--no-translator", "-l", "zh_CN", "-i", "locale/figures.pot", "-o",
                      shared_zh});
    fill_in(box, shared_zh, "Pay", "付款");
    box.build({"--force"});
    CHECK(box.files("docs") == pictures);
    box.build({"translate", "--check"});
}

TEST_CASE("a gathered catalog that git does not hold stays, and a second run finishes") {
    const Sandbox box({{"figrender.toml", shared_settings},
                       {"figures/a.en.svg", drawn("Pay")},
                       {"figures/a.zh.po", entry("Pay", "付款")}});
    box.build({"translate", "--to", "zh"});
    CHECK_THAT(box.read(shared_zh), !Has("Pay"));
    CHECK_THAT(box.build({"translate", "--gather"}).errors, Has("rm figures/a.zh.po"));
    box.build({"translate", "--to", "zh"});
    const std::string once = box.read(shared_zh);
    CHECK_THAT(once, Has("\nmsgstr \"付款\""));
    build_and_commit(box);
    box.build({"translate", "--gather"});
    CHECK_FALSE(box.has("figures/a.zh.po"));
    CHECK(box.read(shared_zh) == once);
}

TEST_CASE("gathering keeps a catalog that another links to, an included file as it is drawn, and "
          "comments") {
    const Sandbox box(
        {{"figrender.toml", shared_settings},
         {"figures/a.en.puml", uml("!include common.puml")},
         {"figures/common.puml", "a -> b : log in\n"},
         {"figures/a.zh.po", ""},
         {"figures/b.en.svg", drawn("log in")},
         {"figures/c.en.svg", drawn("log in")},
         {"figures/b.zh.po", "# Our licence\n" + entry("", "Last-Translator: The team\n") +
                                 entry("log in", "登录") + "# Read in May\n"}});
    box.link("figures/c.zh.po", "b.zh.po");
    build_and_commit(box);
    const Files pictures = pictures_in(box);
    CHECK_THAT(box.build({"translate", "--gather", "figures/b.en.svg"}).errors,
               Has("figures/c.zh.po is the same file"));
    box.build({"translate", "--gather"});
    CHECK(box.files("figures").size() == 4);
    box.build();
    CHECK(pictures_in(box) == pictures);
    CHECK_THAT(box.read(shared_zh),
               Has("# Our licence\n# Translated by The team\n") && Has("# Read in May\n"));
}

TEST_CASE("a spec that is finished in a language stays so when catalogs are gathered") {
    const Sandbox box(
        {{"figures/a.fig.yaml",
          "title: {en: Stores, zh: 存储}\nlayers: [{label: Redis Cluster, rows: [[a]]}]"},
         {"figures/b.en.svg", drawn("Pay")},
         {"figures/b.zh.po", entry("Pay", "付款")}});
    build_and_commit(box);
    gather_and_build(box);
    box.build({"lint"});
}

TEST_CASE("a wording whose figure was renamed is warned of, and returns with the new name") {
    Files files = shop();
    files[shared_zh] += entry("Order", "排序", "x/old") + entry("Order", "订购", "a: text");
    const Sandbox box(files);
    for (const auto& command : {Sources{"lint"}, Sources{"translate", "--to", "zh"}})
        CHECK_THAT(box.build(command).errors,
                   Has("its msgctxt \"x/old\" names no figure") && !Has("a: text"));
    reword(box, "x/old", "x/b");
    box.build({"translate", "--to", "zh"});
    box.build();
    CHECK(shows(box.read("docs/x/img/b.zh.svg"), "排序"));
}

TEST_CASE("corpus: the catalogs of real sites gather with every picture unchanged") {
    const auto corpus = external_data(std::string("corpus/") + GENERATE("chinese", "tileops"));
    if (!corpus)
        return;
    const Sandbox box;
    copy_into(box, *corpus / "figures", "figures");
    build_and_commit(box);
    const Files pictures = pictures_in(box);
    box.build({"translate", "--fold"});
    build_and_commit(box);
    gather_and_build(box);
    CHECK(pictures_in(box) == pictures);
    CHECK(box.files("locale").size() == 2);
}
