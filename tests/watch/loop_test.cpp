// The loop is driven by hand here, so no rescan can stand in for a file event that never came.

#include "support/catch.hpp"
#include "support/samples.hpp"
#include "watch/loop.hpp"

using namespace figrender;
using namespace figrender::test;

TEST_CASE("every way of saving raises an event that leads to a build") {
    const Sandbox box(Files{{"figures/x/a.svg", drawn("first")}, {"art/b.svg", drawn("first")}});
    fs::create_symlink("../art/b.svg", box.root() / "figures/b.svg");
    Engine engine({});
    watch::Session session(FileTree(box.root()), source_kinds(), engine,
                           {.on_result = [](const auto&) {},
                            .on_findings = [](const auto&, const auto&) {},
                            .on_round_end = [] {}});
    watch::Loop loop(session);
    const auto an_event_draws = [&](const std::string& output, const std::string& label) {
        while (!loop.wait_and_update(std::chrono::seconds(30)).empty())
            if (box.has(output) && shows(box.read(output), label))
                return true;
        return false;
    };
    // The build's own writes raise events too, and must not be taken for the next save's.
    const auto saved = [&](const std::function<void()>& save) {
        while (!loop.wait_and_update(std::chrono::milliseconds(20)).empty()) {
        }
        save();
    };

    saved([&] { box.write("figures/x/a.svg", drawn("in place")); });
    REQUIRE(an_event_draws("docs/x/img/a.svg", "in place"));
    saved([&] { StagedFile(box.root() / "figures/x/a.svg", drawn("renamed")).commit(); });
    REQUIRE(an_event_draws("docs/x/img/a.svg", "renamed"));
    saved([&] { box.write("art/b.svg", drawn("behind a link")); });
    REQUIRE(an_event_draws("docs/img/b.svg", "behind a link"));
    for (const char* label : {"a folder made again", "its next save"}) {
        saved([&] {
            if (label[0] == 'a')
                box.remove("figures/x");
            box.write("figures/x/a.svg", drawn(label));
        });
        REQUIRE(an_event_draws("docs/x/img/a.svg", label));
    }
    saved([&] { box.write("figrender.toml", "output = 'site/{name}{.lang}.svg'"); });
    CHECK(an_event_draws("site/b.svg", "behind a link"));
}

TEST_CASE("a session counts its builds, so that their time is not taken for a rescan's") {
    const Sandbox box(Files{{"figures/a.svg", drawn("a")}});
    Engine engine({});
    watch::Session session(FileTree(box.root()), source_kinds(), engine,
                           {.on_result = [](const auto&) {},
                            .on_findings = [](const auto&, const auto&) {},
                            .on_round_end = [] {}});
    session.update({});
    session.update({});
    CHECK(session.builds() == 1);
    box.remove("docs");
    session.update({});
    CHECK(session.builds() == 2);
}
