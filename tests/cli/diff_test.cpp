#include "base/strings.hpp"
#include "support/catch.hpp"
#include "support/reading.hpp"
#include "support/samples.hpp"
#include "support/sandbox.hpp"

#include <array>

namespace figrender::test {
namespace {

std::string drawing_to_review(const std::string& label) {
    return "<svg xmlns='http://www.w3.org/2000/svg' width='120' height='40'>"
           "<text x='5' y='25' font-family='sans-serif'>" +
           label + "</text></svg>";
}

void commit_everything(const Sandbox& project) {
    project.git({"init", "-q"});
    project.git({"add", "-A"});
    project.git({"commit", "-q", "-m", "Add figures"});
}

/// What `diff` prints, and its summary, once `after` is written over `before` and built.
std::string reviewed(const Files& before, const Files& after) {
    const Sandbox project(before);
    project.build();
    commit_everything(project);
    for (const auto& [path, text] : after)
        text.empty() ? project.remove(path) : project.write(path, text);
    project.build();
    const RunResult result = project.build({"diff", "--out", "report"});
    return result.output + result.errors + project.read("report/summary.md");
}

} // namespace

TEST_CASE("diff reports added, removed and changed figures of a project in a subfolder") {
    const Sandbox repository({{"站 点/figures/pay.zh.svg", drawing_to_review("付款")},
                              {"站 点/figures/-odd \"名\"\t*.svg", drawing_to_review("Odd")},
                              {"站 点/figures/old.svg", drawing_to_review("Old")},
                              {"站 点/figures/same.svg", drawing_to_review("Same")},
                              {"站 点/figures/still.svg", drawing_to_review("Still")},
                              {"站 点/docs/logo.svg", drawing_to_review("Not a figure")}});
    repository.build({"-C", "站 点"});
    commit_everything(repository);
    repository.write("站 点/figures/pay.zh.svg", drawing_to_review("扣款"));
    repository.write("站 点/figures/-odd \"名\"\t*.svg", drawing_to_review("Even"));
    repository.write("站 点/figures/same.svg", drawing_to_review("<title>Tip</title>Same"));
    repository.write("站 点/figures/new.svg", drawing_to_review("New"));
    repository.remove("站 点/figures/old.svg");
    repository.remove("站 点/docs/logo.svg");
    repository.build({"-C", "站 点", "--prune"});

    const RunResult result =
        repository.build({"-C", "站 点", "diff", "--out", "report"}, {{"JAVA_HOME", "/no/java"}});
    CHECK(result.errors.empty());
    CHECK_THAT(result.output, Has("5 figures differ: 2 changed, 1 added, 1 removed, 1 in bytes"));
    CHECK_THAT(repository.read("站 点/report/summary.md"),
               Has("- `docs/img/new.svg`: added\n") && Has("- `docs/img/old.svg`: removed\n") &&
                   Has("- `docs/img/same.svg`: bytes changed, picture the same\n") &&
                   Has("  - 付款\n  + 扣款\n") && Has("  - Odd\n  + Even\n"));
    CHECK_THAT(repository.read("站 点/report/index.html"), Has("<ins>扣款</ins>"));

    const Files first = repository.files("站 点/report");
    repository.build({"-C", "站 点", "diff", "--out", "report", "-j", "1"});
    CHECK((repository.files("站 点/report") == first));
}

TEST_CASE("diff compares with any revision, and ignores line ends") {
    const Sandbox project(Files{{"figures/a.svg", drawing_to_review("One")}});
    project.build();
    commit_everything(project);
    project.git({"tag", "-a", "v1", "-m", "First"});
    project.write("figures/a.svg", drawing_to_review("Two"));
    project.build();
    project.git({"commit", "-q", "-a", "-m", "Reword"});
    project.write("docs/img/a.svg", replace_all(project.read("docs/img/a.svg"), "\n", "\r\n"));

    CHECK_THAT(project.build({"diff", "--out", "report"}).output, Has("No figure differs"));
    for (const char* revision : {"HEAD~1", "v1", ":/Add figures"})
        CHECK_THAT(project.build({"diff", revision, "--out", "report", "--format", "json"}).output,
                   Has(R"("source":"figures/a.svg","state":"changed")"));
}

TEST_CASE("diff draws what an earlier tool committed, though its text is not outlined") {
    const std::string from_plantuml =
        "<?plantuml 1?>" + drawing_to_review("Gone").replace(0, 4, "<svg zoomAndPan=\"magnify\"");
    const Sandbox project({{"figures/a.zh.svg", drawing_to_review("付款")},
                           {"docs/img/a.zh.svg", drawing_to_review("付款")},
                           {"docs/img/named.svg", from_plantuml}});
    commit_everything(project);
    project.build({"--overwrite"});
    project.remove("docs/img/named.svg");
    CHECK_THAT(project.build({"diff", "--out", "report"}).output,
               Has("a.zh.svg: bytes changed, picture the same") && Has("named.svg: removed"));
}

TEST_CASE("diff warns that stale figures are not in the report") {
    const Sandbox project(Files{{"figures/a.svg", drawing_to_review("One")}});
    project.build();
    commit_everything(project);
    project.write("figures/a.svg", drawing_to_review("Two"));
    CHECK_THAT(project.build({"diff", "--out", "report"}).errors,
               Has("figures/a.svg: warning: stale"));
    CHECK_THAT(project.read("report/summary.md"),
               Has("1 source is stale") && Has("`figures/a.svg`"));
}

TEST_CASE("diff cannot run without a commit to compare with, or over a file of the user's") {
    const Sandbox project(
        {{"figures/a.svg", drawing_to_review("One")}, {"docs/index.html", "Home page"}});
    const auto failure = [&](std::vector<std::string> arguments, const Environment& changes = {}) {
        const RunResult result = project.figrender(std::move(arguments), changes);
        CHECK(result.status == 2);
        return result.errors;
    };
    CHECK_THAT(
        failure({"diff", "--out", "report"}, {{"GIT_CEILING_DIRECTORIES", project.outside()}}),
        Has("git repository"));
    commit_everything(project);
    CHECK_THAT(failure({"diff", "--out", "report"}, {{"PATH", "/no/git"}}), Has("needs git"));
    for (const std::string revision : {"nowhere", "HEAD:figures", "^HEAD", "--all"})
        CHECK_THAT(failure({"diff", "--out", "report", "--", revision}),
                   Has("git knows no commit \"" + revision));
    CHECK_FALSE(project.has("report"));

    CHECK_THAT(failure({"diff", "--out", "docs"}), Has("would replace this file"));
    CHECK(project.read("docs/index.html") == "Home page");
}

TEST_CASE("diff names the labels and arrows that changed, and not those that moved") {
    const auto [before, after, lines] = GENERATE(table<std::string, std::string, std::string>({
        {"actor \"The\\nbuyer\" as a\na -> b : pay\nb -> b : check\nb --> a : done",
         "actor \"The\\nbuyer\" as a\nb -> a : offer\na -> b : pay\nb -> b : check\nb --> a : done",
         "  + arrow b → The buyer: offer\n"},
        {"a -> b : pay now\nb -> c", "a -> b : pay much later than now\nb -> c",
         "  - pay now\n  + pay much later than now\n"},
        {"class Cart\nCart --> Item\nItem <|-- Book",
         "class Cart\nCart --> Item\nItem <|-- Book\nBook ..> Cart", "  + arrow Book → Cart\n"},
        {"class Cart\nCart --> Item", "class Basket\nBasket --> Item", "  - Cart\n  + Basket\n"},
        {"class Cart", "class Cart\ninterface Item", "  + Item\n"},
        {"[a] --> [b]\n[a] --> [c]\n[b] -- [c]", "[a] --> [b]\n[b] -- [c]", "  - arrow a → c\n"},
    }));
    const Sandbox project(Files{{"figures/a.puml", uml(before)}});
    project.build();
    commit_everything(project);
    project.write("figures/a.puml", uml(after));
    project.build();
    project.build({"diff", "--out", "report"});
    CHECK_THAT(project.read("report/summary.md"), Has("```diff\n" + lines + "  ```"));
}

TEST_CASE("diff knows a deleted source before any pruning, a rename, and a change of tools") {
    const Sandbox project({{"figures/gone.svg", drawing_to_review("Gone")},
                           {"figures/old.svg", drawing_to_review("Kept")},
                           {"figures/same.svg", drawing_to_review("Same")}});
    project.build();
    const std::string record = "figrender.lock/figures/same.svg.toml";
    const std::string today = project.read(record);
    project.write(record, replace_all(today, "revision = \"", "revision = \"0."));
    commit_everything(project);
    project.write(record, today);
    project.remove("figures/gone.svg");
    project.git({"mv", "figures/old.svg", "figures/new.svg"});
    project.build();
    CHECK_THAT(project.build({"diff", "--out", "report"}).output,
               Has("2 figures differ: 1 removed, 1 renamed"));
    CHECK_THAT(project.read("report/summary.md"),
               Has("`docs/img/gone.svg`: removed") &&
                   Has("`docs/img/old.svg` → `docs/img/new.svg`: renamed") &&
                   Has("render revision went from 0."));
}

TEST_CASE("diff lists every edit that comes with a rewording") {
    const std::string choice = ":a;\nif (paid?) then (yes)\n:ship;\nelse (no)\n:remind;\nendif";
    const std::string calls = "a -> b : pay\nalt ok\nb -> c : book\nend\nb --> a : done";
    const std::vector<std::array<std::string, 3>> cases{
        {choice, ":z;\nif (paid?) then (no)\n:ship;\nelse (yes)\n:remind;\nendif",
         "2 labels swapped"},
        {choice, ":z;\nif (paid?) then (yes)\n:ship; <<#pink>>\nelse (no)\n:remind;\nendif",
         "1 element recoloured"},
        {"title a\nA <|-- B", "title z\nA *-- B", "1 arrow restyled"},
        {"title a\nA --> B", "title z\nA <-- B", "1 arrow reversed"},
        {"title a\nA \"1\" -- \"n\" B", "title z\nA \"n\" -- \"1\" B", "2 labels swapped"},
        {"title a\nclass A {\n+x\n}", "title z\nclass A {\n-x\n}", "2 labels reworded"},
        {"title a\npackage p {\n[A]\n[B]\n}\n[C]", "title z\npackage p {\n[A]\n}\n[B]\n[C]",
         "1 element moved"},
        {"title a\n[A] --> [B] : uses", "title z\n[A] --> [B] : **uses**", "1 label restyled"},
        {"title a\nclass A [[https://a.example]]", "title z\nclass A [[https://b.example]]",
         "1 link added, 1 link removed"},
        {"title a\n" + calls, "title z\n" + replace_all(calls, "b -> c", "b --> c"),
         "1 arrow restyled"},
        {"title a\n" + calls,
         "title z\n" + replace_all(calls, "end\nb --> a : done", "b --> a : done\nend"),
         "1 arrow moved"},
        {"!pragma teoz true\ntitle a\na -> b : x\nb -> c : y",
         "!pragma teoz true\ntitle z\nparticipant a\nb -> c : y\na -> b : x", "1 arrow moved"},
        {"title a\ndatabase X", "title z\nqueue X", "1 element restyled"},
        {"title a\nclass X <<(A,red)>>", "title z\nclass X <<(Z,red)>>", "2 labels reworded"},
        {"a -> b : pay now", "a -> b : **pay later**", "1 label restyled"},
        {"title a\na -> b : x\nactivate b\nb -> c : y\nb -> a : w\ndeactivate b",
         "title z\na -> b : x\nb -> c : y\nactivate b\nb -> a : w\ndeactivate b", "1 shape moved"},
        {"a -> b : 200 OK\nb -> a : 401 No", "a -> b : 200 OK\nb -> a : 403 No\na -> a : x",
         "1 arrow added"},
        {"title a\nA \"n\" -- B", "title z\nA -- \"n\" B", "1 label moved"},
        {"title a\nclass A {\nx\ny\n--\nw\n}", "title z\nclass A {\nx\n--\ny\nw\n}",
         "1 shape moved"},
        {"title a\n[A] -> [B]\nnote top of A : why", "title z\n[A] -> [B]\nnote top of B : why",
         "1 element moved"},
        {"title a\na -> b\nnote over a : why", "title z\na -> b\nnote over b : why",
         "1 element moved"},
        {"a -> b : 401 No\na -> b : 404 Gone", "a -> b : 401 No\na -> b : 410 Gone\nb -> a",
         "1 arrow added"},
        {"title a\npackage P #lightblue {\n[A] #lightblue\n}",
         "title z\npackage P #pink {\n[A] #pink\n}", "2 elements recoloured"},
        {"title a\nautonumber\n" + calls, "title z\nautonumber 5\n" + calls,
         "3 arrows renumbered"}};
    std::array<Files, 2> versions;
    for (std::size_t i = 0; i < cases.size(); ++i)
        for (std::size_t age = 0; age < versions.size(); ++age)
            versions.at(age)["figures/" + std::to_string(i) + ".puml"] = uml(cases[i].at(age));
    const std::string report = reviewed(versions[0], versions[1]);
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const std::string line = "/" + std::to_string(i) + ".svg: changed: " +
                                 (contains(cases[i][2], "reworded") ? "" : "1 label reworded, ") +
                                 cases[i][2];
        CHECK_THAT(report, Has(line + ';') || Has(line + '\n'));
    }
    CHECK_THAT(report, Has("- yes (on paid? → ship)\n  + no (on paid? → ship)") &&
                           Has("+ arrow B → A (diamond"));
}

