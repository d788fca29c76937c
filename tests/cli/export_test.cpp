#include "support/browser.hpp"
#include "support/catch.hpp"
#include "support/pixels.hpp"
#include "support/sandbox.hpp"

namespace figrender::test {
namespace {

std::string drawing_to_export(const std::string& label, const std::string& height = "40") {
    return "<svg xmlns='http://www.w3.org/2000/svg' width='120' height='" + height +
           "'><text x='5' y='25' font-family='sans-serif'>" + label + "</text></svg>";
}

const Files figures_to_export{{"figures/guide/pay.en.svg", drawing_to_export("Pay")},
                              {"figures/guide/pay.zh.svg", drawing_to_export("付款 ✅")},
                              {"figures/logo.svg", drawing_to_export("Logo")}};

std::vector<std::string> exported_names(const Sandbox& project, const std::string& folder = "out") {
    return list_files(project.root() / folder);
}

} // namespace

TEST_CASE("export names its files after the sources, whatever the site's layout") {
    const Sandbox project(figures_to_export);
    project.write("figrender.toml", "output = 'site/{lang}/{dir}/{name}.svg'\n");
    project.write("figures/two.puml", "@startuml\nA -> B\nnewpage\nB -> A\n@enduml\n");
    project.build();
    const RunResult result =
        project.build({"export", "--to", "png", "--out", "out"}, {{"JAVA_HOME", "/no/java"}});
    CHECK_THAT(result.output, Has("5 files in out"));
    CHECK(exported_names(project) == std::vector<std::string>{"guide/pay.png", "guide/pay.zh.png",
                                                              "logo.png", "two-2.png", "two.png"});
    CHECK(decode_png(project.read("out/logo.png")).width == 240);
}

TEST_CASE("export takes PATH and --out from the folder it runs in") {
    const Sandbox project(figures_to_export);
    project.build();
    project.build({"-C", "figures", "export", "guide/pay.zh.svg", "--to", "png", "--scale", "3",
                   "--out", "../slides"});
    CHECK(exported_names(project, "slides") == std::vector<std::string>{"guide/pay.zh.png"});
    CHECK(decode_png(project.read("slides/guide/pay.zh.png")).width == 360);
}

TEST_CASE("exports are the same bytes in another place, locale and time zone, with no host fonts") {
    const std::string format = GENERATE("png", "pdf");
    const std::string mode = GENERATE("outline", "system");
    const auto exported = [&](const Sandbox& project, const Environment& environment) {
        project.write("figrender.toml", "text = '" + mode + "'\n");
        project.build();
        project.build({"export", "--to", format, "--out", "out"}, environment);
        return project.files("out");
    };
    const Sandbox other(figures_to_export, "另一个 project");
    const Files bare = exported(
        other, {{"FONTCONFIG_FILE", write_font_configuration(other.outside(), other.outside())},
                {"TZ", "Asia/Shanghai"},
                {"LC_ALL", "tr_TR.UTF-8"}});
    CHECK(bare.size() == 3);
    CHECK((bare == exported(Sandbox(figures_to_export), {})));
}

TEST_CASE("a stale figure is not exported, and the fresh ones are") {
    const Sandbox project(figures_to_export);
    project.build();
    project.write("figures/logo.svg", drawing_to_export("New"));
    const RunResult result = project.figrender({"export", "--to", "pdf", "--out", "out"});
    CHECK(result.status == 1);
    CHECK_THAT(result.errors, Has("figures/logo.svg: error: stale") && Has("`figrender build"));
    CHECK(exported_names(project) == std::vector<std::string>{"guide/pay.pdf", "guide/pay.zh.pdf"});
}

TEST_CASE("a figure too large to export is an error that names it, and its last export stays") {
    const Sandbox project(Files{{"figures/tall.svg", drawing_to_export("Tall", "20000")},
                                {"out/tall.png", "earlier"}});
    project.build();
    const RunResult result = project.figrender({"export", "--to", "png", "--out", "out"});
    CHECK(result.status == 1);
    CHECK_THAT(result.errors,
               Has("docs/img/tall.svg: error: the PNG would be 240 × 40000") && Has("--scale 1.6"));
    CHECK(project.read("out/tall.png") == "earlier");
}

TEST_CASE("export finds its helper in an installed tree, and says so if it is missing") {
    const Sandbox project(figures_to_export);
    project.build();
    const fs::path built = executable_path().parent_path();
    const fs::path prefix = project.outside() / "prefix";
    fs::create_directories(prefix / "bin");
    fs::copy_file(built / "figrender", prefix / "bin/figrender");
    fs::create_directory_symlink(built / "share", prefix / "share");
    Command command = project.command({"export", "--to", "png", "--out", "out"});
    command.arguments.front() = prefix / "bin/figrender";

    const fs::path helpers = "libexec/figrender";
    fs::create_directories(prefix / helpers);
    // Only a build with the static program has the full one among its helpers.
    if (fs::exists(built / helpers / "figrender")) {
        CHECK_THAT(run(command).errors, Has("cannot start") && Has("libexec/figrender/figrender:"));
        fs::copy_file(built / helpers / "figrender", prefix / helpers / "figrender");
    }
    const RunResult without = run(command);
    CHECK(without.status == 2);
    CHECK_THAT(without.errors, Has("prefix/libexec/figrender/figrender-raster is missing"));

    fs::create_symlink(built / helpers / "figrender-raster", prefix / helpers / "figrender-raster");
    CHECK(run(command).status == 0);
    CHECK(project.has("out/logo.png"));
}

TEST_CASE("export writes beside each SVG, at a width, and not over the user's own files") {
    const Sandbox project(figures_to_export);
    project.build();
    project.write("docs/img/logo.png", "the user's");
    const RunResult result =
        project.figrender({"export", "--to", "png", "--beside", "--width", "1in"});
    CHECK(result.status == 1);
    CHECK_THAT(result.errors, Has("docs/img/logo.png") && Has("--overwrite"));
    CHECK(project.read("docs/img/logo.png") == "the user's");
    CHECK(decode_png(project.read("docs/guide/img/pay.zh.png")).width == 96);

    project.build(
        {"export", "figures/guide", "--to", "png", "--beside", "--width", "800", "--scale", "1"});
    CHECK(decode_png(project.read("docs/guide/img/pay.png")).width == 120);
    for (int run = 0; run < 2; ++run)
        project.build({"export", "--to", "pdf", "--beside"});
    CHECK_THAT(run({{"pdftotext", "docs/guide/img/pay.zh.pdf", "-"}, project.root()}).output,
               Has("付款"));
    CHECK(project.figrender({"export", "--to", "pdf", "--beside", "--width", "wide"}).status == 2);
}

TEST_CASE("export --out does not replace an input of the project") {
    const std::string photo = read_file(source_folder() / "docs/preview.png").value();
    const Sandbox project(figures_to_export);
    project.write("figrender.toml", "[graphviz]\nrender = true");
    project.write("figures/map.dot", "graph { a [image=\"assets/logo.png\"] }");
    project.write("assets/logo.png", photo);
    project.link("linked", "assets");
    project.build({GENERATE("figures", "figures/logo.svg")});
    std::vector<std::string> command{"export", "figures/logo.svg", "--to", "png", "--out",
                                     "linked"};
    const RunResult result = project.figrender(command);
    CHECK(result.status == 1);
    CHECK_THAT(result.errors, Has("assets/logo.png: error") && Has("--overwrite"));
    CHECK((project.read("assets/logo.png") == photo));

    command.emplace_back("--overwrite");
    project.build(command);
    CHECK(decode_png(project.read("assets/logo.png")).width == 240);
    command.back() = "--scale=1";
    project.build(command);
    CHECK(decode_png(project.read("assets/logo.png")).width == 120);

    project.write("out/logo.png", "no figure reads this");
    project.build({"export", "figures/logo.svg", "--to", "png", "--out", "out"});
    CHECK(decode_png(project.read("out/logo.png")).width == 240);
}

} // namespace figrender::test
