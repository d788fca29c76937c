#include "adopt/plan.hpp"

#include "adopt/drawing_folders.hpp"
#include "base/containers.hpp"
#include "base/strings.hpp"
#include "lock/freshness.hpp"
#include "producers/reader.hpp"
#include "project/unread_files.hpp"

#include <algorithm>

namespace figrender {
namespace {

using Paths = std::vector<std::string>;

std::string without_spaces(std::string text) {
    text = replace_all(text, "\u00A0", "");
    std::erase_if(text, is_ascii_space);
    return text;
}

/// Whether at least half of the labels of `source` are in the picture, which may be out of date.
bool has_same_labels(const Project& project, const Source& source,
                     const ShownPicture& picture) try {
    const std::string drawn = without_spaces(join(picture.labels, ""));
    const Reader& reader = reader_of(source);
    const catalog::Labels labels = written_labels(read_original(project, source).labels);
    const auto is_drawn = [&](const catalog::Label& label) {
        return contains(drawn, without_spaces(reader.drawn_text(label.text)));
    };
    return 2 * std::ranges::count_if(labels, is_drawn) >= std::ssize(labels);
} catch (const InputError&) {
    return false;
}

class Planner {
public:
    Planner(const Project& project, const Shown& shown, const PicturePlaces& places,
            const Paths& files)
        : project_(project), shown_(shown), places_(places), files_(files),
          folders_(project.config) {}

    Plan run() && {
        const Paths loose = find_loose_pictures();
        const auto mappings = find_sources_of(loose);
        Paths drawings = loose;
        for (const auto& [mapping, pictures] : mappings)
            if (mapping.sources != mapping.pictures)
                std::erase_if(drawings,
                              [&](const std::string& path) { return pictures.contains(path); });
        plan_.folders = folders_keeping(drawings, project_, shown_, places_, files_);
        for (const auto& [mapping, pictures] : mappings)
            if (mapping.sources != mapping.pictures)
                add_folder_of_sources(mapping, {pictures.begin(), pictures.end()});
        leave_out_unwanted();
        return std::move(plan_);
    }

private:
    /// Those that the configuration does not account for yet.
    Paths find_loose_pictures() {
        const SourceSet set = sources_so_far(project_);
        const auto covered = sources_by_picture(project_, set);
        for (const std::string& script : set.unread)
            for (const std::string& language :
                 is_script(script) ? project_.config.languages : Paths())
                plan_.scripts[folders_.around(script)->naming.path_of(
                    {fs::path(folders_.around(script)->below(script)).replace_extension(),
                     language})] = script;
        // Where pages show the files of `sources` themselves, and none of its outputs, it is a
        // folder of drawings.
        const bool are_outputs_shown = std::ranges::any_of(
            covered, [&](const auto& entry) { return shown_.has(entry.first); });
        Paths loose;
        for (const auto& [path, picture] : shown_.pictures) {
            const SourceFolder* const folder = folders_.around(path);
            const bool is_source = folder && (folder->kind == SourceFolder::Kind::shared ||
                                              (folders_.is_dedicated(path) && are_outputs_shown));
            if (const auto original = original_of(path))
                plan_.copies[path] = *original;
            else if (!is_source && !covered.contains(path) && !plan_.scripts.contains(path) &&
                     picture.maker != ShownPicture::Maker::figrender)
                loose.push_back(path);
        }
        return loose;
    }

    /// Of the same bytes in several languages' folders, the original is in the one that its labels
    /// are in, or else in the first.
    std::optional<std::string> original_of(const fs::path& path) const {
        const auto own = places_.language_folder(path.parent_path());
        const ShownPicture& picture = shown_.pictures.at(path);
        Paths languages = project_.config.languages;
        std::ranges::stable_partition(
            languages, [&](const std::string& language) { return language == picture.language; });
        for (const std::string& language : own ? languages : Paths()) {
            const std::string other =
                own->path.parent_path() / language / path.lexically_relative(own->path);
            if (const auto twin = shown_.pictures.find(other);
                twin != shown_.pictures.end() && twin->second.hash == picture.hash)
                return other == path ? std::nullopt : std::optional(other);
        }
        return std::nullopt;
    }

