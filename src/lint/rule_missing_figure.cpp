#include "lint/rules.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::lint {
namespace {

/// Suggests what a broken reference may have meant.
class Suggester {
public:
    explicit Suggester(const Subject& subject) {
        for (const auto& [path, picture] : subject.pictures) {
            const fs::path file(path);
            by_name_.try_emplace(file.filename(), path);
            if (picture.is_certain)
                by_folder_[file.parent_path()].push_back(file.filename());
        }
    }

    std::string hint_for(const FigureUse& use, const fs::path& missing) {
        if (const auto found = by_name_.find(missing.filename()); found != by_name_.end())
            return "there is a figure at " + found->second +
                   (use.reference.is_raw_html ? "; a path in HTML starts from the page's URL" : "");
        const std::vector<std::string>& neighbours = by_folder_[missing.parent_path()];
        comparisons_ += neighbours.size();
        const std::string suggestion =
            comparisons_ > most_comparisons ? "" : suggest(missing.filename().string(), neighbours);
        return suggestion.empty() ? "correct the path, or add the figure's source" : suggestion;
    }

private:
    /// Where hundreds of references are broken, the cause is not spelling.
    static constexpr std::size_t most_comparisons = 50'000;

    std::map<std::string, std::string> by_name_;
    std::map<std::string, std::vector<std::string>> by_folder_;
    std::size_t comparisons_ = 0;
};

} // namespace

Diagnostics check_missing_figure(const Subject& subject) {
    const auto is_dropped = [](const Showing& showing) { return showing.dropped.has_value(); };
    Suggester suggester(subject);
    Diagnostics findings;
    for (const Page& page : subject.pages) {
        for (const FigureUse& use : page.uses) {
            const auto missing = std::ranges::find(use.showings, false, &Showing::exists);
            if (missing != use.showings.end())
                findings.push_back(page.document->finding(
                    use.reference.offset,
                    fmt::format("{} does not exist, and no source renders it", missing->path),
                    suggester.hint_for(use, missing->path)));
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