TEST_CASE("a new layout or scale is no edit") {
    const std::string classes = "class Cart {\n+total\n}\nCart \"1\" *-- \"n\" Item : holds "
                                ">\nItem <|-- Book\nBook ..> Cart\nnote left of Book : rare";
    const std::string steps =
        "start\nwhile (more?) is (yes)\n:read the next line of it;\nendwhile (no)\nstop";
    const std::string report =
        reviewed({{"figures/a.puml", uml(classes)},
                  {"figures/b.puml", uml(classes)},
                  {"figures/c.puml", uml(steps)},
                  {"figures/d.puml", uml("a -> b : x\nb ->> c")}},
                 {{"figures/a.puml",
                   uml("left to right direction\n" + replace_all(classes, "..>", ".up.>"))},
                  {"figures/b.puml", uml("scale 1.5\n" + classes)},
                  {"figures/c.puml", uml("skinparam wrapWidth 70\n" + steps)},
                  {"figures/d.puml", uml("participant c\nparticipant b\na -> b : x\nb ->> c")}});
    CHECK_THAT(report, Has("4 figures differ: 4 changed") && !Has("changed: "));
}

TEST_CASE("diff shows a change of the dark colours") {
    const Files before{{"figrender.toml", "dark = 'auto'"},
                       {"figures/a.puml", uml("a -> b : pay")},
                       {"figures/b.puml", uml("a -> b : pay")}};
    CHECK_THAT(
        reviewed(before, {{"figrender.toml", "dark = 'auto'\n[dark_colors]\n'#E2E2F0' = '#402020'"},
                          {"figures/b.puml", uml("a -> b : buy")}}),
        Has("a.svg: changed; its colours on a dark page changed") &&
            Has("or changed size; its colours on a dark page changed"));
    CHECK_THAT(reviewed(before, {{"figures/a.puml", uml("participant a #pink\na -> b : pay")}}),
               Has("recoloured") && !Has("dark page"));
}

