#include "base/strings.hpp"
#include "cli/catalogs.hpp"
#include "cli/watcher.hpp"
#include "support/catch.hpp"

#include <fmt/format.h>

#include <random>

using namespace figrender;
using namespace figrender::test;

TEST_CASE("a language is added gradually, and its catalog is an input like any other") {
    const Sandbox box(Files{{"figrender.toml", "languages = ['en', 'ja']"},
                            {"figures/call.en.puml", uml("a -> b : order\nb -> a : receipt")}});
    CHECK_THAT(box.build({"translate", "--to", "ja"}, without_tools()).output,
               Has("wrote figures/call.ja.po: 2 messages, 2 empty"));
    fill_in(box, "figures/call.ja.po", "order", "注文");
    CHECK_THAT(box.build().errors, Has("\"receipt\" is not translated into ja"));
    CHECK(shows(box.read("docs/img/call.ja.svg"), "注文"));
    CHECK(shows(box.read("docs/img/call.ja.svg"), "receipt"));
    CHECK_THAT(box.figrender({"lint"}).errors, Has("\"receipt\" has no ja translation"));

    fill_in(box, "figures/call.ja.po", "receipt", "receipt");
    CHECK(box.figrender({"check"}).status == 1);
    const RunResult rebuilt = box.build();
    CHECK(rebuilt.errors.empty());
    CHECK_THAT(rebuilt.output, Has("1 rendered, 1 fresh"));
    for (const char* command : {"check", "verify", "lint"})
        CHECK(box.figrender({command}).status == 0);

    box.write("figures/call.en.puml", uml("a -> b : order\nb --> a : receipt"));
    CHECK_THAT(box.figrender({"check"}).errors, Has("call.ja.po") && Has("call.en.puml"));
}

TEST_CASE("specs, graphs, drawings and fragments take catalogs") {
    const Sandbox box(
        Files{{"figrender.toml", "languages = ['en', 'zh', 'ja']\n[graphviz]\nrender = true"},
              {"figures/spec.fig.yaml",
               "layers: [{rows: [[a]]}]\nboxes: {a: {title: {en: Queue, zh: 队列}}}"},
              {"figures/graph.en.dot", "digraph { a [label=Queue] }"},
              {"figures/drawing.en.svg", drawn("Queue")},
              {"figures/_actors.iuml", "actor \"Queue\" as q\n"},
              {"figures/call.en.puml", uml("!include _actors.iuml\nq -> q")}});
    box.build({"translate", "--to", "ja"});
    for (const std::string name : {"spec", "graph", "drawing", "_actors"})
        fill_in(box, "figures/" + name + ".ja.po", "Queue", "キュー");
    CHECK(box.build().errors.empty());
    for (const std::string name : {"spec", "graph", "drawing", "call"}) {
        CHECK(shows(box.read("docs/img/" + name + ".svg"), "Queue"));
        CHECK(shows(box.read("docs/img/" + name + ".ja.svg"), "キュー"));
    }
    CHECK(shows(box.read("docs/img/spec.zh.svg"), "队列"));
}

TEST_CASE("the identifiers that specs and graphs draw can be asked for") {
    const Sandbox box(Files{{"figrender.toml", "[graphviz]\nrender = true"},
                            {"figures/spec.fig.yaml", "layers: [{rows: [[cache]]}]"},
                            {"figures/graph.en.dot", "digraph { cache -> b; b [label=1] }"}});
    box.build({"translate", "--to", "zh", "--names"});
    for (const std::string name : {"spec", "graph"})
        fill_in(box, "figures/" + name + ".zh.po", "cache", "缓存");
    CHECK(box.build().errors.empty());
    for (const std::string name : {"spec", "graph"})
        CHECK(shows(box.read("docs/img/" + name + ".zh.svg"), "缓存"));
}

TEST_CASE("a twin wins over a catalog, with a warning") {
    const Sandbox box(Files{{"figures/a.en.svg", drawn("Pay")},
                            {"figures/a.zh.svg", drawn("付款")},
                            {"figures/a.zh.po", entry("Pay", "支付")}});
    CHECK_THAT(box.build().errors, Has("a.zh.po: warning: this catalog is not used"));
    CHECK(shows(box.read("docs/img/a.zh.svg"), "付款"));
}

TEST_CASE("an error in a translation points into the catalog, and spares the source's language") {
    const auto [translation, message] = GENERATE(table<std::string, std::string>({
        {"\U0010FFFD 仓库", "U+10FFFD"},
        {"商店", "would both be called"},
    }));
    const Sandbox box(
        Files{{"figures/a.en.puml", uml("[The shop] --> [The store]")},
              {"figures/a.zh.po", entry("The shop", "商店") + entry("The store", translation)}});
    const RunResult result = box.figrender();
    CHECK(result.status == 1);
    CHECK_THAT(result.errors, Has("figures/a.zh.po:5: error:") && Has(message));
    CHECK(box.has("docs/img/a.svg"));
}

