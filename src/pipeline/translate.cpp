#include "pipeline/translate.hpp"

#include "base/strings.hpp"
#include "lock/freshness.hpp"
#include "producers/include_graph.hpp"
#include "producers/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace figrender {
namespace {

void remember_catalog(const Project& project, const std::string& path,
                      catalog::Memory& memory) try {
    InputReader reader(project.files);
    const catalog::Catalog known =
        catalog::Catalog::read(reader, path).value_or(catalog::Catalog());
    for (const catalog::Message& message : known.messages())
        if (message.is_translated() && !catalog::is_calendar(message.context))
            memory.try_emplace(message.text, catalog::Suggestion{message.translation, path});
} catch (const InputError&) {
    // A damaged catalog suggests nothing.
}

void remember(const Project& project, const Family& family, const std::string& language,
              catalog::Memory& memory) try {
    const Source& first = family.files.front();
    if (const Source* source = family.catalog_in(language);
        source && !source->is_from_shared_catalog) {
        remember_catalog(project, source->path, memory);
    } else if (const Source* twin = family.file_in(language);
               twin && twin != &first && twin->kind == first.kind && !first.kind->runs_a_program) {
        const catalog::Labels own = written_labels(read_original(project, first).labels);
        const catalog::Labels other = written_labels(read_original(project, *twin).labels);
        for (std::size_t i = 0; own.size() == other.size() && i < own.size(); ++i)
            if (own[i].text != other[i].text)
                memory.try_emplace(own[i].text, catalog::Suggestion{other[i].text, twin->path});
    }
    if (first.kind->has_all_languages)
        for (const auto& [text, translation] : reader_of(first).own_translations(
                 {project, first.path, read_text_of(project, first)}, language))
            memory.try_emplace(text, catalog::Suggestion{translation, first.path});
} catch (const InputError&) {
    // A file that cannot be read suggests nothing, and is reported when it is built.
}

} // namespace

Families select_families(const Project& project, Families families,
                         const std::vector<std::string>& paths) {
    if (paths.empty())
        return families;
    std::set<std::string> chosen; // Their names.
    add_generated_figures(project, families);
    for (const std::string& path : paths) {
        const auto is_named = [&](const Source& source) {
            if (!source.path.empty())
                return is_within(source.path, path);
            // With no file, it goes by its picture or by where its catalogs lie.
            return (source.id == path && source.figure.empty()) || is_within(source.stem, path) ||
                   is_within(source.naming.path_of({source.name, source.languages.front()}), path);
        };
        bool matched = false;
        for (const auto& [name, family] : families) {
            if (std::ranges::any_of(family.files, is_named) ||
                std::ranges::any_of(family.catalogs, is_named)) {
                chosen.insert(name);
                matched = true;
            }
        }
        if (!matched)
            throw SetupError(
                {}, "'" + path + "' matches nothing that can be translated",
                "name a source that has labels, its catalog, a folder, or generator:NAME");
    }
    IncludeGraph graph(project);
    for (const auto& [name, family] : families)
        if (chosen.contains(name))
            graph.add(family.files.front());
    std::erase_if(families, [&](const auto& named) {
        const Source& file = named.second.files.front();
        const bool can_be_included = file.is_named_as_fragment || file.may_be_fragment();
        return !chosen.contains(named.first) &&
               (!can_be_included || graph.includers_of(file.path).empty());
    });
    return families;
}

catalog::Memory translations_into(const Project& project, const SourceSet& set,
                                  const std::string& language) {
    const Families families = find_families(project.config, set);
    catalog::Memory memory;
    // These come first, since a source that has just been renamed needs them most.
    for (const auto& [path, own_language] : set.stray_catalogs)
        if (own_language == language)
            remember_catalog(project, path, memory);
    if (!project.config.catalog.empty())
        remember_catalog(project, project.config.catalog_in(language), memory);
    for (const auto& [name, family] : families)
        remember(project, family, language, memory);
    return memory;
}

