#include "lint/rules.hpp"
#include "project/outputs.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::lint {
namespace {

bool page_shows(const Page& page, const std::string& path) {
    return std::ranges::any_of(page.uses, [&](const FigureUse& use) {
        return use.reference.kind == Reference::Kind::image &&
               std::ranges::count(use.showings, path, &Showing::path) > 0;
    });
}

/// The output that a page should show instead, if there is one.
std::optional<std::string> better_picture(const Subject& subject, const Page& page,
                                          const Showing& showing) {
    const Picture* shown = subject.picture_at(showing.path);
    if (!shown || showing.language.empty() || showing.dropped)
        return std::nullopt;
    OutputId translated = shown->id;
    translated.language = showing.language;
    std::string own = output_path(subject.project.config, translated);
    // A page that shows both is comparing them.
    if (own == showing.path || !subject.picture_at(own) || page_shows(page, own))
        return std::nullopt;
    return own;
}

std::string page_language_hint(const Page& page, const Showing& showing, const fs::path& own) {
    if (page.site_picks_pictures)
        return fmt::format("the site should pick {} by itself: name the figure with no language, "
                           "and spell `languages` in figrender.toml as the site does",
                           own.string());
    const bool is_beside = own.parent_path() == fs::path(showing.path).parent_path();
    return "use " + (is_beside
                         ? own.filename()
                         : own.lexically_relative(fs::path(page.document->path).parent_path()))
                        .string();
}

} // namespace

Diagnostics check_page_language(const Subject& subject) {
    Diagnostics findings;
    for (const Page& page : subject.pages) {
        for (const FigureUse& use : page.uses) {
            for (const Showing& showing : use.showings) {
                const auto own = better_picture(subject, page, showing);
                if (!own || use.reference.kind != Reference::Kind::image)
                    continue;
                const std::string& shown = subject.picture_at(showing.path)->id.language;
                findings.push_back(page.document->finding(
                    use.reference.offset,
                    fmt::format("the {} page shows the {} picture", showing.language, shown),
                    page_language_hint(page, showing, *own)));
            }
        }
    }
    return findings;
}

} // namespace figrender::lint
