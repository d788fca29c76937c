#include "base/strings.hpp"
#include "lint/rules.hpp"
#include "site/picture_labels.hpp"
#include "text/breaks.hpp"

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

/// Where the picture belongs in the page's language, if that is not where the page looks.
std::optional<std::string> own_version(const Subject& subject, const Showing& showing) {
    const Picture* const shown = subject.picture_at(showing.path);
    if (!shown || showing.language.empty())
        return std::nullopt;
    OutputId translated = shown->id;
    translated.language = showing.language;
    const std::string own = shown->source.naming.path_of(translated);
    return own == showing.path ? std::nullopt : std::optional(own);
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

/// The labels that pictures have in Chinese, Japanese or Korean, whoever drew them.
class CjkLabels {
public:
    explicit CjkLabels(const Subject& subject) : subject_(subject) {}

    /// Those of the picture, if they are too many for a page in `showing.language`.
    std::vector<std::string> out_of_place(const Showing& showing) {
        if (!showing.exists || showing.language.empty() || han_forms_of(showing.language))
            return {};
        const auto [entry, is_new] = labels_.try_emplace(showing.path);
        if (is_new)
            entry->second = read_labels(subject_.project, showing.path);
        std::vector<std::string> cjk = entry->second;
        std::erase_if(cjk, [](const std::string& label) { return count_cjk_letters(label) == 0; });
        return cjk.size() >= fewest_reported(showing, entry->second.size())
                   ? cjk
                   : std::vector<std::string>();
    }

private:
    /// An English figure may quote a Chinese name. How much that excuses depends on what its source
    /// claims to be.
    std::size_t fewest_reported(const Showing& showing, std::size_t labels) const {
        const Picture* const picture = subject_.picture_at(showing.path);
        if (picture && han_forms_of(picture->id.language) && !picture->source.is_language_neutral)
            return 1;
        const bool was_made_for_page =
            picture && !picture->source.is_language_neutral && !picture->source.is_kept;
        constexpr std::size_t few_labels = 4;
        return was_made_for_page ? (labels + 1) / 2 : labels <= few_labels ? 1 : 2;
    }

    const Subject& subject_;
    std::map<std::string, std::vector<std::string>> labels_; ///< All of them, by path.
};

std::string way_to_translate(const Subject& subject, const Showing& showing) {
    const Picture* const picture = subject.picture_at(showing.path);
    const std::string translate =
        fmt::format("run `figrender translate --to {}`", showing.language);
    if (!picture && source_at(subject.project, showing.path))
        return translate + ", fill in the catalog, and build";
    if (!picture)
        return "give its folder a [[folder]] with its `language` in figrender.toml, and " +
               translate;
    const Source& source = picture->source;
    if (source.original)
        return "translate the rest of " + source.path;
    if (picture->id.language != showing.language)
        return translate + ", fill in the catalog, and build";
    if (source.is_kept)
        return "list it under `files_in` of its [[folder]], or remove it if it is a copy of the "
               "original; then " +
               translate;
    return "give the source the suffix of the language that it is in, and " + translate;
}

std::optional<Diagnostic> finding_for(const Subject& subject, const Page& page, std::size_t offset,
                                      const Showing& showing, CjkLabels& labels) {
    const auto own = own_version(subject, showing);
    // A page that shows both is comparing them.
    if (own && page_shows(page, *own))
        return std::nullopt;
    if (own && !showing.dropped && subject.picture_at(*own))
        return page.document->finding(offset,
                                      fmt::format("the {} page shows the {} picture",
                                                  showing.language,
                                                  subject.picture_at(showing.path)->id.language),
                                      page_language_hint(page, showing, *own));
    const std::vector<std::string> cjk = labels.out_of_place(showing);
    if (cjk.empty())
        return std::nullopt;
    return page.document->finding(
        offset,
        fmt::format("the {} page shows a picture that has {} in {}, such as {}", showing.language,
                    count_of(cjk.size(), "label"),
                    language_by_script(subject.project.config.languages, join(cjk, "")),
                    quote_string(std::ranges::min(cjk, {}, &std::string::size))),
        way_to_translate(subject, showing));
}

} // namespace

Diagnostics check_page_language(const Subject& subject) {
    CjkLabels labels(subject);
    Diagnostics findings;
    for (const Page& page : subject.pages)
        for (const FigureUse& use : page.uses)
            for (const Showing& showing : use.showings)
                if (use.reference.kind == Reference::Kind::image)
                    if (auto finding =
                            finding_for(subject, page, use.reference.offset, showing, labels))
                        findings.push_back(std::move(*finding));
    return findings;
}

} // namespace figrender::lint