TEST_CASE("catalogs pass and survive gettext's own tools, a byte-order mark and CRLF") {
    const Sandbox box(Files{
        {"figures/a.en.puml", uml("a -> b : say \"100%\"\\nnow\nnote left\none\ntwo\nend note")}});
    const std::string path = "figures/a.zh.po";
    box.build({"translate", "--to", "zh"});
    box.write(path, translate_all(box.read(path), into_han));
    box.build();
    const std::string picture = box.read("docs/img/a.zh.svg");
    CHECK(shows(picture, into_han("two")));

    for (const std::string command :
         {"msgfmt --check -o /dev/null $0", "msgcat --width=20 -o $0 $0",
          "msgmerge -q --sort-output -o $0 $0 $0"}) {
        CAPTURE(command);
        CHECK(run({{"sh", "-c", command, path}, box.root()}).succeeded());
        CHECK(box.build({"--force"}).errors.empty());
        CHECK(box.read("docs/img/a.zh.svg") == picture);
    }
    box.write(path, "\xEF\xBB\xBF" + replace_all(box.read(path), "\n", "\r\n"));
    CHECK(box.build({"--force"}).errors.empty());
    CHECK(box.read("docs/img/a.zh.svg") == picture);
}

TEST_CASE("a damaged catalog is not rewritten") {
    const std::string damaged = entry("Pay", "付款") + "<<<<<<< HEAD\n";
    const Sandbox box(Files{{"figures/a.en.svg", drawn("Pay now")}, {"figures/a.zh.po", damaged}});
    const RunResult result = box.figrender({"translate", "--to", "zh"});
    CHECK(result.status == 1);
    CHECK_THAT(result.errors, Has("figures/a.zh.po:4: error: this catalog is damaged"));
    CHECK(box.read("figures/a.zh.po") == damaged);
}

TEST_CASE("watch follows a catalog and the source that it translates") {
    const Sandbox box(Files{{"figures/a.en.svg", drawn("Pay")},
                            {"figures/a.zh.po", entry("Pay", "付款") + entry("Ship", "发货")}});
    Watcher watcher(box, {"--no-serve"});
    box.write("figures/a.en.svg", drawn("Ship"));
    CHECK(watcher.draws("docs/img/a.zh.svg", "发货"));
    box.write("figures/a.zh.po", entry("Ship", "寄出"));
    CHECK(watcher.draws("docs/img/a.zh.svg", "寄出"));
}

TEST_CASE("a variable that is drawn as written gets a warning") {
    const Sandbox box(
        Files{{"figures/a.puml", uml("!$known = \"x\"\na -> b : $known $unknown $5")}});
    CHECK_THAT(box.build().errors,
               Has("a.puml:3:17: warning: $unknown is drawn as it is written") &&
                   !Has("$known is"));
}

TEST_CASE("a label of several lines may be translated as one") {
    const std::string source =
        GENERATE(as<std::string>(), "@startwbs\n* 1\n**:One\ntwo;\n@endwbs\n",
                 uml("(*) --> \"One\ntwo\"\n--> (*)"), uml("(*) --> \"One\ntwo\" as a\na --> (*)"),
                 uml("start\nif (One\ntwo) then\n:1;\nendif"));
    const Sandbox box(
        Files{{"figures/a.en.puml", source}, {"figures/a.zh.po", entry("One\ntwo", "一 二")}});
    CAPTURE(source);
    CHECK(box.build().errors.empty());
    CHECK(shows(box.read("docs/img/a.zh.svg"), "一 二"));
    CHECK(shapes_in(box.read("docs/img/a.zh.svg")) == shapes_in(box.read("docs/img/a.svg")));
}

TEST_CASE("ordinary punctuation in a translation is drawn as it is") {
    const auto [body, message, translation, drawn] =
        GENERATE(table<std::string, std::string, std::string, std::string>({
            {"participant \"Buy\" as 1", "Buy", "“购买”按钮", "“购买”按钮"},
            {"note over \"Buy\" : 1", "Buy", "买：\"核心\"", "买：&quot;核心&quot;"},
            {"!$n = 5\n1 -> 2 : up to $n times", "up to $n times", "最多$n次", "最多5次"},
            {"autonumber \"Step 0:\"\n1 -> 2", "Step 0:", "步骤0：", "步骤1："},
        }));
    const Sandbox box(
        Files{{"figures/a.en.puml", uml(body)}, {"figures/a.zh.po", entry(message, translation)}});
    CAPTURE(body);
    CHECK(box.build().errors.empty());
    CHECK(shows(box.read("docs/img/a.zh.svg"), drawn));
    CHECK_THAT(box.read("docs/img/a.zh.svg"), !Has("U+"));
}

