#include "support/catch.hpp"
#include "support/fakes.hpp"
#include "watch/retry_policy.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

/// A policy, and a project whose first figure is the one that fails.
struct Retries {
    explicit Retries(const Files& files) : fake(files) { look(); }

    void look(const std::string& config_text = "") {
        survey = survey_project(project);
        policy.look_at(survey, config_text);
    }

    /// A build that read `input`, after which `meanwhile` happened.
    Result<Built> note(
        const std::string& input, const Diagnostics& diagnostics,
        const std::function<void()>& meanwhile = [] {}) {
        InputReader reader(fake.files);
        reader.read(input);
        meanwhile();
        Result<Built> result{{.figure = &survey.figures.front(), .inputs = reader.inputs()},
                             diagnostics};
        policy.note(project, result);
        return result;
    }

    bool should_build(const watch::Paths& touched = {}) const {
        InputStates states(fake.files);
        return policy.should_build(project, survey.figures.front().source, touched, states);
    }

    FakeProject fake;
    Project project = fake.open();
    Survey survey;
    watch::RetryPolicy policy;
};

} // namespace

TEST_CASE("a failure is tried again only when something that it depends on differs") {
    Retries retries(Files{{"figures/a.en.puml", "a"}, {"part", "1"}});
    CHECK(retries.should_build());
    retries.note("part", {{.message = "failed"}});
    retries.fake.files.write("figures/unrelated.en.puml", "b");
    retries.look();
    REQUIRE_FALSE(retries.should_build({"/fake/project/figures/unrelated.en.puml"}));

    SECTION("an input is saved again") {
        CHECK(retries.should_build({"/fake/project/part"}));
    }
    SECTION("an input changes") {
        retries.fake.files.write("part", "2");
        CHECK(retries.should_build());
    }
    SECTION("the file at its output changes") {
        retries.fake.files.write("docs/img/a.svg", "mine");
        CHECK(retries.should_build());
    }
    SECTION("the configuration changes") {
        retries.look("text = 'system'");
        CHECK(retries.should_build());
    }
}

TEST_CASE("a collision is tried again when a source comes or goes") {
    Retries retries(Files{{"figures/a.en.puml", "a"}, {"figures/b.en.puml", "b"}});
    retries.note("figures/a.en.puml", {{.rule = collision_rule}});
    CHECK_FALSE(retries.should_build());
    retries.fake.files.remove("figures/b.en.puml");
    retries.look();
    CHECK(retries.should_build());
}

TEST_CASE("a generator that keeps changing its own input is stopped") {
    Retries retries(Files{{"figrender.toml", "[[generator]]\nname = 'g'\ncommand = ['g']"}});
    std::string log;
    const auto append = [&] { retries.fake.files.write("log", log += '.'); };
    for (int run = 1; run < 5; ++run)
        CHECK(retries.note("log", {}, append).ok());
    CHECK_THAT(retries.note("log", {}, append).diagnostics.at(0).message, Has("log changes"));
    CHECK_FALSE(retries.should_build({"/fake/project/log"}));
    append();
    CHECK(retries.should_build());
}
