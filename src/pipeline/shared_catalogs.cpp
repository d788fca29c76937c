#include "pipeline/shared_catalogs.hpp"

#include "base/containers.hpp"
#include "base/host.hpp"
#include "base/parallel.hpp"
#include "catalog/gather.hpp"
#include "producers/reader.hpp"

#include <algorithm>

namespace figrender {
namespace {

Result<catalog::Sharer> read_sharer(const Project& project, const Source& source,
                                    const std::string& language, const FontSet* fonts) try {
    catalog::Original original = read_original(project, source, language, fonts);
    return {{source.name, original.reference(), std::move(original.labels)}};
} catch (const InputError& error) {
    return {.diagnostics = pointing_at_files(error.diagnostics(), source)};
}

/// Whether a source that holds every language has been written in this one too, with no text
/// missing.
bool is_written_in(const Project& project, const Source& source, const std::string& language) {
    const std::string text = read_text_of(project, source);
    const SourceText file{project, source.path, text};
    return !reader_of(source).own_translations(file, language).empty() &&
           reader_of(source).wording(file).untranslated[language].empty();
}

bool is_selected(const Families& selected, const Source& source) {
    return selected.contains(source.name) ||
           (!source.figure.empty() && selected.contains(one_figure_of(source, "*").name));
}

} // namespace

SharedCatalogs::SharedCatalogs(const Project& project, const SourceSet& set, Options options)
    : project_(project), set_(set), options_(options),
      families_(find_families(project.config, set)) {
    if (options.gathers)
        for (const Source& source : set.sources)
            includes_.add(source);
}

bool SharedCatalogs::may_be_included(const Source& source) const {
    return source.is_named_as_fragment ||
           (!source.kind->fragment_extensions.empty() &&
            (!includes_.is_complete() || !includes_.includers_of(source.path).empty()));
}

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
    std::set<std::string> figures;
    for (const catalog::Sharer& sharer : sharers)
        figures.insert(sharer.figure);
    for (const auto& [name, family] : families_)
        if (family.file_in(language) && !family.files.front().draws_several)
            figures.insert(name);
    update.strays = catalog::stray_wordings(old, figures);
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
    keep_linked(sharers, update);
    return update;
}

/// A catalog that stays may be a link to one that would go.
void SharedCatalogs::keep_linked(const std::vector<catalog::Sharer>& sharers,
                                 Update& update) const {
    std::map<fs::path, std::string> needed;
    for (const catalog::Sharer& sharer : sharers)
        if (sharer.beside.catalog && std::ranges::count(update.gathered, sharer.beside.path) == 0)
            needed.emplace(project_.files.resolve(sharer.beside.path), sharer.beside.path);
    std::erase_if(update.gathered, [&](const std::string& path) {
        const auto user = needed.find(project_.files.resolve(path));
        if (user != needed.end())
            update.staying.push_back(
                {Severity::warning,
                 {path},
                 "this catalog stays, because " + user->second + " is the same file",
                 "gather the two together"});
        return user != needed.end();
    });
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
    std::vector<Result<catalog::Sharer>> read(sources.size());
    for_each_in_parallel(sources.size(), usable_cores(), [&](std::size_t i) {
        read[i] = read_sharer(project_, sources[i], language, options_.fonts);
    });

    std::vector<catalog::Sharer> sharers;
    for (std::size_t i = 0; i < sources.size(); ++i) {
        const Source& source = sources[i];
        const Source* const translation = families.at(source.name).catalog_in(language);
        add_new(errors, read[i].diagnostics);
        catalog::Sharer& sharer = sharers.emplace_back(std::move(read[i].value));
        sharer.is_selected = is_selected(selected, source);
        sharer.is_drawn = translation || source.has_all_languages || may_be_included(source);
        sharer.is_finished = options_.gathers && read[i].ok() && source.has_all_languages &&
                             !translation && is_written_in(project_, source, language);
        if (translation && !translation->is_from_shared_catalog)
            sharer.beside = {translation->path, shelf_.open(translation->path)};
    }
    if (!errors.empty())
        throw InputError(errors);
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
