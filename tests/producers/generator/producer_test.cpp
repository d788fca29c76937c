#include "base/memory_file_system.hpp"
#include "catalog/translator.hpp"
#include "producers/generator/producer.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"
#include "text/font_set.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

/// A generator in a project in memory, whose program is the function `writes`.
struct FakeGenerator {
    explicit FakeGenerator(const Files& contents, const std::string& more_keys = "") {
        for (const auto& [path, bytes] : contents)
            files.write(path, bytes);
        files.write("figrender.toml", "\n[[generator]]\nname = 'g'\n"
                                      "command = ['python3', 'figures/g.py', '{lang}']\n" +
                                          more_keys);
    }

    Result<Product> produce(const std::function<std::string(const std::string& language)>& writes) {
        static const FontSet fonts;
        const Project project = open_project(files, source_kinds());
        const auto runner = [&](const Project&, const Source&, const std::string& language) {
            return generator::Written{{"", writes(language)}};
        };
        const Source source = find_sources(project).sources.at(0);
        catalog::Shelf shelf(project.files);
        catalog::Translator translator(project, source, reader, shelf);
        return generator::producer_with(runner)->produce(
            {project, source, reader, fonts, translator});
    }

    FileTree files{"/project", std::make_shared<MemoryFileSystem>()};
    InputReader reader{files};
};

} // namespace

TEST_CASE("a generator may write SVG for one language and a spec for another") {
    const Result<Product> result =
        FakeGenerator(Files{{"figures/g.py", ""}}).produce([](const auto& language) {
            return language == "en" ? drawn("plain") : R"({"layers": [{"rows": [["框"]]}]})";
        });
    CHECK(result.diagnostics.empty());
    REQUIRE(result.value.drawings.size() == 2);
    CHECK(result.value.drawings[0].as_generated == drawn("plain"));
    CHECK(result.value.drawings[1].language == "zh");
    CHECK(svg::text_of(result.value.drawings[1].picture) == "框");
}

TEST_CASE("a generator's inputs are read before it runs") {
    FakeGenerator generator({{"figures/g.py", ""}, {"data/a.csv", "1"}},
                            "inputs = ['data', 'no*']");
    const Result<Product> result = generator.produce([&](const auto& language) {
        generator.files.write("data/a.csv", "changed meanwhile");
        return drawn(language);
    });
    CHECK_THAT(result.diagnostics.at(0).message, Has("\"no*\" matches no file"));
    CHECK(generator.reader.inputs().files.contains("figures/g.py"));
    CHECK_FALSE(InputStates(generator.files).match(generator.reader.inputs()));
}

TEST_CASE("a mistake in what a generator wrote is quoted at its stanza") {
    const std::string written = GENERATE("Traceback", "<svg>\n<g></svg>", "{\n\"layer\": 1}");
    const Result<Product> result =
        FakeGenerator(Files{{"figures/g.py", ""}}).produce([&](const auto&) {
            return std::string(written);
        });
    REQUIRE_FALSE(result.ok());
    const Diagnostic& error = result.diagnostics.at(0);
    CHECK(error.location == Location{"figrender.toml", 2});
    CHECK_THAT(error.message, Has("of what the generator 'g' wrote for en:\n" +
                                  written.substr(written.find('\n') + 1)));
}