TEST_CASE("a figure with the same participants as a removed one is not taken for it") {
    const std::string cast =
        "participant Shop\nparticipant Bank\nparticipant Post\nparticipant Buyer\n";
    const Files before{
        {"figures/pay.puml",
         uml(cast + "Shop -> Bank : charge\nBank -> Shop : ok\nShop -> Post : send")}};
    CHECK_THAT(reviewed(before, {{"figures/pay.puml", ""},
                                 {"figures/refund.puml", uml(cast + "Buyer -> Shop : return")}}),
               Has("1 added, 1 removed"));
    CHECK_THAT(reviewed(before, {{"figures/pay.puml", ""},
                                 {"figures/buy.puml",
                                  replace_all(before.begin()->second, "send", "ship")}}),
               Has("renamed and changed: 1 label reworded"));
}

TEST_CASE("diff warns when the languages of a figure drift apart") {
    const std::string english = "a -> b : Place an order\nb -> c";
    const std::string chinese = "a -> b : 下单\nb -> c";
    const Files twins{{"figures/a.en.puml", uml(english)}, {"figures/a.zh.puml", uml(chinese)}};
    CHECK_THAT(reviewed(twins, {{"figures/a.en.puml", uml(english + "\nc -> a")}}),
               Has("a.svg: warning: it has edits that zh lacks: arrow added"));
    CHECK_THAT(reviewed(twins, {{"figures/a.en.puml", uml(english + "\nc -> a : Confirm")},
                                {"figures/a.zh.puml", uml(chinese + "\nc -> a : 确认")}}),
               !Has("arning"));

    const Files translated{{"figures/a.en.puml", uml(english)},
                           {"figures/a.zh.po", catalog_of({{"Place an order", "下单"}})}};
    CHECK_THAT(reviewed(translated,
                        {{"figures/a.en.puml", uml(replace_all(english, "an order", "orders"))}}),
               Has("a.zh.svg: warning: a label seems to have fallen back to en: Place orders") &&
                   !Has("a.svg: warning: a label"));
    CHECK_THAT(
        reviewed(translated, {{"figures/a.zh.po", catalog_of({{"Place an order", "订购"}})}}),
        Has("1 label reworded") && !Has("arning"));
}

