#include "support/catch.hpp"
#include "support/fakes.hpp"
#include "watch/session.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

/// A session on a fake project.
struct FakeWatch {
    explicit FakeWatch(const Files& files) : project(files) {}

    /// The states that one look reports.
    std::vector<std::string> update(const watch::Paths& touched = {}) {
        session.update(touched);
        return std::exchange(states, {});
    }

    FakeProject project;
    std::vector<std::string> states;
    Diagnostics problems;
    watch::Session session{
        project.files,
        source_kinds(),
        project.engine,
        {.on_result = [this](const Result<Built>& result) { states.push_back(state_of(result)); },
         .on_findings = [this](const Diagnostics& found, const auto&) { problems = found; },
         .on_round_end = [] {}}};
};

using States = std::vector<std::string>;

} // namespace

TEST_CASE("a session builds a failing figure once, and says when undoing mends it") {
    FakeWatch watch(Files{{"figures/a.en.puml", "good"}});
    CHECK(watch.update() == States{"rendered"});
    CHECK(watch.update().empty());
    watch.project.files.write("figures/a.en.puml", "fail");
    CHECK(watch.update() == States{"failed"});
    CHECK(watch.update().empty());
    watch.project.files.write("figures/a.en.puml", "good");
    CHECK(watch.update() == States{"fresh"});
    CHECK(watch.update().empty());
}

TEST_CASE("a session outlives a broken configuration") {
    FakeWatch watch(Files{{"figures/a.en.puml", "good"}, {"figrender.toml", "outptu = 1"}});
    CHECK(watch.update().empty());
    CHECK(has_setup_errors(watch.problems));
    watch.project.files.remove("figrender.toml");
    CHECK(watch.update() == States{"rendered"});
    CHECK(watch.problems.empty());
}

TEST_CASE("a session watches the way to an input that a failed figure looked for") {
    FakeWatch watch(Files{{"figures/a.en.puml", "fail"}});
    watch.project.produce = [](const Task& task) {
        task.reader.read("not/yet/here.iuml");
        return FakeProject::draw_lines(task);
    };
    watch.update();
    for (const char* folder : {"not", "not/yet", "figures"})
        CHECK(watch.session.folders().contains(watch.project.files.root() / folder));
}

TEST_CASE("a save builds its readers alone, unless that cannot settle the project") {
    FakeWatch watch(Files{{"figures/a.en.puml", "one"},
                          {"figures/a-2.en.puml", "rival"},
                          {"figures/b.en.puml", "one"}});
    watch.update();
    const FileTree& files = watch.project.files;
    const auto save = [&](const std::string& path, const std::string& text) {
        files.write(path, text);
        watch::Paths touched{files.root() / path, files.root() / "figures/sed1234"};
        return watch.session.update_after_save(touched);
    };

    files.write("figures/b.en.puml", "unseen");
    CHECK(save("figures/a.en.puml", "two"));
    CHECK(std::exchange(watch.states, {}) == States{"rendered"});
    CHECK_FALSE(save("figures/new.en.puml", "one"));
    CHECK(watch.update().size() == 2);

    const auto rival = files.read("docs/img/a-2.svg");
    CHECK_FALSE(save("figures/a.en.puml", "two\npages"));
    CHECK(files.read("docs/img/a-2.svg") == rival);
    CHECK(watch.update() == States{"failed"});
}
