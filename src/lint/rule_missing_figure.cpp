#include "lint/rules.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::lint {
namespace {

bool is_dropped(const Showing& showing) {
    return showing.dropped.has_value();
}

std::string missing_figure_hint(const Subject& subject, const FigureUse& use,
                                const fs::path& missing) {
    std::vector<std::string> neighbours;
    for (const auto& [path, picture] : subject.pictures) {
        if (fs::path(path).filename() == missing.filename())
            return "there is a figure at " + path +
                   (use.reference.is_raw_html ? "; a path in HTML starts from the page's URL" : "");
        if (fs::path(path).parent_path() == missing.parent_path() && picture.is_certain)
            neighbours.push_back(fs::path(path).filename());
    }
    const std::string suggestion = suggest(missing.filename().string(), neighbours);
    return suggestion.empty() ? "correct the path, or add the figure's source" : suggestion;
}

} // namespace

Diagnostics check_missing_figure(const Subject& subject) {
    Diagnostics findings;
    for (const Page& page : subject.pages) {
        for (const FigureUse& use : page.uses) {
            const auto missing = std::ranges::find(use.showings, false, &Showing::exists);
            if (missing != use.showings.end())
                findings.push_back(page.document->finding(
                    use.reference.offset,
                    fmt::format("{} does not exist, and no source renders it", missing->path),
                    missing_figure_hint(subject, use, missing->path)));
            else if (const auto showing = std::ranges::find_if(use.showings, is_dropped);
                     showing != use.showings.end())
                findings.push_back(page.document->finding(
                    use.reference.offset,
                    fmt::format("{} will be missing from the {} page: {}", showing->path,
                                showing->language.empty() ? "built" : showing->language,
                                showing->dropped->reason),
                    showing->dropped->hint));
        }
    }
    return findings;
}

} // namespace figrender::lint
