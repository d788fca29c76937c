#include "base/strings.hpp"
#include "lint/pairing.hpp"
#include "lint/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace figrender::lint {
namespace {

/// Such as `flowchart`, `mindmap` or `digraph`: the first word of the code, after any settings and
/// comments.
std::string type_of(const Reference& diagram) {
    static const Pattern preamble(
        R"((?s)\A(?:[\s>]++|---\n.*?\n[ \t>]*---|%%\{.*?\}%%|/\*.*?\*/|(?:%%|//|[#':])[^\n]*+)*+)"
        R"((?:strict\s+)?(@?[\w]*))");
    const std::string word(preamble.find(diagram.code)[1]);
    if (diagram.target == "PlantUML")
        return word.starts_with("@start") && word != "@startuml"
                   ? word.substr(std::size("@start") - 1)
                   : "";
    if (diagram.target == "Graphviz")
        return is_one_of(to_lower(word), {"graph", "digraph"}) ? to_lower(word) : "";
    return word == "graph" ? "flowchart" : word;
}

struct Diagram {
    std::size_t offset = 0;
    std::string kind; ///< "Mermaid flowchart".

    /// Its names and arrows, which a translation mostly keeps.
    std::multiset<std::string_view> tokens;

    explicit Diagram(const Reference& reference)
        : offset(reference.offset), kind(trim(reference.target + ' ' + type_of(reference))) {
        static const Pattern token(R"([A-Za-z_0-9]+|[-=.<>|]{2,})");
        for (const Match& match : token.find_all(reference.code))
            tokens.insert(match[0]);
    }
};

using Diagrams = std::vector<Diagram>;

/// The type of a Mermaid diagram is not known if its code is included from a file.
bool are_of_one_kind(const Diagram& a, const Diagram& b) {
    return a.kind == b.kind || (a.kind.starts_with("Mermaid") && b.kind.starts_with("Mermaid") &&
                                std::min(a.kind, b.kind) == "Mermaid");
}

/// How well two diagrams serve as twins. Their kind counts for more than their words can.
double likeness(const Diagram& a, const Diagram& b) {
    std::vector<std::string_view> shared;
    std::ranges::set_intersection(a.tokens, b.tokens, std::back_inserter(shared));
    const std::size_t most = std::max({a.tokens.size(), b.tokens.size(), std::size_t{1}});
    return (are_of_one_kind(a, b) ? 3 : 1) +
           static_cast<double>(shared.size()) / static_cast<double>(most);
}

Diagnostic lone_diagram(const Page& page, const Diagram& diagram, const Page& twin) {
    return page.document->finding(
        diagram.offset,
        fmt::format("this diagram ({}) is missing in {}, which has {} where this page has {}",
                    diagram.kind, twin.document->path, count_of(twin.diagrams.size(), "diagram"),
                    page.diagrams.size()),
        "add it there, or remove it here");
}

void compare_pages(const Page& original, const Page& translation, Diagnostics& findings) {
    const Diagrams own(original.diagrams.begin(), original.diagrams.end());
    const Diagrams translated(translation.diagrams.begin(), translation.diagrams.end());
    const Pairing pairing =
        pair_in_order(own.size(), translated.size(), [&](std::size_t i, std::size_t j) {
            return likeness(own[i], translated[j]);
        });
    for (std::size_t i = 0; i < own.size(); ++i)
        if (!pairing.of_original[i])
            findings.push_back(lone_diagram(original, own[i], translation));
    for (std::size_t j = 0; j < translated.size(); ++j) {
        const Diagram& diagram = translated[j];
        const auto twin = pairing.of_translation[j];
        if (!twin)
            findings.push_back(lone_diagram(translation, diagram, original));
        else if (!are_of_one_kind(own[*twin], diagram))
            findings.push_back(translation.document->finding(
                diagram.offset,
                fmt::format("this diagram is {}, but its twin at {}:{} is {}", diagram.kind,
                            original.document->path,
                            original.document->finding(own[*twin].offset, "", "").location.line,
                            own[*twin].kind),
                "draw the same in both languages"));
    }
}

} // namespace

Diagnostics check_twin_diagrams(const Subject& subject) {
    const Languages& languages = subject.project.config.languages;
    // By the position of their language. A page that names none is the original.
    std::map<std::string, std::map<std::ptrdiff_t, const Page*>> twins;
    for (const Page& page : subject.pages) {
        const auto [language, shared_path] = name_of_page(languages, page.document->path);
        if (!language || !language->empty())
            twins[shared_path].emplace(
                language ? std::ranges::find(languages, *language) - languages.begin() : -1, &page);
    }
    Diagnostics findings;
    for (auto& [path, pages] : twins) {
        // Beside en/index.md and zh/index.md, index.md only leads to them.
        if (pages.size() > languages.size())
            pages.erase(-1);
        for (const auto& [position, page] : pages)
            if (page != pages.begin()->second)
                compare_pages(*pages.begin()->second, *page, findings);
    }
    return findings;
}

} // namespace figrender::lint
