#include "producers/plantuml/variables.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "producers/plantuml/reading/creole.hpp"
#include "producers/plantuml/reading/skeleton.hpp"

#include <set>

namespace figrender::plantuml {
namespace {

/// Not the middle of a word, as in Java's `Outer$Inner`, nor in code or a formula.
std::vector<std::string_view> variables_in(std::string_view text) {
    static const Pattern variable(R"((?<![A-Za-z0-9_$~\\])\$[A-Za-z_][A-Za-z0-9_]*+(?!\$))");
    using Kind = CreoleToken::Kind;
    if (!contains(text, "$"))
        return {};
    const std::string prose = blank_creole(text, {Kind::code, Kind::formula, Kind::icon});
    std::vector<std::string_view> names;
    for (const Match& match : variable.find_all(prose))
        names.push_back(text.substr(start_in(prose, match[0]), match[0].size()));
    return names;
}

void report_in(const std::string& path, std::string_view text,
               std::set<std::string, std::less<>>& drawn, Diagnostics& warnings) {
    for (const TextSpan& span : read_skeleton(text).texts) {
        for (const std::string_view name : variables_in(text.substr(span.offset, span.size))) {
            if (drawn.erase(std::string(name)) == 0)
                continue;
            const Location place = locate(path, text, start_in(text, name));
            const std::string variable(name);
            warnings.push_back(
                {Severity::warning, place,
                 variable + " is drawn as it is written, because no such variable is defined",
                 "define it with !" + variable +
                     " = \"…\", or write <U+0024> for a dollar sign that is text",
                 line_of(text, place.line)});
        }
    }
}

} // namespace

Diagnostics find_drawn_variables(const Task& task, const std::string& source,
                                 const std::vector<Drawing>& drawings) {
    std::set<std::string, std::less<>> drawn;
    for (const Drawing& drawing : drawings) {
        svg::for_each_element(drawing.picture, [&](const svg::Node& element) {
            const std::string text = element.name == "text" ? svg::text_of(element) : "";
            for (const std::string_view name : variables_in(text))
                drawn.emplace(name);
        });
    }
    Diagnostics warnings;
    if (!drawn.empty())
        report_in(task.source.file(), source, drawn, warnings);
    for (const auto& [path, state] : task.reader.inputs().files)
        if (const auto fragment = drawn.empty() ? std::nullopt : source_at(task.project, path);
            fragment && fragment->kind == task.source.kind && path != task.source.file())
            if (const auto bytes = task.reader.read(path))
                report_in(path, repair_utf8(*bytes), drawn, warnings);
    return warnings;
}

} // namespace figrender::plantuml