CatalogUsers catalog_users(const Project& project, const Families& families,
                           const std::string& language) {
    CatalogUsers users;
    for (const auto& [name, family] : families)
        if (const Source* catalog = family.catalog_in(language))
            users[project.files.resolve(catalog->path)].push_back(&family.files.front());
    return users;
}

void write_catalog(const Project& project, const std::string& path, const std::string& text) {
    if (!project.files.contains(path))
        throw InputError({path}, "this link leads out of the project",
                         "put the catalog itself here");
    project.files.replace({{project.files.resolve(path).lexically_relative(project.root()), text}});
}

CatalogUpdate update_of(const Project& project, const std::string& path,
                        const catalog::Catalog* old, const catalog::Catalog& next,
                        const std::string& language) {
    CatalogUpdate update{.path = path, .text = next.write(language)};
    if (InputReader(project.files).read_text(path, "utf-8") == update.text)
        update.text.clear();
    for (const catalog::Message& message : next.messages()) {
        if (message.is_obsolete)
            continue;
        ++update.messages;
        update.empty += message.translation.empty() ? 1 : 0;
        update.fuzzy += !message.translation.empty() && message.is_fuzzy ? 1 : 0;
        if (!old || !old->find_live(message.context, message.text))
            update.added.push_back(message.text);
    }
    return update;
}

std::set<std::string> names_without_entry(const catalog::Labels& labels,
                                          const catalog::Lookup& lookup) {
    std::set<std::string> names;
    for (const catalog::Label& label : labels)
        if (label.asked == catalog::Label::Asked::with_names && !lookup.find(label))
            names.insert(label.text);
    return names;
}

Result<CatalogUpdate> plan_catalog(const Project& project, const Family& family,
                                   const std::string& language, const catalog::Memory& memory,
                                   const CatalogUsers& users, GeneratedTexts& generated,
                                   bool asks_for_names) try {
    if (const Source* const twin = family.file_in(language))
        return {{.reason = fmt::format("{} is in {} already", twin->id, language)}};
    if (!takes_catalog(family, language))
        return {
            {.reason =
                 family.files.front().id +
                 " draws every language itself; to translate it, give its stanza a `language`"}};
    const Source source = generated.with_text(family.files.front());
    const Source* const existing = family.catalog_in(language);
    const catalog::Original original = read_original(project, source, language);
    const std::string path = existing ? existing->path : catalog_path(source, language);
    InputReader reader(project.files);
    const auto old = catalog::Catalog::read(reader, path);
    std::vector<catalog::Original> originals;
    // Links may lead several figures to one catalog, which must then hold the messages of all.
    for (const Source* each :
         existing ? users.at(project.files.resolve(path)) : std::vector{&source})
        originals.push_back(each->name == source.name
                                ? original
                                : read_original(project, generated.with_text(*each), language));
    const catalog::Catalog merged =
        catalog::merge(old.value_or(catalog::Catalog()), originals, memory, asks_for_names);
    CatalogUpdate update = update_of(project, path, old ? &*old : nullptr, merged, language);
    update.names_left_out = names_without_entry(original.labels, catalog::only_in(merged));
    // A figure that is named for one language needs a catalog to be drawn in another, words or not.
    const bool serves_all = source.may_serve_all() || source.is_named_as_fragment ||
                            source.has_all_languages ||
                            (source.may_be_fragment() && !source.kind->may_draw(original.text));
    if (!old && ((merged.messages().empty() && serves_all &&
                  !reader_of(source).has_branch_for(original.text, language)) ||
                 (source.has_all_languages && language == project.config.languages.front())))
        return {{.reason = source.id + " has nothing to translate",
                 .names_left_out = update.names_left_out}};

    return {update};
} catch (const InputError& error) {
    return {.diagnostics = pointing_at_files(error.diagnostics(), family.files.front())};
}

} // namespace figrender
