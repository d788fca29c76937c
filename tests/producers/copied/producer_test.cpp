#include "support/catch.hpp"
#include "support/fakes.hpp"

using namespace figrender;
using namespace figrender::test;

namespace {

struct CopyingProject : FakeProject {
    explicit CopyingProject(const std::string& bytes, const std::string& more_settings = "")
        : FakeProject({{"figrender.toml", "copy = ['a.zh.svg']\n" + more_settings},
                       {"figures/a.zh.svg", bytes}}) {
        produce = [](const Task& task) {
            return task.source.kind->make_producer({})->produce(task);
        };
    }
};

const std::string in_conflict = "<svg>\n<<<<<<< HEAD\n<g/>\n=======\n<a/>\n>>>>>>> topic\n</svg>";

} // namespace

TEST_CASE("a copy keeps the bytes of any SVG, also of one that figrender cannot read") {
    const std::string bytes = GENERATE(
        as<std::string>(), "\xEF\xBB\xBF<svg>\r\n<text>\xD6\xD0</text></svg>",
        std::string("\xFF\xFE<\0s\0v\0g\0/\0>\0", 14),
        "<?xml version='1.0'?>\n<?xml-stylesheet href='a.css'?>\n<!-- a -->\n"
        "<!DOCTYPE svg [<!ENTITY a '<g/>'>]>\n<svg>&a;<script><![CDATA[1 < 2]]></script></svg>\n",
        "<s:svg xmlns:s='http://www.w3.org/2000/svg'/>");
    CopyingProject project(bytes);
    CHECK(project.build().at("figures/a.zh.svg").ok());
    CHECK(project.files.read("docs/img/a.zh.svg") == bytes);
}

TEST_CASE("what is not SVG is not copied") {
    const auto [bytes, line, says] = GENERATE(table<std::string, int, std::string>(
        {{"", 1, "empty"},
         {" \n", 1, "empty"},
         {"<!-- nothing -->", 1, "no <svg>"},
         {in_conflict, 2, "merge conflict"},
         {"404: Not Found", 1, "not SVG"},
         {"\x89PNG\r\n", 1, "not SVG"},
         {"<!DOCTYPE html>\n<html><br><svg/></html>", 2, "not SVG"},
         {"<svg>\n<g>\n<path d='M0", 3, "not well-formed"},
         {"<svg/>\n<svg/>", 2, "more after"}}));
    CAPTURE(bytes);
    CopyingProject project(bytes);
    const Diagnostic error = project.build().at("figures/a.zh.svg").diagnostics.at(0);
    CHECK(error.location == Location{"figures/a.zh.svg", line});
    CHECK_THAT(error.message, Has(says));
    CHECK_FALSE(error.hint.empty());
    CHECK_FALSE(project.files.exists("docs/img/a.zh.svg"));
}

TEST_CASE("a conflict in a copied output is mended, also if its record has one") {
    const std::string output = "docs/img/a.zh.svg";
    // In such a folder, an output could also be taken for a drawing.
    CopyingProject project("<svg/>", GENERATE("", "[[folder]]\nsources = 'docs'"));
    project.files.write("docs/index.md", "");
    project.build();
    project.files.write(output, in_conflict);
    if (GENERATE(false, true))
        project.files.write(record_path("figures/a.zh.svg"), in_conflict);
    const auto results = project.build();
    CHECK(results.size() == 1);
    const Result<Built>& result = results.at("figures/a.zh.svg");
    CHECK(result.ok());
    CHECK_THAT(result.diagnostics.at(0).message, Has("merge conflict"));
    CHECK(project.files.read(output) == "<svg/>");
}

TEST_CASE("a file in conflict that was never a copy is not replaced by one") {
    CopyingProject project("<svg/>");
    project.files.write("docs/img/a.zh.svg", in_conflict);
    CHECK_THAT(project.build().at("figures/a.zh.svg").diagnostics.at(0).hint, Has("--overwrite"));
}
