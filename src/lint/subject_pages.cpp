#include "base/language.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "lint/subject.hpp"
#include "site/images.hpp"
#include "text/breaks.hpp"

#include <algorithm>
#include <set>

namespace figrender::lint {
namespace {

using Languages = std::vector<std::string>;

/// The entry of `languages` that `tag` means, even if it says zh-CN for zh or en-US for en.
std::optional<std::string> closest_language(const Languages& languages, std::string_view tag) {
    if (auto listed = listed_language(languages, tag))
        return listed;
    const auto primary = [](std::string_view each) { return to_lower(words(each, "-_").front()); };
    for (const std::string& language : looks_like_language(tag) ? languages : Languages())
        if (han_forms_of(tag) ? han_forms_of(language) == han_forms_of(tag)
                              : primary(language) == primary(tag))
            return language;
    return std::nullopt;
}

/// The language that a page's path names: x.zh.md, x_zh.md or zh/x.md. Empty for one that the
/// project does not draw in.
std::optional<std::string> language_in_path(const Languages& languages, const fs::path& page) {
    const std::string stem = page.stem().string();
    for (std::size_t at = 0; (at = stem.find_first_of("._-", at)) != std::string::npos; ++at) {
        const std::string tag = stem.substr(at + 1);
        if (auto language = closest_language(languages, tag))
            return language;
        if (looks_like_language(tag) && (stem[at] == '.' || han_forms_of(tag)))
            return "";
    }
    for (fs::path folder = page.parent_path(); !folder.empty(); folder = folder.parent_path()) {
        if (auto language = closest_language(languages, folder.filename().string()))
            return language;
        if (looks_like_language(folder.filename().string()))
            return "";
    }
    return std::nullopt;
}

/// By more than the odd name or a link to its translation.
bool is_written_in_cjk(std::string_view text) {
    constexpr std::size_t bytes_per_letter = 3;
    constexpr std::size_t one_part_in = 10;
    return count_cjk_letters(text) * bytes_per_letter * one_part_in > text.size();
}

/// The languages that a page is built in, as its site spells them. "" if that cannot be told.
Languages build_languages(const Config& config, const Site* site, const Document& page) {
    const Languages declared = site ? site->languages : Languages();
    if (const auto named = language_in_path(config.languages, page.path))
        return {closest_language(declared, *named).value_or(*named)};
    // A site's default is often left at English whatever its pages are in, so the text has a veto.
    const std::string first = declared.empty() ? config.languages.front() : declared.front();
    if (han_forms_of(first).has_value() != is_written_in_cjk(page.text))
        return {""};
    const bool is_reused = site && site->picks_pictures() && site->falls_back && !declared.empty();
    return is_reused ? declared : Languages{first};
}

class PageReader {
public:
    explicit PageReader(Subject& subject) : subject_(subject), config_(subject.project.config) {}

    void read() {
        find_own_sites();
        std::vector<std::pair<const Document*, References>> pages;
        for (const std::string& path : page_paths())
            if (const Document* page = subject_.read(path, Subject::Decoding::lenient))
                pages.emplace_back(page, path.ends_with(".rst")
                                             ? rst_references(page->text, page->text)
                                             : markdown_references(page->text));
        for (const auto& [page, references] : pages)
            for (const Reference& reference : references)
                if (reference.kind == Reference::Kind::inclusion)
                    inclusions_.push_back(reference.target);
        for (const auto& [page, references] : pages)
            add_page(*page, references);
    }

private:
    /// A repository may also hold sites that have nothing to do with these figures.
    void find_own_sites() {
        SiteSet set = find_sites(subject_.project.files);
        std::ranges::copy_if(set.sites, std::back_inserter(sites_), [&](const Site& site) {
            return is_within(site.pages, output_folder(config_)) ||
                   is_within(output_folder(config_), site.pages);
        });
        subject_.problems.insert(subject_.problems.end(), set.warnings.begin(), set.warnings.end());
    }

