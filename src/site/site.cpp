#include "site/site.hpp"

#include "base/containers.hpp"
#include "base/language.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "project/config.hpp"
#include "site/javascript_sites.hpp"
#include "site/mkdocs.hpp"

#include <toml++/toml.h>

#include <algorithm>

namespace figrender {
namespace {

std::string read_site_file(const FileTree& files, const std::string& path) {
    return decode_unicode(repair_utf8(files.read(path).value_or("")), path);
}

/// Adds the languages that gettext catalogues in `folder` translate the site into.
void add_catalogue_languages(Site& site, const FileTree& files, const fs::path& folder) {
    for (const std::string& file : files.list(folder)) {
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

void read_sphinx(Site& site, const FileTree& files) {
    const std::string source = read_site_file(files, site.config_path);
    site.add_language(python_literal(source, "language").value_or(""));
    static const Pattern sets_theme(R"((?m)^[^#\n]*\bhtml_theme\b)");
    static const Pattern names_extension(R"((?m)^[^#\n]*["']figrender\.sphinx["'])");
    site.theme =
        python_literal(source, "html_theme").value_or(sets_theme.find(source) ? "" : "alabaster");
    site.has_dark_palette =
        is_one_of(site.theme, {"furo", "pydata_sphinx_theme", "sphinx_book_theme", "shibuya"});
    site.has_figrender_plugin = static_cast<bool>(names_extension.find(source));
    site.figure_language_filename =
        python_literal(source, "figure_language_filename").value_or(site.figure_language_filename);
    add_catalogue_languages(site, files,
                            fs::path(site.config_path).parent_path() /
                                python_literal(source, "locale_dirs").value_or("locales"));
}

void read_mdbook(Site& site, const FileTree& files) {
    const toml::table config = toml::parse(read_site_file(files, site.config_path));
    site.pages = config["book"]["src"].value_or(site.pages);
    site.add_language(config["book"]["language"].value_or(std::string()));
    site.theme = "mdbook";
    site.has_dark_palette = true; // Every book offers dark themes.
    add_catalogue_languages(site, files, fs::path(site.config_path).parent_path() / "po");
}

struct Builder {
    std::string_view name;
    void (*read)(Site&, const FileTree&);
};

const Builder& builder_of(SiteBuilder builder) {
    static const std::map<SiteBuilder, Builder> builders{
        {SiteBuilder::mkdocs, {"MkDocs", read_mkdocs}},
        {SiteBuilder::sphinx, {"Sphinx", read_sphinx}},
        {SiteBuilder::mdbook, {"mdBook", read_mdbook}},
        {SiteBuilder::vitepress, {"VitePress", read_vitepress}},
        {SiteBuilder::docusaurus, {"Docusaurus", read_docusaurus}}};
    return builders.at(builder);
}

/// The site that `path` configures, with its builder's defaults.
std::optional<Site> recognise_site(const FileTree& files, const std::string& path) {
    const fs::path file = path;
    if (file.filename().string().starts_with("mkdocs") &&
        is_one_of(file.extension().string(), {".yml", ".yaml"}))
        return Site{SiteBuilder::mkdocs, path, "docs"};
    if (file.filename() == "book.toml")
        return Site{SiteBuilder::mdbook, path, "src"};
    if (file.stem() == "docusaurus.config")
        return Site{SiteBuilder::docusaurus, path, "."};
    if (contains('/' + path, "/.vitepress/"))
        return Site{SiteBuilder::vitepress, path, "."};
    const auto has_index = [&](const char* name) {
        return files.exists(file.parent_path() / name);
    };
    if (file.filename() == "conf.py" &&
        std::ranges::any_of(std::array{"index.rst", "index.md", "contents.rst"}, has_index))
        return Site{SiteBuilder::sphinx, path, "."};
    return std::nullopt;
}

bool is_authored_folder(const FileTree& files, const fs::path& folder) try {
    const std::string name = folder.filename().string();
    const auto is_marker = [](const FolderEntry& entry) {
        return is_one_of(entry.name,
                         {"pyvenv.cfg", "CMakeCache.txt", "CACHEDIR.TAG", config_file_name});
    };
    return !name.starts_with('.') &&
           !is_one_of(name, {"node_modules", "site-packages", "_build"}) &&
           files.contains(folder) && std::ranges::none_of(files.entries(folder), is_marker);
} catch (const InputError&) {
    return false; // It cannot be listed, so it is someone else's.
}

/// The files of the root and three folders down, and those that VitePress hides there.
std::vector<std::string> possible_configs(const FileTree& files) {
    constexpr int depth = 3;
    std::vector<std::string> hidden = vitepress_configs(files, "");
    std::vector<std::string> paths = files.list(".", [&](const std::string& folder) {
        const bool enters =
            std::ranges::count(folder, '/') < depth && is_authored_folder(files, folder);
        if (enters)
            append(hidden, vitepress_configs(files, folder));
        return enters;
    });
    append(paths, hidden);
    return paths;
}

} // namespace

void Site::add_language(const std::string& tag, bool is_default) {
    if (is_language_tag(tag) && !listed_language(languages, tag))
        languages.insert(is_default ? languages.begin() : languages.end(), tag);
}

SiteSet find_sites(const FileTree& files) {
    SiteSet set;
    for (const std::string& path : possible_configs(files)) {
        auto site = recognise_site(files, path);
        if (!site)
            continue;
        try {
            builder_of(site->builder).read(*site, files);
        } catch (const std::exception& error) {
            set.warnings.push_back({Severity::warning,
                                    {path},
                                    "cannot read this configuration: " + repair_utf8(error.what()),
                                    "until it is mended, the builder's defaults are assumed"});
        }
        const fs::path home = site->builder == SiteBuilder::vitepress
                                  ? vitepress_root(path)
                                  : fs::path(path).parent_path();
        site->pages = path_from(home, site->pages);
        if (!site->public_folder.empty())
            site->public_folder = path_from(site->pages, site->public_folder);
        if (is_within(files.root() / site->pages, files.root()) && files.exists(site->pages))
            set.sites.push_back(std::move(*site));
    }
    const auto distance = [](const Site& site) {
        return std::pair(std::ranges::count(site.config_path, '/'), site.config_path.size());
    };
    std::ranges::stable_sort(set.sites, {}, distance);
    return set;
}

std::string_view to_string(SiteBuilder builder) {
    return builder_of(builder).name;
}

std::vector<std::string> list_authored_files(const FileTree& files, const std::string& folder,
                                             int depth) {
    const auto enter = [&](const std::string& subfolder) {
        return std::ranges::count(subfolder, '/') < depth &&
               is_authored_folder(files, fs::path(folder) / subfolder);
    };
    return transformed(files.list(folder, enter),
                       [&](const std::string& path) { return path_from(folder, path); });
}

std::string path_from(const fs::path& folder, const fs::path& path) {
    const fs::path joined = (folder / path).lexically_normal();
    return (joined.has_filename() ? joined : joined.parent_path()).string();
}

} // namespace figrender