TEST_CASE("a translated field stays a field, and a method a method") {
    const Sandbox box(
        Files{{"figures/a.zh.puml", uml("class A {\n+下单() [[[a.html]]]\n+重量\n+size\n}")},
              {"figures/a.en.po",
               entry("下单() [[[a.html]]]", "order [[[a.html]]]") + entry("重量", "weight (kg)")}});
    box.build();
    CHECK(labels_of(box.read("docs/img/a.svg")) ==
          std::vector<std::string>{"C", "A", "weight (kg)", "size", "order"});
}

TEST_CASE("whatever a translation holds is drawn as text, or refused at its line") {
    struct Sample {
        std::string extension;
        std::string text;
        std::string message = "The label";
        std::string context;
    };
    const std::vector<Sample> sources{
        {"puml", uml("participant \"The label\" as a\na -> b")},
        {"puml", uml("a -> b : The label")},
        {"puml", uml("a -> b\nnote left\nThe label\nend note")},
        {"puml", uml("a -> b\nalt The label\nb -> a\nend")},
        {"puml", uml("title The label\na -> b")},
        {"puml", uml("start\n:The label;\nstop")},
        {"puml", uml("start\nif (The label) then\n:x;\nendif")},
        {"puml", uml("[The label] --> [b]")},
        {"puml", uml("(The label) --> (b)")},
        {"puml", uml("class a\nclass b\na --> b : The label")},
        {"puml", uml("!procedure $box($text)\nrectangle \"$text\" as a\n!endprocedure\n$box(\"The "
                     "label\")")},
        {"puml", "@startmindmap\n* x\n** The label\n@endmindmap\n"},
        {"puml", "@startgantt\n[The label] lasts 2 days\n@endgantt\n"},
        {"puml", "@startwbs\n* x\n**:The\nlabel;\n@endwbs\n", "The\nlabel"},
        {"puml", uml("start\nif (The\nlabel) then\n:x;\nendif"), "The\nlabel"},
        {"puml", uml("a -> b\nnote left\n{{\nc -> d : The label\n}}\nend note")},
        {"puml", uml("a ->(9) b : The label")},
        {"puml", uml("autonumber \"The label\"\na -> b")},
        {"puml", uml("a -> b\ngroup x [The label]\nb -> a\nend")},
        {"puml", uml("class a <<The label>>")},
        {"puml", uml("!include <C4/C4_Context>\nAddElementTag(\"The label\")\nSystem(a, a, "
                     "$tags=\"The label\")\nSHOW_LEGEND()")},
        {"puml", uml("Buyer -> b"), "Buyer", "verbatim"},
        {"puml", uml("!include <C4/C4_Context>\nSystem(a, a)\nSHOW_LEGEND()"), "system", "C4"},
        {"puml", uml("!include <C4/C4_Context>\nSystem(a, a)\nLAYOUT_WITH_LEGEND()"), "system",
         "C4"},
        {"puml", "@startgantt\nProject starts 2026-06-01\n[x] lasts 7 days\n@endgantt\n", "Mo",
         "weekday"},
        {"dot", "digraph { a [label=\"The label\"]; a -> b }"},
        {"dot", "digraph { a [shape=record, label=\"The label|x\"] }"},
        {"dot", "digraph { a [label=<<b>The label</b>>] }"},
        {"svg", drawn("The label")},
        {"fig.yaml", "layers: [{rows: [[a]]}]\nboxes: {a: {title: {en: The label}}}"}};
    const std::vector<std::string> pieces{"\"",
                                          ";",
                                          ":",
                                          "[",
                                          "]",
                                          "(",
                                          ")",
                                          "{",
                                          "}",
                                          "|",
                                          "<",
                                          ">",
                                          "'",
                                          "/'",
                                          "\\",
                                          "\n",
                                          "\n",
                                          " ",
                                          "\n@enduml\n",
                                          "@startuml",
                                          "\nend note\n",
                                          "\nx -> y\n",
                                          "\" as z\nactor \"",
                                          "</text><rect/>",
                                          "\n!include secret.iuml\n",
                                          "<img:secret.iuml>",
                                          "%load_json(\"secret.iuml\")"};
    constexpr std::size_t rounds = 4;
    std::mt19937 random(15); // NOLINT(cert-msc32-c,cert-msc51-cpp): the same cases on every run.
    const Sandbox box(Files{{"figrender.toml", "[graphviz]\nrender = true"},
                            {"figures/secret.iuml", "actor Secret\n"}});
    for (std::size_t i = 0; i < sources.size() * rounds; ++i) {
        const auto& [extension, text, message, context] = sources[i % sources.size()];
        std::string translation = random() % 2 == 0 ? "甲" : "";
        for (int piece = 0; piece < 4; ++piece)
            translation += pieces[random() % pieces.size()];
        box.write(
            fmt::format("figures/{}{}.{}", i, extension == "fig.yaml" ? "" : ".en", extension),
            text);
        box.write(fmt::format("figures/{}.zh.po", i), entry(message, translation + "乙", context));
    }
    const std::string errors = box.figrender().errors;

    std::size_t drawn_as_text = 0;
    for (std::size_t i = 0; i < sources.size() * rounds; ++i) {
        const std::string catalog = fmt::format("figures/{}.zh.po", i);
        const std::string output = fmt::format("docs/img/{}.zh.svg", i);
        const Sample& sample = sources[i % sources.size()];
        CAPTURE(sample.text, box.read(catalog));
        if (!box.has(output)) {
            CHECK_THAT(errors, Has(catalog + (sample.context.empty() ? ":2: error" : ":3: error")));
            continue;
        }
        ++drawn_as_text;
        CHECK_THAT(join(labels_of(box.read(output)), ""),
                   Has("乙") && !Has("Secret") && !Has("U+"));
        CHECK(shapes_in(box.read(output)) ==
              shapes_in(box.read(fmt::format("docs/img/{}.svg", i))));
        CHECK_THAT(box.read("figrender.lock/" + catalog + ".toml"), !Has("figures/secret"));
    }
    CHECK(drawn_as_text > sources.size() * rounds * 3 / 4);
}

