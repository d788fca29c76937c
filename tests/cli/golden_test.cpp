// A picture may change only together with the render revision. After raising that, remove
// tests/goldens/expected and run these tests: they write it again, and fail once to say so.

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "pipeline/render.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"
#include "svg/parse.hpp"

#include <fmt/format.h>

using namespace figrender;
using namespace figrender::test;

namespace {

fs::path goldens_folder() {
    return source_folder() / "tests/goldens";
}

std::string pins_of_goldens() {
    return read_file(goldens_folder() / "figrender.toml").value();
}

/// False if a pinned tool is missing, so that only some figures were built.
bool build_with_pins(const Sandbox& box) {
    const RunResult result = box.figrender();
    const bool lacks_a_tool = result.status == 2 && contains(result.errors, "this project pins");
    const bool may_skip = !environment_variable("FIGRENDER_REQUIRE_GOLDENS");
    INFO(result.errors);
    REQUIRE((result.succeeded() || (lacks_a_tool && may_skip)));
    return result.succeeded();
}

/// `more_hashes` are lines for other forms of the same picture.
std::string golden_of(const std::string& svg, const std::string& more_hashes = "") {
    return fmt::format("revision {}\nviewBox {}\nsha256 {}\n{}\n{}\n", render_revision,
                       svg::parse(svg).get("viewBox"), sha256(svg), more_hashes,
                       join(labels_of(svg), "\n"));
}

/// `goldens` has what each picture gives now, by its path below tests/goldens/expected.
void check_goldens(const Files& goldens, bool has_all_tools) {
    bool all_match = true;
    for (const auto& [name, golden] : goldens) {
        const fs::path file =
            goldens_folder() / "expected" / fs::path(name).replace_extension("txt");
        const auto expected = read_file(file);
        if (!expected)
            write_file(file, golden);
        INFO(file.string());
        CHECK(expected.value_or("it was missing, and has been written") == golden);
        all_match &= expected == golden;
    }
    // CTest would take a failed test that says this for a skipped one.
    if (!has_all_tools && all_match)
        std::puts("SKIPPED: some goldens need the tools that `figrender setup` installs");
}

} // namespace

TEST_CASE("each type of diagram has its golden size, labels and hash") {
    const Sandbox box(Files{{"figrender.toml", pins_of_goldens()}});
    copy_into(box, goldens_folder() / "figures", "figures");
    const bool has_all_tools = build_with_pins(box);

    Files goldens;
    for (const auto& [name, svg] : box.files("docs/img"))
        goldens[name] = golden_of(svg);
    CHECK((!has_all_tools || goldens.size() == box.files("figures").size()));
    check_goldens(goldens, has_all_tools);
}

TEST_CASE("each figure of our corpus has its golden in both languages, light and dark") {
    const Sandbox box;
    copy_into(box, source_folder() / "tests/corpus", ".");
    const std::string config = box.read("figrender.toml") + pins_of_goldens();
    box.write("figrender.toml", config);
    const bool has_all_tools = build_with_pins(box);
    const Files light_and_dark = box.files("docs/img");
    box.write("figrender.toml", replace_all(config, "dark = \"file\"", "dark = \"auto\""));
    build_with_pins(box);

    Files goldens;
    for (const auto& [dark_name, dark] : light_and_dark) {
        if (!contains(dark_name, ".dark."))
            continue;
        const std::string name = replace_all(dark_name, ".dark.", ".");
        goldens["corpus/" + name] =
            golden_of(light_and_dark.at(name),
                      fmt::format("sha256 of dark file {}\nsha256 of dark auto {}\n", sha256(dark),
                                  sha256(box.read("docs/img/" + name))));
    }
    check_goldens(goldens, has_all_tools);
    if (has_all_tools)
        CHECK(goldens.size() == list_files(goldens_folder() / "expected/corpus").size());
}
