#include "cli/catalogs.hpp"
#include "support/catch.hpp"

#include <random>

using namespace figrender;
using namespace figrender::test;

TEST_CASE(
    "with folders and generators too, check passes exactly when a build would change nothing") {
    std::mt19937 random(GENERATE(1U, 2U, 3U));
    const auto pick = [&](const std::vector<std::string>& choices) {
        return choices.at(random() % choices.size());
    };
    const auto config = [](const std::string& top) {
        return top + "\n[[folder]]\nsources = 'docs/zh'\nlanguage = 'zh'\noutput = "
                     "'docs/{lang}/{dir}/{name}.svg'\n"
                     "[[generator]]\nname = 'tool'\neach = 'docs/zh/**/*.txt'\ncommand = ['cat', "
                     "'{in}']\n"
                     "[[generator]]\nname = 'isa'\nlanguage = 'zh'\ncommand = ['cp', '-r', "
                     "'isa/.', '{out_dir}']\n";
    };
    const Sandbox box(Files{{"figrender.toml", config("output = 'docs/{lang}/{dir}/{name}.svg'")},
                            {"docs/zh/index.md", ""},
                            {"isa/nop.svg", drawn("空")}});
    Files kept;
    int passes = 0;
    for (int step = 0; step < 50; ++step) {
        const std::string picture = drawn(pick({"一", "二"}));
        const std::string name = pick({"a", "a-2", "x/b"});
        const std::string drawing = "docs/zh/" + name + ".svg";
        const std::string text = "docs/zh/tool/" + name + ".txt";
        const std::string catalog =
            pick({"docs/zh/", "docs/zh/tool/", "figures/isa/"}) + name + ".en.po";
        switch (random() % 13) {
        case 0:
        case 1:
            box.write(drawing, kept[drawing] = picture);
            break;
        case 2:
            box.remove(drawing);
            kept.erase(drawing);
            break;
        case 3:
        case 4:
            box.write(pick({text, "isa/" + name + ".svg"}), picture);
            break;
        case 5:
            box.remove(pick({text, "isa/" + name + ".svg", catalog}));
            break;
        case 6:
        case 7:
            box.write(catalog, entry("一", pick({"one", "first"})) + entry("二", "two"));
            break;
        case 8:
            box.link("docs/en/" + name + ".svg", box.root() / drawing);
            break;
        case 9:
            box.remove(pick({"docs/en", "docs/zh/isa"}));
            break;
        case 10:
            box.write("figrender.toml", config(pick({"output = 'docs/{lang}/{dir}/{name}.svg'",
                                                     "dark = 'file'", ""})));
            break;
        case 11:
            // A run that fails must leave every picture.
            box.write("isa/nop.svg", "<svg");
            if (const Files good = box.files("docs");
                box.figrender({"generator:isa", "--prune"}).status != 1 ||
                box.files("docs") != good)
                FAIL("step " << step);
            box.write("isa/nop.svg", picture);
            break;
        default:
            break;
        }

        INFO("step " << step);
        const bool check_passes = box.figrender({"check"}).status == 0;
        const Files before = box.files();
        box.build({"--prune", "--overwrite"});
        REQUIRE(check_passes == (box.files() == before));
        box.build({"check"});
        for (const auto& [path, bytes] : kept)
            REQUIRE(box.read(path) == bytes);
        passes += check_passes ? 1 : 0;
    }
    box.build({"verify"});
    CHECK((passes > 5 && passes < 45));
}
