#include "pipeline/shared_catalogs.hpp"

#include "base/containers.hpp"
#include "base/host.hpp"
#include "base/parallel.hpp"
#include "catalog/gather.hpp"
#include "producers/reader.hpp"

#include <algorithm>

namespace figrender {
namespace {

/// With the file that they refer to, in the place of the text.
Result<catalog::Original> read_labels(const Project& project, const Source& source,
                                      const std::string& language, const FontSet* fonts) try {
    catalog::Original original = read_original(project, source, language, fonts);
    return {{original.picture.empty() ? original.path : original.picture, "",
             std::move(original.labels)}};
} catch (const InputError& error) {
    Diagnostics diagnostics = error.diagnostics();
    for (Diagnostic& diagnostic : diagnostics)
        point_at_a_file(diagnostic, source);
    return {.diagnostics = std::move(diagnostics)};
}

bool is_selected(const Families& selected, const Source& source) {
    // One figure of several, by the name of the source that draws them.
    const std::string whole =
        source.name.substr(0, source.name.size() - source.figure.size()) + '*';
    return selected.contains(source.name) || selected.contains(whole);
}

} // namespace

SharedCatalogs::SharedCatalogs(const Project& project, const SourceSet& set, Options options)
    : project_(project), set_(set), options_(options),
      families_(find_families(project.config, set)) {}

SharedCatalogs::Update SharedCatalogs::plan(const std::string& language, const Families& selected) {
    const std::string path = project_.config.catalog_in(language);
    const std::vector<catalog::Sharer> sharers = read_sharers(language, selected);
    const catalog::Catalog old = old_catalog(language);
    const catalog::Catalog& next = planned_[language] =
        catalog::merge_shared(options_.gathers ? catalog::gather(old, sharers) : old, sharers,
                              translations_into(project_, set_, language), options_.asks_for_names);
    if (sharers.empty() && !shelf_.open(path))
        return {{.reason = "every source is in " + language + " already"}};

    Update update{update_of(project_, path, shelf_.open(path), next, language)};
    for (const catalog::Sharer& sharer : sharers) {
        if (!sharer.is_selected)
            continue;
        update.names_left_out.merge(names_without_entry(sharer.labels, sharer.lookup_in(next)));
        if (!options_.gathers || !sharer.beside.catalog)
            continue;
        if (auto reason = why_staying(sharer, next, language))
            update.staying.push_back(std::move(*reason));
        else
            update.gathered.push_back(sharer.beside.path);
    }
    return update;
}

CatalogUpdate SharedCatalogs::plan_template() {
    std::vector<catalog::Catalog> catalogs;
    for (const std::string& language : project_.config.languages)
        catalogs.push_back(planned_.contains(language)
                               ? planned_.at(language)
                               : catalog::merge_shared(old_catalog(language),
                                                       read_sharers(language, families_), {},
                                                       false));
    const std::string& path = project_.config.catalog_template;
    const catalog::Catalog* old = nullptr;
    try {
        old = shelf_.open(path);
    } catch (const InputError&) {
        // It holds nobody's work, so a merge conflict in it is mended by writing it anew.
    }
    return update_of(project_, path, old, catalog::template_of(catalogs), "");
}

catalog::Catalog SharedCatalogs::old_catalog(const std::string& language) {
    const catalog::Catalog* const old = shelf_.open(project_.config.catalog_in(language));
    return old ? *old : catalog::Catalog();
}

std::vector<catalog::Sharer> SharedCatalogs::read_sharers(const std::string& language,
                                                          const Families& selected) {
    // The run of a generator says which figures it draws, and not its catalogs or its record.
    Families whole = families_;
    std::erase_if(whole, [&](const auto& named) {
        const Family& family = named.second;
        return !family.files.front().figure.empty() ||
               !(takes_shared_catalog(project_.config, family, language) ||
                 family.catalog_in(language));
    });
    auto [families, errors] = generated_.one_for_each_figure(whole, families_, language);
    std::erase_if(families, [&](const auto& named) { return named.second.file_in(language); });
    const std::vector<Source> sources = transformed(families, [&](const auto& named) {
        return generated_.with_text(named.second.files.front());
    });
    std::vector<Result<catalog::Original>> originals(sources.size());
    for_each_in_parallel(sources.size(), usable_cores(), [&](std::size_t i) {
        originals[i] = read_labels(project_, sources[i], language, options_.fonts);
    });

    std::vector<catalog::Sharer> sharers;
    for (std::size_t i = 0; i < sources.size(); ++i) {
        const Source& source = sources[i];
        const Source* const translation = families.at(source.name).catalog_in(language);
        add_new(errors, originals[i].diagnostics);
        catalog::Sharer& sharer = sharers.emplace_back(catalog::Sharer{
            .figure = source.name,
            .file = originals[i].value.path,
            .labels = std::move(originals[i].value.labels),
            .is_selected = is_selected(selected, source),
            .is_drawn = translation || source.has_all_languages || source.is_named_as_fragment});
        if (translation && !translation->is_from_shared_catalog)
            sharer.beside = {translation->path, shelf_.open(translation->path)};
    }
    if (!errors.empty())
        throw Error(errors);
    return sharers;
}

std::optional<Diagnostic> SharedCatalogs::why_staying(const catalog::Sharer& sharer,
                                                      const catalog::Catalog& shared,
                                                      const std::string& language) const {
    const Family& family = families_.at(sharer.figure);
    const Source& source = family.files.front();
    const catalog::Lookup lookup = sharer.lookup_in(shared);
    const bool has_words = std::ranges::any_of(sharer.labels, [&](const catalog::Label& label) {
        return catalog::has_wording(lookup, label);
    });
    if (!takes_shared_catalog(project_.config, family, language) ||
        (source.may_serve_all() && !source.is_named_as_fragment && !source.kind->runs_a_program &&
         !has_words && !reader_of(source).has_branch_for(read_text_of(project_, source), language)))
        return Diagnostic{Severity::warning,
                          {sharer.beside.path},
                          "this catalog stays, because only it has " + source.id + " drawn in " +
                              language,
                          "remove it yourself if that picture is not needed"};
    return catalog::why_needed(sharer, shared);
}

} // namespace figrender
