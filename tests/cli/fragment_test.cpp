#include "support/catch.hpp"
#include "support/samples.hpp"

using namespace figrender;
using namespace figrender::test;

TEST_CASE("check and verify agree when a file with no @start loses its last include") {
    const Sandbox box(Files{{"figures/body.puml", "A -> B"},
                            {"figures/_first.iuml", "!include body.puml"},
                            {"figures/_second.iuml", "!include body.puml"}});
    box.build();
    box.write("figures/_first.iuml", "");
    box.build({"figures/_first.iuml"});
    CHECK(box.figrender({"check"}).status == 0);
    CHECK(box.figrender({"verify"}).status == 0);

    if (GENERATE(false, true))
        box.remove("figures/_second.iuml");
    else
        box.write("figures/_second.iuml", "!include somebody.puml");
    CHECK(box.figrender({"check"}).status == 1);
    CHECK_THAT(box.figrender().errors,
               Has("figures/body.puml:1: error") && Has("nothing includes"));
    CHECK(box.figrender({"check"}).status == 1);
    CHECK(box.figrender({"verify"}).status == 1);
}

TEST_CASE("a twin that includes a file with no @start can be folded") {
    const Sandbox box(Files{{"figures/body.puml", "A -> B"},
                            {"figures/a.en.puml", uml("!include body.puml\nB -> A : paid")},
                            {"figures/a.zh.puml", uml("!include body.puml\nB -> A : 已付")}});
    box.build();
    box.git({"init", "-q"});
    box.git({"add", "."});
    box.git({"commit", "-qm", "Start"});
    box.build({"translate", "--fold", "--from", "zh"});
    CHECK_FALSE(box.has("figures/a.en.puml"));
    box.build();
    CHECK(box.figrender({"check"}).status == 0);
}
