#include "base/strings.hpp"
#include "lint/rules.hpp"

#include <algorithm>
#include <set>

namespace figrender::lint {

Diagnostics check_unused_figure(const Subject& subject) {
    // With no more than a README, the pages are somewhere else or of a kind that is not read.
    const bool has_pages = std::ranges::any_of(subject.pages, [](const Page& page) {
        return contains(page.document->path, "/") || !page.uses.empty();
    });
    if (!has_pages)
        return {};

    std::set<std::pair<std::string, int>> settled;
    for (const Page& page : subject.pages)
        for (const FigureUse& use : page.uses)
            for (const Showing& showing : use.showings)
                if (const Picture* picture = subject.picture_at(showing.path))
                    settled.insert(picture->figure());

    // Among the pages, an SVG with no words is more likely a logo or an icon of the theme.
    for (const SourceFile& file : subject.files)
        if (file.source.is_kept && file.labels.empty())
            settled.emplace(file.source.name, 1);

    Diagnostics findings;
    const std::string& first_language = subject.project.config.languages.front();
    for (const bool of_first_language : {true, false})
        for (const auto& [path, picture] : subject.pictures)
            if ((picture.id.language == first_language) == of_first_language &&
                picture.is_certain && settled.insert(picture.figure()).second)
                findings.push_back({.location = location_of(picture.source),
                                    .message = "no page uses " + path,
                                    .hint = "show it on a page, or remove it from the sources"});
    return findings;
}

} // namespace figrender::lint