TEST_CASE("a change that no pixel of the light picture shows is still a change") {
    const auto graph = [](const std::string& first, const std::string& second) {
        return "graph { a [URL=" + first + "]; b [URL=" + second + "] }";
    };
    const auto logo = [](const std::string& colour) {
        return "<svg width='9' height='9'><style>@media (prefers-color-scheme: dark){rect{fill:" +
               colour + "}}</style><rect width='9' height='9'/></svg>";
    };
    CHECK_THAT(reviewed({{"figrender.toml", "copy = ['logo.svg']\n[graphviz]\nrender = true"},
                         {"figures/a.dot", graph("x", "y")},
                         {"figures/logo.svg", logo("white")}},
                        {{"figures/a.dot", graph("y", "x")}, {"figures/logo.svg", logo("red")}}),
               Has("a.svg: changed: 2 links added, 2 links removed") && Has("+ link y (on a)") &&
                   Has("logo.svg: changed; its colours on a dark page changed"));
}

TEST_CASE("labels that change shapes in a drawing take no arrow or colour with them") {
    const auto drawing = [](const std::string& wide, const std::string& narrow) {
        return "<svg width='420' height='200' font-size='14' text-anchor='middle'>"
               "<rect x='10' y='10' width='200' height='50' fill='#fcc'/>"
               "<rect x='300' y='10' width='90' height='50' fill='#ccf'/>"
               "<rect x='10' y='140' width='200' height='50' fill='#cfc'/>"
               "<path d='M110 60V132' stroke='black'/><path d='M106 132h8l-4 8z'/>"
               "<text x='110' y='40'>" +
               wide + "</text>" + narrow + "<text x='110' y='170'>Memory</text></svg>";
    };
    const std::string one_line = "<text x='345' y='40'>Cache</text>";
    const std::string wrapped =
        "<text x='345' y='32'>Local data</text><text x='345' y='48'>share</text>";
    CHECK_THAT(reviewed({{"figures/a.svg", drawing("Local data share", one_line)}},
                        {{"figures/a.svg", drawing("Cache", wrapped)}}),
               Has("a.svg: changed: 2 labels swapped\n"));
}

