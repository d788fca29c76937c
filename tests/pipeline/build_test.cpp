#include "support/catch.hpp"
#include "support/fakes.hpp"
#include "support/samples.hpp"

#include <future>

using namespace figrender;
using namespace figrender::test;

TEST_CASE("a build renders what is stale, and leaves the survey as a new one would be") {
    FakeProject project(Files{{"figures/a.en.puml", "one\ntwo"}, {"figures/b.zh.puml", "三"}});
    CHECK(project.build().at("figures/a.en.puml").value.written ==
          std::vector<std::string>{"docs/img/a.svg", "docs/img/a-2.svg"});
    const Figure afresh = survey_project(project.open()).figures.front();
    CHECK_FALSE(afresh.stale);
    CHECK(afresh.record == project.survey.figures.front().record);
    CHECK(afresh.outputs.back().id == OutputId{"a", "en", 2});

    project.files.write("figures/b.zh.puml", "四");
    const auto results = project.build();
    CHECK(state_of(results.at("figures/a.en.puml")) == "fresh");
    CHECK(results.at("figures/b.zh.puml").value.reason == "the source changed");
    CHECK(shows(project.files.read("docs/img/b.zh.svg").value(), "四"));
}

TEST_CASE("a source that is saved while it renders is stale afterwards") {
    FakeProject project(Files{{"figures/a.en.puml", "old"}});
    project.produce = [&](const Task& task) {
        Result<Product> product = FakeProject::draw_lines(task);
        project.files.write("figures/a.en.puml", "new");
        return product;
    };
    project.build();
    CHECK(survey_project(project.open()).figures.front().stale.value().kind == "source-changed");
}

TEST_CASE("every error of a source is reported, and its last good output stays") {
    FakeProject project(Files{{"figures/a.en.puml", "good"}, {"figures/b.en.puml", "good"}});
    project.build();
    project.files.write("figures/a.en.puml", "fail\nnew\nfail");
    project.files.write("figures/b.en.puml", "new");
    const Diagnostics errors = project.build().at("figures/a.en.puml").diagnostics;
    REQUIRE(errors.size() == 2);
    CHECK(errors.back().location.line == 3);
    CHECK_FALSE(has_setup_errors(errors));
    CHECK(shows(project.files.read("docs/img/a.svg").value(), "good"));
    CHECK(shows(project.files.read("docs/img/b.svg").value(), "new"));
}

TEST_CASE("a forced build that fails makes its figure stale, unless the machine is at fault") {
    FakeProject project(Files{{"figures/a.en.puml", "good"}});
    project.build();
    project.produce = [](const Task&) -> Result<Product> { throw SetupError({}, "no Java"); };
    CHECK(has_setup_errors(project.build({.force = true}).begin()->second.diagnostics));
    CHECK(state_of(project.build().begin()->second) == "fresh");

    project.produce = [](const Task&) -> Result<Product> { throw InputError({}, "broken"); };
    CHECK(project.build({.force = true}).begin()->second.diagnostics.at(0).location.path ==
          "figures/a.en.puml");
    CHECK(project.build().begin()->second.value.reason == "its last build failed");
}

TEST_CASE("results come in the order of the sources when the first finishes last") {
    FakeProject project(
        Files{{"figures/a.en.puml", "a"}, {"figures/b.en.puml", "b"}, {"figures/c.en.puml", "c"}});
    // There are two threads, so `c` starts only when `b` has been committed.
    std::promise<void> last_has_started;
    bool second_was_written_first = false;
    project.produce = [&](const Task& task) {
        if (task.source.name == "c")
            last_has_started.set_value();
        if (task.source.name == "a") {
            last_has_started.get_future().wait();
            second_was_written_first = project.files.exists("docs/img/b.svg");
        }
        return FakeProject::draw_lines(task);
    };
    project.build();
    CHECK(second_was_written_first);
    CHECK(project.reported ==
          std::vector<std::string>{"figures/a.en.puml", "figures/b.en.puml", "figures/c.en.puml"});
}

TEST_CASE("a page that another source claims fails the whole source") {
    FakeProject project(Files{{"figures/a.en.puml", "one\ntwo"}, {"figures/a-2.en.puml", "own"}});
    CHECK(project.build().at("figures/a.en.puml").diagnostics.at(0).rule == collision_rule);
    CHECK_FALSE(project.files.exists("docs/img/a.svg"));
    CHECK(shows(project.files.read("docs/img/a-2.svg").value(), "own"));
}

TEST_CASE("a dropped page is an orphan until it is pruned") {
    FakeProject project(Files{{"figures/a.en.puml", "one\ntwo"}});
    project.build();
    project.files.write("figures/a.en.puml", "one");
    project.build();
    CHECK(project.survey.orphans.at(0).path == "docs/img/a-2.svg");
    project.build({.prune = true});
    CHECK(project.files.list("docs") == std::vector<std::string>{"img/a.svg"});
}

TEST_CASE("every kind of source has a producer") {
    for (const SourceKind& kind : source_kinds())
        CHECK(kind.make_producer({}) != nullptr);
}

TEST_CASE("an exception that nobody foresaw fails only its own figure") {
    FakeProject project(Files{{"figures/a.svg", "a"}, {"figures/b.svg", "b"}});
    project.produce = [](const Task& task) {
        if (task.source.name == "a")
            throw std::out_of_range("map::at");
        return FakeProject::draw_lines(task);
    };
    const auto results = project.build();
    CHECK(results.at("figures/a.svg").diagnostics.at(0).location.path == "figures/a.svg");
    CHECK(results.at("figures/b.svg").ok());
}
