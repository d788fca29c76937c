#include "lint/rules.hpp"

#include <algorithm>

namespace figrender::lint {

Diagnostics check_alt_text(const Subject& subject) {
    // Other images may be decoration, for which empty alt text is right.
    const auto is_figure = [&](const Showing& showing) {
        return subject.picture_at(showing.path) != nullptr;
    };
    Diagnostics findings;
    for (const Page& page : subject.pages)
        for (const FigureUse& use : page.uses)
            if (use.reference.kind == Reference::Kind::image && !use.reference.has_alt_text &&
                std::ranges::any_of(use.showings, is_figure))
                findings.push_back(page.document->finding(
                    use.reference.offset, "this figure has no alt text",
                    "say what it shows: a screen reader cannot see the text inside an image"));
    return findings;
}

} // namespace figrender::lint