TEST_CASE("a label that only gains a space is reworded, and not swapped") {
    CHECK_THAT(reviewed({{"figures/a.svg", drawing_to_review("调用API")}},
                        {{"figures/a.svg", drawing_to_review("调用 API")}}),
               Has("a.svg: changed: 1 label reworded"));
}

TEST_CASE("a step that is put among equal boxes rewords none of them") {
    const auto steps = [](const std::string& second) {
        return "@startuml\n:下单;\n" + second + ":付款;\n:发货;\n:收货;\n@enduml\n";
    };
    CHECK_THAT(reviewed({{"figures/a.puml", steps("")}}, {{"figures/a.puml", steps(":核对;\n")}}),
               Has("1 element added") && Has("+ 核对") && !Has("reworded"));
}

TEST_CASE("diff lists a change in what a screen reader says") {
    const auto drawing = [](const std::string& words) {
        return "<svg width='9' height='9'>" + words + "<rect width='9' height='9'/></svg>";
    };
    CHECK_THAT(
        reviewed({{"figures/a.svg", drawing("<desc>Sales rose</desc>")}},
                 {{"figures/a.svg", drawing("<title>Sales</title><desc>Sales fell</desc>")}}),
        Has("a.svg: changed: 1 description added, 1 description reworded\n") &&
            Has("- description Sales rose") && Has("+ description Sales fell"));
}

