#include "base/containers.hpp"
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

/// A repository may also hold sites that have nothing to do with these figures.
std::vector<Site> own_sites(Subject& subject) {
    SiteSet set = find_sites(subject.project.files);
    append(subject.problems, set.warnings);
    const std::string outputs = output_folder(subject.project.config);
    std::erase_if(set.sites, [&](const Site& site) {
        return !is_within(site.pages, outputs) && !is_within(outputs, site.pages);
    });
    return std::move(set.sites);
}

std::set<std::string> page_paths(const Project& project, const std::vector<Site>& sites) {
    std::vector<std::string> folders = transformed(sites, &Site::pages);
    if (sites.empty())
        folders = {*fs::path(output_folder(project.config)).begin(), "docs", "content"};
    std::vector<std::string> files = list_authored_files(project.files, ".", 0);
    for (const std::string& folder : folders)
        append(files, list_authored_files(project.files, folder));
    std::set<std::string> pages;
    for (const fs::path file : files)
        if (is_one_of(to_lower(file.extension().string()), {".md", ".markdown", ".mdx", ".rst"}) &&
            !is_within(file, project.config.sources))
            pages.insert(file);
    return pages;
}

/// The innermost site that builds the page.
const Site* site_of(const std::vector<Site>& sites, const std::string& page) {
    const Site* found = nullptr;
    for (const Site& site : sites)
        if (is_within(page, site.pages) && (!found || site.pages.size() > found->pages.size()))
            found = &site;
    return found;
}

bool ends_like(const std::string& path, const std::string& target) {
    const std::string tail = '/' + std::string(trim(path_from(".", target), "./"));
    return ('/' + path).ends_with(tail) || tail.ends_with('/' + path);
}

/// Sphinx lets `call.*` stand for whichever format exists.
std::optional<std::string> local_svg(const std::string& target) {
    static const Pattern elsewhere(R"(^(?:[A-Za-z][\w+.-]*:|//))");
    if (elsewhere.find(target) || find_invalid_utf8(target))
        return std::nullopt;
    if (target.ends_with(".*"))
        return fs::path(target).replace_extension(".svg");
    return to_lower(target).ends_with(".svg") ? std::optional(target) : std::nullopt;
}

bool image_exists(const Subject& subject, const std::string& path, const Reference& reference) {
    const FileTree& files = subject.project.files;
    const auto has_format = [&](const char* extension) {
        return files.is_file(fs::path(path).replace_extension(extension));
    };
    constexpr std::array formats{"png", "jpg", "jpeg", "gif", "webp", "pdf"};
    return subject.pictures.contains(path) || files.is_file(path) ||
           (reference.target.ends_with(".*") && std::ranges::any_of(formats, has_format));
}

/// The file name is all that a template or a server's prefix leaves to go by.
std::vector<Showing> follow_loosely(const Subject& subject, const fs::path& target) {
    std::vector<Showing> showings;
    for (const auto& [path, picture] : subject.pictures)
        if (path.ends_with('/' + target.filename().string()))
            showings.push_back({"", path, true});
    return showings;
}

std::vector<Showing> follow(const Subject& subject, const Reference& reference,
                            const ImageRequest& plain, const Site* site,
                            const Languages& languages) {
    const auto plain_candidates = image_candidates(site, plain);
    const bool is_template = plain.target.find_first_of("{}$") != std::string::npos;
    if (reference.kind == Reference::Kind::inclusion || is_template || plain_candidates.empty())
        return follow_loosely(subject, plain.target);
    const auto exists = [&](const std::string& path) {
        return image_exists(subject, path, reference);
    };
    return transformed(languages, [&](const std::string& language) {
        const ImageRequest request{plain.page, plain.target, language, plain.is_raw_html};
        const auto candidates = image_candidates(site, request);
        const auto found = std::ranges::find_if(candidates, exists);
        const std::string listed =
            closest_language(subject.project.config.languages, language).value_or("");
        if (found == candidates.end())
            return Showing{listed, plain_candidates.back()};
        return Showing{listed, *found, true,
                       site ? why_dropped(*site, request, *found) : std::nullopt};
    });
}

Page read_page(const Subject& subject, const Document& document, const References& references,
               const Site* site, const std::vector<std::string>& inclusions) {
    const Languages languages = build_languages(subject.project.config, site, document);
    // The paths of an included page start from whichever page includes it.
    const bool is_included = std::ranges::any_of(
        inclusions, [&](const std::string& target) { return ends_like(document.path, target); });
    Page page{&document, site && site->picks_pictures()};
    for (const Reference& reference : references) {
        const auto target = local_svg(reference.target);
        if (!target)
            continue;
        const ImageRequest request{document.path, *target, "", reference.is_raw_html};
        page.uses.push_back(
            {reference, is_included ? follow_loosely(subject, *target)
                                    : follow(subject, reference, request, site, languages)});
    }
    return page;
}

} // namespace

void read_pages(Subject& subject) {
    const std::vector<Site> sites = own_sites(subject);
    std::vector<std::pair<const Document*, References>> pages;
    for (const std::string& path : page_paths(subject.project, sites))
        if (const Document* page = subject.read(path, Subject::Decoding::lenient))
            pages.emplace_back(page, path.ends_with(".rst") ? rst_references(page->text, page->text)
                                                            : markdown_references(page->text));
    std::vector<std::string> inclusions;
    for (const auto& [page, references] : pages)
        for (const Reference& reference : references)
            if (reference.kind == Reference::Kind::inclusion)
                inclusions.push_back(reference.target);
    for (const auto& [page, references] : pages)
        subject.pages.push_back(
            read_page(subject, *page, references, site_of(sites, page->path), inclusions));
}

} // namespace figrender::lint