    /// The pictures whose source is beyond doubt, by where it lies. A folder has one `output`, so
    /// it keeps the mapping that serves most.
    std::map<Mapping, std::set<std::string>> find_sources_of(const Paths& pictures) {
        std::multimap<std::string, std::string> by_name;
        for (const std::string& file : files_)
            if (const SourceKind* const kind = kind_by_extension(project_.kinds, file);
                kind && kind->made && !kind->is_verbatim)
                by_name.emplace(bare_name(project_.config.languages, file), file);
        std::map<Mapping, std::set<std::string>> mappings;
        for (const std::string& path : pictures) {
            if (shown_.pictures.at(path).maker != ShownPicture::Maker::plantuml)
                continue;
            const Paths& sources = plan_.namesakes[path] = likely_sources(path, by_name);
            if (sources.size() == 1 && fs::path(sources.front()).has_parent_path())
                mappings[mapping_between(sources.front(), path)].insert(path);
        }
        std::map<fs::path, Mapping> best;
        for (const auto& [mapping, own] : mappings)
            if (Mapping& chosen = best.try_emplace(mapping.sources, mapping).first->second;
                own.size() > mappings.at(chosen).size())
                chosen = mapping;
        std::erase_if(mappings, [&](const auto& entry) {
            return entry.first.sources != entry.first.pictures &&
                   best.at(entry.first.sources).pictures != entry.first.pictures;
        });
        return mappings;
    }

    /// Those with its name and its labels; of several, the one beside it.
    Paths likely_sources(const fs::path& picture,
                         const std::multimap<std::string, std::string>& by_name) const {
        Paths sources;
        for (auto [entry, end] = by_name.equal_range(bare_name(project_.config.languages, picture));
             entry != end; ++entry) {
            const std::string& file = entry->second;
            const Source source = file_source(*kind_by_extension(project_.kinds, file), file, "",
                                              project_.config.languages);
            if (!has_same_labels(project_, source, shown_.pictures.at(picture)))
                continue;
            if (fs::path(file).replace_extension(".svg") == picture)
                return {file};
            sources.push_back(file);
        }
        return sources;
    }

    void add_folder_of_sources(const Mapping& mapping, const Paths& pictures) {
        const Config config = with_plan(project_.config, plan_);
        FolderConfig folder{mapping.sources, "", places_.output_in(mapping.pictures)};
        const auto counts = count_languages(pictures, project_, shown_);
        // In any other language, the outputs would get a suffix that the pages do not write.
        const std::string plain = naming_for(config, folder.output).plain_language;
        if (const auto own = places_.language_folder(mapping.pictures))
            folder.language = own->language;
        else if (counts.size() == 1 && counts.contains(plain))
            folder.language = plain;
        if (std::ranges::count(config.folders, folder.sources, &FolderConfig::sources) == 0)
            plan_.folders.push_back(std::move(folder));
    }

    /// Tries the plan out, so that nothing rests on the reasoning above.
    void leave_out_unwanted() {
        if (plan_.folders.empty())
            return;
        const Project tried{project_.files, project_.kinds, with_plan(project_.config, plan_)};
        const SourceFolders folders(tried.config);
        for (const Source& source : find_sources(tried).sources) {
            const SourceFolder* const folder = folders.around(source.path);
            const bool is_new = folder && std::ranges::count(plan_.folders, folder->path,
                                                             &FolderConfig::sources) > 0;
            if (is_new && !source.is_kept && !source.original &&
                !is_wanted(source, first_pages(tried.config, source).front().path))
                plan_.left_out.push_back(source.path);
        }
    }

    bool is_wanted(const Source& source, const std::string& output) const {
        if (shown_.missing.contains(output))
            return true;
        const auto picture = shown_.pictures.find(output);
        return picture != shown_.pictures.end() &&
               (picture->second.maker == ShownPicture::Maker::figrender ||
                value_or_empty(plan_.namesakes, output) == Paths{source.path});
    }

    const Project& project_;
    const Shown& shown_;
    const PicturePlaces& places_;
    const Paths& files_;
    SourceFolders folders_;
    Plan plan_;
};

} // namespace

Plan plan_adoption(const Project& project, const Shown& shown, const PicturePlaces& places,
                   const Paths& files) {
    return Planner(project, shown, places, files).run();
}

Config with_plan(Config config, const Plan& plan) {
    append(config.folders, plan.folders);
    append(config.exclude, transformed(plan.left_out, escape_glob));
    return config;
}

SourceSet sources_so_far(const Project& project) {
    const bool has_any = project.files.is_folder(project.config.sources) ||
                         !project.config.folders.empty() || !project.config.generators.empty();
    return has_any ? find_sources(project) : SourceSet();
}

std::map<std::string, Source> sources_by_picture(const Project& project, const SourceSet& set) {
    std::map<std::string, Source> sources;
    for (const Source& source : set.sources) {
        Outputs outputs = first_pages(project.config, source);
        if (const auto record =
                source.is_kept ? std::nullopt : read_record(project.files, source.record))
            append(outputs, recorded_outputs(project.config, source, *record));
        for (const Output& output : outputs)
            sources.emplace(output.path, source);
    }
    return sources;
}

} // namespace figrender
