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

std::string golden_of(const std::string& svg) {
    return fmt::format("revision {}\nviewBox {}\nsha256 {}\n\n{}\n", render_revision,
                       svg::parse(svg).get("viewBox"), sha256(svg), join(labels_of(svg), "\n"));
}

} // namespace

TEST_CASE("each type of diagram has its golden size, labels and hash") {
    const fs::path goldens = source_folder() / "tests/goldens";
    const Sandbox box(Files{{"figrender.toml", read_file(goldens / "figrender.toml").value()}});
    copy_into(box, goldens / "figures", "figures");
    const RunResult result = box.figrender();
    const bool lacks_a_tool = result.status == 2 && contains(result.errors, "this project pins");
    INFO(result.errors);
    REQUIRE((result.succeeded() || lacks_a_tool));

    const Files outputs = box.files("docs/img");
    CHECK((lacks_a_tool || outputs.size() == box.files("figures").size()));
    bool all_match = true;
    for (const auto& [name, svg] : outputs) {
        const fs::path file = goldens / "expected" / fs::path(name).replace_extension("txt");
        const auto expected = read_file(file);
        if (!expected)
            write_file(file, golden_of(svg));
        INFO(file.string());
        CHECK(expected.value_or("it was missing, and has been written") == golden_of(svg));
        all_match &= expected == golden_of(svg);
    }
    if (lacks_a_tool && all_match)
        std::puts("SKIPPED: some goldens need the tools that `figrender setup` installs");
}