TEST_CASE("corpus: a catalog that keeps each message changes no picture, and one in Han no shape") {
    const auto corpus = external_data("corpus/public/figures");
    if (!corpus)
        return;
    const Sandbox box(Files{{"figrender.toml", "languages = ['en', 'fr', 'zh', 'ja']"}});
    copy_into(box, *corpus, "figures");
    for (const auto& [language, translate] :
         {std::pair("fr", &unchanged), {"zh", into_han}, {"ja", into_other_words}}) {
        box.build({"translate", "--to", language});
        for (const auto& [path, text] : box.files("figures"))
            if (path.ends_with(fmt::format(".{}.po", language)))
                box.write("figures/" + path, translate_all(text, translate));
    }
    box.figrender();
    std::size_t compared = 0;
    for (const auto& [path, svg] : box.files("docs")) {
        if (!path.ends_with(".fr.svg"))
            continue;
        CAPTURE(path);
        const std::string stem = "docs/" + path.substr(0, path.rfind(".fr.svg"));
        CHECK(labels_of(svg) == labels_of(box.read(stem + ".svg")));
        CHECK(shapes_in(box.read(stem + ".zh.svg")) == shapes_in(svg));
        CHECK(elements_in(box.read(stem + ".ja.svg")) == elements_in(svg));
        ++compared;
    }
    CHECK(compared > 35);
}

TEST_CASE(
    "a catalog that is a link stays one, and keeps the messages of every figure that shares it") {
    const Sandbox box({{"figures/a.en.svg", drawn("pay")},
                       {"figures/b.en.svg", drawn("ship")},
                       {"words/zh.po", entry("pay", "付款")}});
    box.link("figures/a.zh.po", "../words/zh.po");
    box.link("figures/b.zh.po", "../words/zh.po");
    box.build({"translate", "--to", "zh"});
    CHECK(fs::is_symlink(box.root() / "figures/b.zh.po"));
    CHECK_THAT(box.read("words/zh.po"),
               Has("\nmsgid \"pay\"\nmsgstr \"付款\"") && Has("\nmsgid \"ship\""));
}

TEST_CASE("a source that was renamed without its catalog is offered the old translations") {
    const Sandbox box(
        {{"figures/new.en.svg", drawn("pay")}, {"figures/old.zh.po", entry("pay", "付款")}});
    box.build({"translate", "--to", "zh"});
    CHECK_THAT(box.read("figures/new.zh.po"),
               Has("Suggested from figures/old.zh.po") && Has("#, fuzzy") && Has("付款"));
}

TEST_CASE("nodes stay apart, and are drawn as written, whatever their names are translated as") {
    const Sandbox box(
        {{"figrender.toml", "[graphviz]\nrender = true"},
         {"figures/a.en.dot",
          R"(digraph { "To order" -> "An order" -> "Pass rate"; 完 [label="End"]; "Done now" })"},
         {"figures/a.zh.po", entry("To order", "订单") + entry("An order", "订单") +
                                 entry("Pass rate", "% 通过") + entry("Done now", "完") +
                                 entry("End", "终")}});
    box.build();
    CHECK(labels_of(box.read("docs/img/a.zh.svg")) ==
          std::vector<std::string>{"订单", "订单", "% 通过", "终", "完"});
}
