#include "base/containers.hpp"
#include "base/strings.hpp"
#include "lint/subject.hpp"
#include "site/images.hpp"

#include <algorithm>
#include <set>

namespace figrender::lint {
namespace {

/// A repository may also hold sites that have nothing to do with these figures.
std::vector<Site> own_sites(Subject& subject) {
    SiteSet set = find_sites(subject.project.files);
    append(subject.problems, set.warnings);
    const std::vector<std::string> outputs = output_folders(subject.project.config);
    std::erase_if(set.sites, [&](const Site& site) {
        return std::ranges::none_of(outputs, [&](const std::string& folder) {
            return is_within(site.pages, folder) || is_within(folder, site.pages);
        });
    });
    return std::move(set.sites);
}

std::set<std::string> page_paths(const Project& project, const std::vector<Site>& sites) {
    std::set<std::string> folders;
    for (const Site& site : sites)
        folders.insert(site.pages);
    if (sites.empty())
        folders = {"docs", "content"};
    // Pictures that no site holds are shown by the pages around them.
    for (const std::string& outputs : output_folders(project.config))
        if (sites.empty() || (!project.config.folders.empty() && !site_of(sites, outputs)))
            folders.insert(*fs::path(outputs).begin());
    std::vector<std::string> files = list_authored_files(project.files, ".", 0);
    for (const std::string& folder : folders)
        append(files, list_authored_files(project.files, folder));
    std::set<std::string> pages;
    const SourceFolders sources(project.config);
    for (const std::string& file : files)
        if (is_page(file) && !sources.is_dedicated(file))
            pages.insert(file);
    return pages;
}

bool ends_like(const std::string& path, const std::string& target) {
    const std::string tail = '/' + std::string(trim(path_from(".", target), "./"));
    return ('/' + path).ends_with(tail) || tail.ends_with('/' + path);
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
    const auto exists = [&](const std::string& path) {
        return image_exists(subject, path, reference);
    };
    // Sphinx follows a path from the top. So do VitePress and Docusaurus, in Markdown's own syntax.
    const bool is_followed =
        site && (site->builder == SiteBuilder::sphinx ||
                 (!site->public_folder.empty() && reference.kind == Reference::Kind::image &&
                  !reference.is_raw_html && subject.project.files.is_folder(site->public_folder)));
    const bool may_have_prefix = plain.target.starts_with('/') && !is_followed &&
                                 std::ranges::none_of(plain_candidates, exists);
    if (reference.kind == Reference::Kind::inclusion || is_template || may_have_prefix)
        return follow_loosely(subject, plain.target);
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
    const Languages languages =
        build_languages(subject.project.config.languages, site, document.path, document.text);
    // The paths of an included page start from whichever page includes it.
    const bool is_included = std::ranges::any_of(
        inclusions, [&](const std::string& target) { return ends_like(document.path, target); });
    Page page{&document, site && site->picks_pictures()};
    for (const Reference& reference : references) {
        if (reference.kind == Reference::Kind::diagram)
            page.diagrams.push_back(reference);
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
            pages.emplace_back(page, references_in(path, page->text));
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
