#include "svg/findings.hpp"

#include "base/strings.hpp"

namespace figrender::svg {
namespace {

/// "also on lines 5, 7, 8 and 12 more"
std::string other_lines(const std::set<int>& lines) {
    constexpr std::size_t most_named = 5;
    std::vector<std::string> named;
    for (const int line : lines)
        if (named.size() < most_named)
            named.push_back(std::to_string(line));
    const std::size_t more = lines.size() - named.size();
    return (lines.size() == 1 ? "also on line " : "also on lines ") + join(named, ", ") +
           (more == 0 ? "" : " and " + std::to_string(more) + " more");
}

} // namespace

void Findings::add(Diagnostic diagnostic) {
    constexpr std::size_t most = 200;
    std::size_t& count = diagnostic.severity == Severity::error ? errors_ : others_;
    if (const auto said = lines_.find(diagnostic.message); said != lines_.end()) {
        said->second.insert(diagnostic.location.line);
    } else if (count < most) {
        lines_[diagnostic.message] = {diagnostic.location.line};
        all_.push_back(std::move(diagnostic));
        ++count;
    }
}

Diagnostics Findings::all() const {
    Diagnostics all = all_;
    for (Diagnostic& diagnostic : all) {
        std::set<int> lines = lines_.at(diagnostic.message);
        lines.erase(diagnostic.location.line);
        if (!lines.empty() && diagnostic.severity != Severity::note)
            diagnostic.hint += (diagnostic.hint.empty() ? "" : "\n") + other_lines(lines);
    }
    return all;
}

} // namespace figrender::svg