TEST_CASE("diff tells a graph's shapes and heads apart") {
    const std::string settings = "[graphviz]\nrender = true";
    CHECK_THAT(reviewed({{"figrender.toml", settings},
                         {"figures/a.dot",
                          "digraph { a [shape=box]; a -> b; b -> c [dir=both, arrowtail=dot] }"}},
                        {{"figures/a.dot", "digraph { a [shape=diamond]; a -> b [arrowhead=inv]; b "
                                           "-> c [dir=both, arrowhead=dot, color=red] }"}}),
               Has("1 element restyled, 1 arrow reversed, 1 arrow restyled, 1 arrow recoloured"));
}

TEST_CASE("in a grid or a chart, a place is what is said") {
    const auto gantt = [](const std::string& name, const std::string& days) {
        return "@startgantt\n[" + name + "] lasts 20 days\n[Test] lasts " + days +
               " days\n@endgantt\n";
    };
    const auto grid = [](const std::string& title, const std::string& column) {
        return "styles:\n  hot: {fill: '#FDD'}\nlayers:\n  - rows: [[a]]\nboxes:\n  a:\n    "
               "title: " +
               title +
               "\n    grid: {rows: 2, columns: 6, cell: 24, number: both}\n    marks: [{at: '0, " +
               column + "', style: hot}]\n";
    };
    CHECK_THAT(
        reviewed({{"figures/plan.puml", gantt("Draft", "10")},
                  {"figures/banks.fig.yaml", grid("Banks", "0")}},
                 {{"figures/plan.puml", gantt("Write", "13")},
                  {"figures/banks.fig.yaml", grid("Banks of the shared memory, in turn", "4")}}),
        Has("plan.svg: changed: 1 label reworded, 1 element resized") &&
            Has("banks.svg: changed: 1 label reworded, 1 shape moved"));
}

TEST_CASE("a grid that grows, or an element with red text, brings no other edits and hides none") {
    const auto grid = [](const std::string& columns) {
        return "styles: {hot: {fill: '#FDD'}}\nlayers: [{rows: [[a]]}]\nboxes:\n  a:\n    grid: "
               "{rows: 4, columns: " +
               columns +
               ", cell: 40}\n    marks: [{at: ':, :', style: hot, text: '{row},{column}'}]\n";
    };
    const auto graph = [](const std::string& port, const std::string& colour) {
        return "digraph { a [shape=record, label=\"<l>l|<r>r\"]; a:" + port +
               " -> b; c [color=" + colour + ", fontcolor=" + colour + "] }";
    };
    CHECK_THAT(
        reviewed({{"figrender.toml", "[graphviz]\nrender = true"},
                  {"figures/grid.fig.yaml", grid("4")},
                  {"figures/ports.dot", graph("l", "blue")}},
                 {{"figures/grid.fig.yaml", grid("5")}, {"figures/ports.dot", graph("r", "red")}}),
        Has("grid.svg: changed: 4 labels added;") && Has("+ arrow l[r] → b"));
}

} // namespace figrender::test
