#include "lint/lint.hpp"

#include "base/containers.hpp"
#include "base/git.hpp"
#include "lint/rules.hpp"
#include "lint/waivers.hpp"
#include "project/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace figrender::lint {
namespace {

struct Rule {
    std::string_view name;
    Severity level;
    Diagnostics (*check)(const Subject&);
};

constexpr std::array rules{
    Rule{"missing-twin", Severity::error, check_missing_twin},
    Rule{"parity", Severity::error, check_parity},
    Rule{"untranslated", Severity::error, check_untranslated},
    Rule{"stray-wording", Severity::warning, check_stray_wording},
    Rule{"does-not-fit", Severity::error, check_does_not_fit},
    Rule{"not-reached", Severity::warning, check_not_reached},
    Rule{"twin-language", Severity::warning, check_twin_language},
    Rule{"twin-drift", Severity::error, check_twin_drift},
    Rule{"cjk-spacing", Severity::warning, check_cjk_spacing},
    Rule{"cjk-punctuation", Severity::warning, check_cjk_punctuation},
    Rule{"terms", Severity::warning, check_terms},
    Rule{"missing-figure", Severity::error, check_missing_figure},
    Rule{"unused-figure", Severity::warning, check_unused_figure},
    Rule{"alt-text", Severity::warning, check_alt_text},
    Rule{"page-language", Severity::warning, check_page_language},
    Rule{"twin-diagrams", Severity::warning, check_twin_diagrams},
};

bool is_rule(std::string_view name) {
    return std::ranges::count(rules, name, &Rule::name) > 0;
}

void validate_settings(const Config& config, const Document& file) {
    for (const LintConfig::IgnoredRule& ignored : config.lint.ignore)
        if (!is_rule(ignored.name))
            throw SetupError(file.finding(file.offset_of(ignored.location),
                                          fmt::format("there is no lint rule '{}'", ignored.name),
                                          suggest(ignored.name, rule_names())));
    check_encoding(config);
}

Diagnostics run_rules(const Subject& subject) {
    const auto& ignored = subject.project.config.lint.ignore;
    Diagnostics findings;
    for (const Rule& rule : rules) {
        if (std::ranges::count(ignored, rule.name, &LintConfig::IgnoredRule::name) > 0)
            continue;
        for (Diagnostic& finding : rule.check(subject)) {
            finding.severity = rule.level;
            finding.rule = rule.name;
            findings.push_back(std::move(finding));
        }
    }
    return findings;
}

/// Drops what the document's comments switch off, and warns of those that name no rule.
void apply_waivers(const Document& document, Diagnostics& findings) {
    for (const Waiver& waiver : find_waivers(document)) {
        if (is_rule(waiver.rule)) {
            std::erase_if(findings, [&](const Diagnostic& finding) {
                return finding.location.path == document.path && waiver.covers(finding);
            });
            continue;
        }
        findings.push_back(document.finding(
            waiver.offset,
            waiver.rule.empty() ? "this comment names no rule to ignore"
                                : fmt::format("there is no lint rule '{}'", waiver.rule),
            suggest(waiver.rule, rule_names())));
        findings.back().severity = Severity::warning;
    }
}

} // namespace

std::vector<std::string> rule_names() {
    return transformed(rules, [](const Rule& rule) { return std::string(rule.name); });
}

Report check_project(const Project& project, const std::string& since) {
    Subject subject{project, since};
    if (!since.empty())
        subject.earlier_files = git::files_at(project.root(), since);
    if (const Document* file = subject.read(std::string(config_file_name)))
        validate_settings(project.config, *file);
    read_figures(subject);
    read_pages(subject);

    Diagnostics findings = run_rules(subject);
    for (const auto& [path, document] : subject.documents)
        apply_waivers(document, findings);
    append(findings, subject.problems);
    std::ranges::stable_sort(findings, {}, [](const Diagnostic& finding) {
        return std::tie(finding.location.path, finding.location.line, finding.location.column);
    });
    findings.erase(std::unique(findings.begin(), findings.end()), findings.end());
    return {std::move(findings), subject.files.size(), subject.pages.size()};
}

} // namespace figrender::lint
