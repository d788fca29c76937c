#include "adopt/shown.hpp"

#include "base/hash.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "project/marker.hpp"
#include "site/images.hpp"
#include "site/pages.hpp"
#include "site/picture_labels.hpp"
#include "text/breaks.hpp"

#include <algorithm>

namespace figrender {
namespace {

std::string language_of_labels(const Languages& languages, const std::vector<std::string>& labels) {
    static const Pattern word(R"(\p{L}\p{Ll}{2})");
    const std::string text = join(labels, "\n");
    if (count_cjk_letters(text) > 0)
        return language_by_script(languages, text);
    Languages others = languages;
    std::erase_if(others,
                  [](const std::string& language) { return han_forms_of(language).has_value(); });
    return others.size() == 1 && word.find(text) ? others.front() : "";
}

/// Where a path from the top may lead, in a site whose builder leaves it to the server.
std::vector<std::string> served_from(const Site* site, const std::string& target) {
    std::vector<std::string> paths{path_from(".", fs::path(target).relative_path())};
    if (site)
        paths.insert(paths.begin(), path_from(site->pages, paths.front()));
    return paths;
}

void add_request(Shown& shown, const Project& project, const Site* site,
                 const ImageRequest& request, bool may_be_missing) {
    const FileTree& files = project.files;
    std::vector<std::string> candidates = image_candidates(site, request);
    if (candidates.empty()) {
        candidates = served_from(site, request.target);
        may_be_missing = false;
    }
    const auto found = std::ranges::find_if(
        candidates, [&](const std::string& path) { return files.is_file(path); });
    shown.as_named.insert(found == candidates.end() ? candidates.back() : *found);
    if (found == candidates.end()) {
        if (may_be_missing)
            shown.missing.insert(candidates.back());
    } else if (files.contains(*found)) {
        const std::string real = display_path(files.root(), files.resolve(*found));
        if (!shown.pictures.contains(real))
            shown.pictures[real] = examine_picture(project, real);
        shown.pictures[real].page_languages.insert(
            closest_language(project.config.languages, request.language).value_or(""));
    }
}

void add_page(Shown& shown, const Project& project, const Site* site, const std::string& page) try {
    const std::string text =
        repair_utf8(normalise_line_ends(project.files.read(page).value_or("")));
    const Languages languages = build_languages(project.config.languages, site, page, text);
    ++shown.pages;
    for (const Reference& reference : references_in(page, text)) {
        const bool is_image = reference.kind == Reference::Kind::image;
        if (const auto target = local_svg(reference.target))
            for (const std::string& language : languages)
                add_request(shown, project, site, {page, *target, language, reference.is_raw_html},
                            is_image);
        else if (is_image && !is_remote(reference.target))
            shown.bitmaps.insert(
                project.files.resolve(fs::path(page).parent_path() / reference.target));
    }
} catch (const InputError&) {
    // Lint says why it cannot be read.
}

} // namespace

ShownPicture examine_picture(const Project& project, const std::string& path) try {
    using enum ShownPicture::Maker;
    const std::string bytes = project.files.read(path).value_or("");
    ShownPicture picture{.labels = read_labels(project, path),
                         .hash = content_hash(bytes),
                         .is_markup = contains(bytes, "<")};
    picture.maker = is_generated(bytes) ? figrender : is_from_plantuml(bytes) ? plantuml : unknown;
    picture.language = language_of_labels(project.config.languages, picture.labels);
    return picture;
} catch (const InputError&) {
    return {}; // It is a picture all the same, of which nothing is known.
}

Shown find_shown(const Project& project, const std::vector<Site>& sites,
                 const std::vector<std::string>& files) {
    Shown shown;
    for (const std::string& file : files)
        if (is_page(file) && project.files.contains(file))
            add_page(shown, project, site_of(sites, file), file);
    return shown;
}

} // namespace figrender
