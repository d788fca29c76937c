#include "support/catch.hpp"
#include "support/fakes.hpp"
#include "support/samples.hpp"
#include "watch/editor.hpp"

using namespace figrender;
using namespace figrender::test;

TEST_CASE("a wording that someone else writes during a save is not replaced, whenever it comes") {
    // Each round lets the other wording arrive one read later, until that is after the last.
    for (int reads_before = 0;; ++reads_before) {
        FakeProject fake(Files{{"figures/a.en.svg", drawn("Pay")}, {"figures/a.zh.po", ""}});
        const Project project = fake.open();
        const Survey survey = survey_project(project);
        int reads = 0;
        fake.system->add_file(project.root() / "figures/a.zh.po", [&] {
            return std::string("msgid \"Pay\"\nmsgstr ") +
                   (reads++ < reads_before ? "\"\"" : "\"支付\"");
        });
        CAPTURE(reads_before);
        try {
            watch::save_edit(project, survey, survey.figures.at(1),
                             {"figures/a.zh.po", "figures/a.en.svg\ntext\nPay", "付款"},
                             fake.engine);
        } catch (const Error& error) {
            REQUIRE(error.diagnostic().rule == watch::conflict_rule);
            continue;
        }
        CHECK(reads <= reads_before);
        CHECK_THAT(fake.files.read("figures/a.zh.po").value_or(""), Has("付款"));
        break;
    }
}
