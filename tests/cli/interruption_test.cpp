#include "base/strings.hpp"
#include "support/catch.hpp"
#include "support/processes.hpp"
#include "support/samples.hpp"

#include <csignal>
#include <random>
#include <thread>

using namespace figrender;
using namespace figrender::test;

namespace {

/// A built project whose sources have all changed since, and what the next build must make of it.
struct Upgrade {
    explicit Upgrade(int figures, bool with_plantuml = false) {
        const Sandbox box;
        for (const char* word : {"old", "new"}) {
            for (int i = 0; i < figures; ++i)
                box.write("figures/d" + std::to_string(i) + ".svg",
                          drawn(word + std::to_string(i)));
            if (with_plantuml)
                box.write("figures/c.puml", uml(std::string("[A] --> [B] : ") + word));
            before = box.files();
            box.build();
        }
        after = box.files();
    }

    void require_whole_and_mendable(const Sandbox& box) const {
        for (const auto& [path, bytes] : after)
            REQUIRE((box.read(path) == bytes || box.read(path) == before.at(path)));
        box.build();
        REQUIRE(box.files() == after);
    }

    Files before;
    Files after;
};

RunResult run_after(const Sandbox& box, std::vector<std::string> wrapper) {
    Command command = box.command({});
    command.arguments.insert(command.arguments.begin(), wrapper.begin(), wrapper.end());
    return run(command);
}

} // namespace

TEST_CASE("a build killed at any point leaves whole files, and the next one mends the rest") {
    const Upgrade upgrade(30);
    std::mt19937 random(7);
    int unfinished = 0;
    for (int round = 0; round < 40; ++round) {
        const Sandbox box(upgrade.before);
        Process figrender(box.command({}));
        // Counted in outputs and then in microseconds, so that the points do not depend on the
        // machine's speed.
        const std::size_t outputs = 1 + random() % 20;
        while (words(figrender.output(), "\n").size() < outputs)
            REQUIRE(figrender.wait(deadline_in(std::chrono::minutes(1))) == Process::Event::output);
        std::this_thread::sleep_for(std::chrono::microseconds(random() % 600));
        ::kill(figrender.id(), round % 4 == 0 ? SIGINT : SIGKILL);
        REQUIRE(eventually([&] { return figrender.status().has_value(); }));
        unfinished += box.files() != upgrade.after ? 1 : 0;
        upgrade.require_whole_and_mendable(box);
    }
    CHECK(unfinished > 0);
}

TEST_CASE(
    "a build killed between staging and renaming leaves nothing behind, even if its source goes") {
    const Upgrade upgrade(2);
    for (const char* nth_rename : {"1", "2", "3", "4"}) {
        const Sandbox box(upgrade.before);
        run_after(box, {"strace", "-f", "-o", "/dev/null", "-e",
                        std::string("inject=/^rename:signal=KILL:when=") + nth_rename, "sh", "-c",
                        "exec \"$0\" -j1"});
        REQUIRE(box.files().size() > upgrade.after.size());
        const Sandbox emptied(box.files());
        upgrade.require_whole_and_mendable(box);
        emptied.remove("figures/d0.svg");
        emptied.remove("figures/d1.svg");
        emptied.figrender({"--prune"});
        for (const auto& [path, bytes] : emptied.files())
            CHECK(upgrade.after.contains(path));
    }
}

TEST_CASE("Java and dot do not outlive a killed build") {
    const Upgrade upgrade(1, true);
    const Sandbox box(upgrade.before);
    Process figrender(box.command({}, with_fake_dot(box, "sleep 600")));
    REQUIRE(eventually([&] { return !descendants_of(figrender.id(), "sleep").empty(); }));
    REQUIRE(descendants_of(figrender.id(), "java").size() == 1);
    const auto children = descendants_of(figrender.id());
    ::kill(figrender.id(), GENERATE(SIGKILL, SIGINT));
    CHECK(all_end(children));
    upgrade.require_whole_and_mendable(box);
}

TEST_CASE("a full disk damages nothing") {
    const Upgrade upgrade(3);
    const Sandbox box(upgrade.before);
    // The second write is the first record's, when its picture is already staged.
    const std::string first_failure = GENERATE("1", "2", "3");
    std::vector<std::string> wrapper{
        "strace",    "-f", "-o",
        "/dev/null", "-e", "inject=write:error=ENOSPC:when=" + first_failure + '+'};
    for (const auto& [path, bytes] : upgrade.after)
        wrapper.insert(wrapper.end(), {"-P", StagedFile::temporary_for(box.root() / path)});
    wrapper.insert(wrapper.end(), {"sh", "-c", "exec \"$0\" -j1"});
    const RunResult result = run_after(box, wrapper);
    CHECK(result.status == 1);
    CHECK_THAT(result.errors, Has("No space left on device") && Has("free some disk space"));
    CHECK(box.files().size() == upgrade.after.size());
    upgrade.require_whole_and_mendable(box);
}

TEST_CASE("a read-only output folder damages nothing") {
    const Upgrade upgrade(3);
    const Sandbox box(upgrade.before);
    fs::permissions(box.root() / "docs/img", fs::perms::owner_write, fs::perm_options::remove);
    const RunResult result =
        ::geteuid() == 0
            ? run_after(box, {"setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"})
            : box.figrender();
    fs::permissions(box.root() / "docs/img", fs::perms::owner_write, fs::perm_options::add);
    CHECK(result.status == 1);
    CHECK_THAT(result.errors, Has("docs/img/d0.svg: error: cannot write: Permission denied"));
    CHECK(box.files() == upgrade.before);
    upgrade.require_whole_and_mendable(box);
}

TEST_CASE("two builds at once take turns") {
    const Upgrade upgrade(20, true);
    const Sandbox box(upgrade.before);
    std::optional<FolderLock> held(std::in_place, box.root(), FolderLock::Mode::exclusive, [] {});
    Process first(box.command({}));
    Process second(box.command({}));
    for (Process* each : {&first, &second})
        REQUIRE(eventually([&] {
            return each->wait(deadline_in(std::chrono::milliseconds(10))),
                   contains(each->errors(), "waiting for another figrender");
        }));
    CHECK(box.files() == upgrade.before);
    held.reset();
    for (Process* each : {&first, &second}) {
        while (each->wait(deadline_in(std::chrono::minutes(2))) == Process::Event::output) {
        }
        CHECK(each->status() == 0);
    }
    CHECK_THAT(first.output() + second.output(),
               Has("21 sources: 21 rendered") && Has("21 sources: 21 fresh"));
    CHECK(box.files() == upgrade.after);
}
