#include "project/site.hpp"

#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "project/config.hpp"
#include "project/language.hpp"
#include "project/site_mkdocs.hpp"

#include <toml++/toml.h>
#include <unistd.h>

#include <algorithm>

namespace figrender {
namespace {

bool exists_at(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored);
}

std::string read_site_file(const fs::path& root, const std::string& path) {
    return decode_unicode(repair_utf8(read_file(root / path).value_or("")), path);
}

/// Adds the languages that gettext catalogues in `folder` translate the site into.
void add_catalogue_languages(Site& site, const fs::path& folder) {
    for (const std::string& file : list_files(folder)) {
        if (!file.ends_with(".po"))
            continue;
        if (site.languages.empty())
            site.add_language("en");
        site.add_language(fs::path(split(file, '/').front()).stem().string());
    }
}

/// The first string of `name = "…"` or `name = ["…"]` at the top level of a Python file.
std::optional<std::string> python_literal(std::string_view source, std::string_view name) {
    std::optional<std::string> literal;
    for (const std::string_view line : split(source, '\n')) {
        const std::size_t equals = line.find('=');
        if (!line.starts_with(name) || trim(line.substr(0, equals)) != name)
            continue;
        const std::string_view value = trim(line.substr(equals + 1), " \t[");
        if (value.starts_with('"') || value.starts_with('\''))
            literal = split(value, value.front())[1];
    }
    return literal;
}

void read_sphinx(Site& site, const fs::path& root) {
    const std::string source = read_site_file(root, site.config_path);
    site.add_language(python_literal(source, "language").value_or(""));
    site.figure_language_filename =
        python_literal(source, "figure_language_filename").value_or(site.figure_language_filename);
    add_catalogue_languages(site, (root / site.config_path).parent_path() /
                                      python_literal(source, "locale_dirs").value_or("locales"));
}

void read_mdbook(Site& site, const fs::path& root) {
    const toml::table config = toml::parse(read_site_file(root, site.config_path));
    site.pages = config["book"]["src"].value_or(site.pages);
    site.add_language(config["book"]["language"].value_or(std::string()));
    add_catalogue_languages(site, (root / site.config_path).parent_path() / "po");
}

/// The site that `path` configures, with its builder's defaults.
std::optional<Site> recognise_site(const fs::path& root, const std::string& path) {
    const fs::path file = root / path;
    if (file.filename().string().starts_with("mkdocs") &&
        is_one_of(file.extension().string(), {".yml", ".yaml"}))
        return Site{SiteBuilder::mkdocs, path, "docs"};
    if (file.filename() == "book.toml")
        return Site{SiteBuilder::mdbook, path, "src"};
    const auto has_index = [&](const char* name) { return exists_at(file.parent_path() / name); };
    if (file.filename() == "conf.py" &&
        std::ranges::any_of(std::array{"index.rst", "index.md", "contents.rst"}, has_index))
        return Site{SiteBuilder::sphinx, path, "."};
    return std::nullopt;
}

} // namespace

void Site::add_language(const std::string& tag, bool is_default) {
    if (is_language_tag(tag) && !listed_language(languages, tag))
        languages.insert(is_default ? languages.begin() : languages.end(), tag);
}

SiteSet find_sites(const fs::path& root) {
    SiteSet set;
    for (const std::string& path : list_authored_files(root, ".", 3)) {
        auto site = recognise_site(root, path);
        if (!site)
            continue;
        try {
            if (site->builder == SiteBuilder::mkdocs)
                read_mkdocs(*site, root);
            else if (site->builder == SiteBuilder::sphinx)
                read_sphinx(*site, root);
            else
                read_mdbook(*site, root);
        } catch (const std::exception& error) {
            set.warnings.push_back({Severity::warning,
                                    {path},
                                    "cannot read this configuration: " + repair_utf8(error.what()),
                                    "until it is mended, the builder's defaults are assumed"});
        }
        site->pages = path_from(fs::path(path).parent_path(), site->pages);
        if (is_within(root / site->pages, root) && exists_at(root / site->pages))
            set.sites.push_back(std::move(*site));
    }
    const auto distance = [](const Site& site) {
        return std::pair(std::ranges::count(site.config_path, '/'), site.config_path.size());
    };
    std::stable_sort(set.sites.begin(), set.sites.end(),
                     [&](const Site& a, const Site& b) { return distance(a) < distance(b); });
    return set;
}

std::string_view to_string(SiteBuilder builder) {
    if (builder == SiteBuilder::mkdocs)
        return "MkDocs";
    return builder == SiteBuilder::sphinx ? "Sphinx" : "mdBook";
}

std::vector<std::string> list_authored_files(const fs::path& root, const std::string& folder,
                                             int depth) {
    const auto enter = [&](const std::string& subfolder) {
        const fs::path path = root / folder / subfolder;
        const std::string name = path.filename().string();
        const auto holds = [&](std::string_view marker) { return exists_at(path / marker); };
        return std::ranges::count(subfolder, '/') < depth && !name.starts_with('.') &&
               !is_one_of(name, {"node_modules", "site-packages", "_build"}) &&
               !holds("pyvenv.cfg") && !holds("CMakeCache.txt") && !holds("CACHEDIR.TAG") &&
               !holds(config_file_name) && ::access(path.c_str(), R_OK | X_OK) == 0 &&
               is_within(resolve_links(path), resolve_links(root));
    };
    std::vector<std::string> files = list_files(root / folder, enter);
    for (std::string& file : files)
        file = path_from(folder, file);
    return files;
}

std::string path_from(const fs::path& folder, const fs::path& path) {
    const fs::path joined = (folder / path).lexically_normal();
    return (joined.has_filename() ? joined : joined.parent_path()).string();
}

} // namespace figrender