    std::set<std::string> page_paths() const {
        std::set<std::string> paths;
        const auto add = [&](const std::string& folder, int depth) {
            for (const std::string& path :
                 list_authored_files(subject_.project.files, folder, depth))
                if (is_one_of(to_lower(fs::path(path).extension().string()),
                              {".md", ".markdown", ".mdx", ".rst"}) &&
                    !is_within(path, config_.sources))
                    paths.insert(path);
        };
        add(".", 0);
        for (const Site& site : sites_)
            add(site.pages, any_depth);
        if (sites_.empty())
            for (const std::string& folder : {fs::path(output_folder(config_)).begin()->string(),
                                              std::string("docs"), std::string("content")})
                add(folder, any_depth);
        return paths;
    }

    /// The innermost site that builds the page.
    const Site* site_of(const std::string& page) const {
        const Site* found = nullptr;
        for (const Site& site : sites_)
            if (is_within(page, site.pages) && (!found || site.pages.size() > found->pages.size()))
                found = &site;
        return found;
    }

    static bool ends_like(const std::string& path, const std::string& target) {
        const std::string tail = '/' + std::string(trim(path_from(".", target), "./"));
        return ('/' + path).ends_with(tail) || tail.ends_with('/' + path);
    }

    void add_page(const Document& document, const References& references) {
        const Site* site = site_of(document.path);
        const Languages languages = build_languages(config_, site, document);
        // The paths of an included page start from whichever page includes it.
        const bool is_included = std::ranges::any_of(inclusions_, [&](const std::string& target) {
            return ends_like(document.path, target);
        });
        Page page{&document, site && site->picks_pictures()};
        for (const Reference& reference : references)
            if (const auto target = local_svg(reference.target))
                page.uses.push_back(follow(reference,
                                           {document.path, *target, "", reference.is_raw_html},
                                           site, languages, is_included));
        subject_.pages.push_back(std::move(page));
    }

    /// Sphinx lets `call.*` stand for whichever format exists.
    static std::optional<std::string> local_svg(const std::string& target) {
        static const Pattern elsewhere(R"(^(?:[A-Za-z][\w+.-]*:|//))");
        if (elsewhere.find(target) || find_invalid_utf8(target))
            return std::nullopt;
        if (target.ends_with(".*"))
            return fs::path(target).replace_extension(".svg");
        return to_lower(target).ends_with(".svg") ? std::optional(target) : std::nullopt;
    }

    FigureUse follow(const Reference& reference, ImageRequest request, const Site* site,
                     const Languages& languages, bool is_included) const {
        FigureUse use{reference};
        const bool is_template = request.target.find_first_of("{}$") != std::string::npos;
        if (reference.kind == Reference::Kind::inclusion || is_included || is_template)
            return follow_loosely(reference, request.target);
        for (const std::string& language : languages) {
            request.language = language;
            const auto candidates = image_candidates(site, request);
            if (candidates.empty())
                return follow_loosely(reference, request.target);
            const auto found = std::ranges::find_if(
                candidates, [&](const std::string& path) { return exists(path, reference); });
            use.showings.push_back({closest_language(config_.languages, language).value_or(""),
                                    found == candidates.end() ? plain_path(site, request) : *found,
                                    found != candidates.end(),
                                    site && found != candidates.end()
                                        ? why_dropped(*site, request, *found)
                                        : std::nullopt});
        }
        return use;
    }

    static std::string plain_path(const Site* site, ImageRequest request) {
        request.language.clear();
        return image_candidates(site, request).back();
    }

    /// The file name is all that a template or a server's prefix leaves to go by.
    FigureUse follow_loosely(const Reference& reference, const fs::path& target) const {
        FigureUse use{reference};
        for (const auto& [path, picture] : subject_.pictures)
            if (path.ends_with('/' + target.filename().string()))
                use.showings.push_back({"", path, true});
        return use;
    }

    bool exists(const std::string& path, const Reference& reference) const {
        const FileTree& files = subject_.project.files;
        const auto has_format = [&](const char* extension) {
            return files.is_file(fs::path(path).replace_extension(extension));
        };
        return subject_.pictures.contains(path) || files.is_file(path) ||
               (reference.target.ends_with(".*") &&
                std::ranges::any_of(std::array{"png", "jpg", "jpeg", "gif", "webp", "pdf"},
                                    has_format));
    }

    Subject& subject_;
    const Config& config_;
    std::vector<Site> sites_;
    std::vector<std::string> inclusions_;
};

} // namespace

void read_pages(Subject& subject) {
    PageReader(subject).read();
}

} // namespace figrender::lint
