#include "producers/plantuml/layout.hpp"

#include "base/strings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::plantuml {
namespace {

/// PlantUML writes each edge on a line, with a colour of its own by which to find it again.
bool has_every_arrow(const std::string& graph, const RunResult& dot) {
    constexpr std::string_view key = "color=\"";
    constexpr std::size_t colour_size = 7;
    const auto is_lost = [&](std::string_view line) {
        const std::size_t at = line.find(key);
        return contains(line, "->") && at != std::string_view::npos &&
               !contains(line, "style=invis") &&
               !contains(dot.output,
                         to_lower(line.substr(at + key.size(), colour_size)) + "\" d=\"M");
    };
    // dot says so on standard error, which spares nearly every graph the search.
    return dot.errors.empty() || std::ranges::none_of(split(graph, '\n'), is_lost);
}

/// dot loses an arrow when it cannot route it round the labels between nested clusters.
std::vector<std::string> other_ways(const std::string& graph) {
    const auto with = [&](const char* setting) {
        return graph.substr(0, graph.rfind('}')) + setting + "\n}";
    };
    return {replace_all(graph, ",label=<", ",xlabel=<"), with("newrank=true;"),
            with("splines=line;")};
}

/// dot exits with 1 after troubles that it has worked around, and PlantUML relies on that.
bool has_picture(const RunResult& dot) {
    return dot.status <= 1 && contains(dot.output, "</svg>");
}

} // namespace

Layout lay_out(tools::Graphviz& graphviz, const std::string& graph, Deadline deadline) {
    RunResult first = graphviz.lay_out(graph, deadline);
    if (first.ending == RunResult::Ending::timed_out)
        return {};
    if (!has_picture(first))
        throw InputError({},
                         fmt::format("Graphviz's dot failed on this diagram with status {}\n{}",
                                     first.status, trim(first.errors)),
                         "try it without `linetype ortho`, or with `!pragma layout smetana`");
    if (!has_every_arrow(graph, first))
        for (const std::string& other : other_ways(graph))
            if (RunResult next = graphviz.lay_out(other, deadline);
                has_picture(next) && has_every_arrow(graph, next))
                return {std::move(next.output), true};
    return {std::move(first.output)};
}

} // namespace figrender::plantuml
