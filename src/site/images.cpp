#include "site/images.hpp"

#include "base/language.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"

#include <fmt/format.h>

namespace figrender {
namespace {

std::string with_language_suffix(const std::string& path, const std::string& language) {
    return fs::path(path).replace_extension(language + fs::path(path).extension().string());
}

/// What mkdocs-static-i18n takes for the locale in a file's name: `zh`, but also `db`.
std::string locale_suffix(const fs::path& file) {
    static const Pattern locale(R"(^\.([a-z]{2}(?:(?:-[A-Za-z]{4})?(?:-[A-Z]{2})?|_[A-Z]{2}))$)");
    const std::string suffix = file.stem().extension().string();
    return std::string(locale.find(suffix)[1]);
}

/// English is the default of every builder.
std::string build_language(const Site& site, const ImageRequest& request) {
    if (!request.language.empty())
        return request.language;
    return site.languages.empty() ? "en" : site.languages.front();
}

std::vector<std::string> sphinx_candidates(const Site& site, const ImageRequest& request) {
    const fs::path folder = fs::path(request.page).parent_path();
    const auto locate = [&](const std::string& path) {
        return path.starts_with('/') ? path_from(site.pages, fs::path(path).relative_path())
                                     : path_from(folder, path);
    };
    const std::string translated = sphinx_translated_name(
        site, request.target, fs::path(request.page).lexically_relative(site.pages).parent_path(),
        build_language(site, request));
    return {locate(translated), locate(request.target)};
}

/// MkDocs rewrites the paths in Markdown, but leaves those in HTML for the browser to follow from
/// the page's URL, where `guide/call.md` is the folder `guide/call/`.
fs::path mkdocs_base(const Site& site, const ImageRequest& request) {
    const fs::path page(request.page);
    const std::string name(split(page.filename().string(), '.').front());
    const bool gains_folder =
        request.is_raw_html && site.directory_urls && !is_one_of(name, {"index", "README"});
    return gains_folder ? page.parent_path() / name : page.parent_path();
}

std::vector<std::string> mkdocs_candidates(const Site& site, const ImageRequest& request) {
    const std::string path = path_from(mkdocs_base(site, request), request.target);
    if (site.i18n == I18nStructure::none || site.languages.empty())
        return {path};
    const std::string& fallback = site.languages.front();
    if (site.i18n == I18nStructure::suffix)
        return {with_language_suffix(path, build_language(site, request)),
                with_language_suffix(path, fallback), path};
    const fs::path translated = fs::path(site.pages) / request.language;
    if (request.language.empty() || !is_within(path, translated))
        return {path};
    const fs::path rest = fs::path(path).lexically_relative(translated.lexically_normal());
    return {path, path_from(fs::path(site.pages) / fallback, rest), path_from(site.pages, rest)};
}

} // namespace

std::vector<std::string> image_candidates(const Site* site, const ImageRequest& request) {
    if (site && site->builder == SiteBuilder::sphinx)
        return sphinx_candidates(*site, request);
    if (site && site->builder == SiteBuilder::docusaurus && request.target.starts_with("@site/"))
        return {path_from(site->pages, request.target.substr(request.target.find('/') + 1))};
    if (request.target.starts_with('/')) {
        if (!site || site->public_folder.empty())
            return {};
        const fs::path rest = fs::path(request.target).relative_path();
        return {path_from(site->pages, rest), path_from(site->public_folder, rest)};
    }
    if (site && site->builder == SiteBuilder::mkdocs)
        return mkdocs_candidates(*site, request);
    return {path_from(fs::path(request.page).parent_path(), request.target)};
}

std::optional<DroppedImage> why_dropped(const Site& site, const ImageRequest& request,
                                        const std::string& file) {
    if (site.i18n != I18nStructure::suffix || site.languages.empty())
        return std::nullopt;
    const std::string language = build_language(site, request);
    const std::string in_file = locale_suffix(file);
    const std::string in_target = locale_suffix(request.target);
    const fs::path plain =
        fs::path(request.target).filename().replace_extension().replace_extension(".svg");
    if (!in_file.empty() && !listed_language(site.languages, in_file))
        return DroppedImage{
            fmt::format("mkdocs-static-i18n takes '{}' for a language that the site does not have, "
                        "and leaves the file out",
                        in_file),
            fmt::format("rename the figure so that its name does not end in .{0}: use -{0}",
                        in_file)};
    if (!in_target.empty() && in_file == in_target &&
        (request.is_raw_html || in_target != language))
        return DroppedImage{
            fmt::format("mkdocs-static-i18n publishes it only in the {} site, as {}", in_target,
                        plain.string()),
            fmt::format("write {}, and the site picks the page's language", plain.string())};
    if (language == site.languages.front() || in_file == language)
        return std::nullopt;
    if (!site.falls_back)
        return DroppedImage{
            fmt::format("it has no {} version, and `fallback_to_default` is false", language),
            "give the figure a source in each language, or set `fallback_to_default: true`"};
    if (request.is_raw_html && in_file.empty())
        return DroppedImage{fmt::format("mkdocs-static-i18n does not copy it under /{}/, and does "
                                        "not rewrite paths in HTML",
                                        language),
                            "use Markdown's ![…](…) for it"};
    return std::nullopt;
}

std::string sphinx_translated_name(const Site& site, const std::string& image,
                                   const std::string& page_folder, const std::string& language) {
    const fs::path path(image);
    const auto with_slash = [](const fs::path& folder) { return (folder / "").string(); };
    std::string name = replace_all(site.figure_language_filename, "{root}", "{path}{basename}");
    name = replace_all(name, "{language}", language);
    name = replace_all(name, "{docpath}", with_slash(page_folder));
    name = replace_all(name, "{ext}", path.extension().string());
    name = replace_all(name, "{path}", with_slash(path.parent_path()));
    return replace_all(name, "{basename}", path.stem().string());
}

} // namespace figrender
