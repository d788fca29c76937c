// A kind that only this file knows of, so that no other code can be asking which kind it has.

#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "lint/lint.hpp"
#include "pipeline/build.hpp"
#include "producers/translation_checks.hpp"
#include "support/catch.hpp"
#include "support/reading.hpp"
#include "support/samples.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

/// Each line of a list is a label.
struct ListReader final : Reader {
    catalog::Labels labels(const SourceText& file, const std::string& /*language*/) const override {
        catalog::Labels found;
        for (const std::string_view line : words(file.text, "\n"))
            found.push_back({.offset = start_in(file.text, line),
                             .size = line.size(),
                             .text = std::string(line),
                             .write = [](std::string_view text) { return std::string(text); }});
        return found;
    }
};

struct ListProducer final : Producer {
    Result<Product> produce(const Task& task) override {
        const svg::Node text{"text", {}, {svg::character_data(translated_source(task))}};
        return {{{{task.source.languages.front(), 1, {"svg", {{"viewBox", "0 0 90 9"}}, {text}}}}}};
    }
};

Project project_of_lists(const Files& files) {
    static const ListReader reader;
    static const std::vector<SourceKind> kinds{
        {.extensions = {".list"},
         .takes_catalogs = true,
         .reader = &reader,
         .make_producer = [](const ProducerOptions&) -> std::unique_ptr<Producer> {
             return std::make_unique<ListProducer>();
         }}};
    return project_of(files, kinds);
}

} // namespace

TEST_CASE("a new kind of source takes catalogs") {
    const Project project = project_of_lists(
        {{"figures/a.en.list", "Pay"}, {"figures/a.zh.po", catalog_of({{"Pay", "付款"}})}});
    Survey survey = survey_project(project);
    Engine engine({});
    build(project, survey, {&survey.figures.at(1)}, {}, engine, {.on_result = [](const auto&) {}});
    CHECK(shows(project.files.read("docs/img/a.zh.svg").value(), "付款"));
}

TEST_CASE("a new kind of source is linted") {
    const Project project = project_of_lists(
        {{"figures/a.en.list", "Pay\nShip"}, {"figures/a.zh.list", "付款\n发货,然后"}});
    const Diagnostics findings = lint::check_project(project).findings;
    REQUIRE(findings.size() == 1);
    CHECK(findings.front().rule == "cjk-punctuation");
    CHECK(findings.front().location.line == 2);
}
