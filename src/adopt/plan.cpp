#include "adopt/plan.hpp"

#include "adopt/drawing_folders.hpp"
#include "adopt/language_folders.hpp"
#include "base/containers.hpp"
#include "base/strings.hpp"
#include "lock/freshness.hpp"
#include "project/unread_files.hpp"

#include <algorithm>

namespace figrender {
namespace {

using Paths = std::vector<std::string>;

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
                for (const std::string& path : pictures)
                    std::erase(drawings, path);
        keep(drawings);
        // A folder's `language` is that of its sources with no suffix, so those come first.
        for (const bool with_suffixes : {false, true})
            for (const auto& [mapping, pictures] : mappings)
                if (mapping.sources != mapping.pictures &&
                    have_suffixed_sources(pictures) == with_suffixes)
                    add_folder_of_sources(mapping, {pictures.begin(), pictures.end()});
        leave_out_unwanted();
        return std::move(plan_);
    }

private:
    /// Those that the configuration does not account for yet.
    Paths find_loose_pictures() {
        const SourceSet set = sources_so_far(project_);
        const auto covered = sources_by_picture(project_, set);
        for (const std::string& file : set.unread) {
            if (!is_script(file))
                continue;
            const SourceFolder& folder = *folders_.around(file);
            for (const std::string& language : project_.config.languages)
                plan_.of_scripts.insert(folder.naming.path_of(
                    {fs::path(folder.below(file)).replace_extension(), language}));
        }
        // Where pages show the files of `sources` themselves, and none of its outputs, it is a
        // folder of drawings.
        const bool are_outputs_shown = std::ranges::any_of(
            covered, [&](const auto& entry) { return shown_.has(entry.first); });
        Paths loose;
        for (const auto& [path, picture] : shown_.pictures) {
            const SourceFolder* const folder = folders_.around(path);
            const bool is_source = folder && (folder->kind == SourceFolder::Kind::shared ||
                                              (folders_.is_dedicated(path) && are_outputs_shown));
            if (is_copy_of_counterpart(path, project_, shown_, places_))
                plan_.copies.insert(path);
            else if (!is_source && !covered.contains(path) && !plan_.of_scripts.contains(path) &&
                     picture.maker != ShownPicture::Maker::figrender)
                loose.push_back(path);
        }
        return loose;
    }

    /// The pictures whose source is beyond doubt, by where it lies. A folder has one `output`, so
    /// it keeps the mapping that serves most.
    std::map<Mapping, std::set<std::string>> find_sources_of(const Paths& pictures) {
        plan_.origins = find_origins(project_, shown_, pictures, files_);
        std::map<Mapping, std::set<std::string>> mappings;
        for (const auto& [path, origins] : plan_.origins)
            if (const Paths& sources = origins.namesakes;
                sources.size() == 1 && fs::path(sources.front()).has_parent_path())
                mappings[mapping_between(sources.front(), path)].insert(path);
        std::map<fs::path, Mapping> best;
        for (const auto& [mapping, own] : mappings)
            if (Mapping& chosen = best.try_emplace(mapping.sources, mapping).first->second;
                own.size() > mappings.at(chosen).size())
                chosen = mapping;
        // The folders of several languages have one `output` between them.
        std::erase_if(mappings, [&](const auto& entry) {
            const auto& [sources, folder] = entry.first;
            return sources != folder && places_.writing_to(best.at(sources).pictures).output !=
                                            places_.writing_to(folder).output;
        });
        return mappings;
    }

    bool have_suffixed_sources(const std::set<std::string>& pictures) const {
        return std::ranges::none_of(pictures, [&](const std::string& path) {
            return places_.suffix_of(plan_.origins.at(path).namesakes.front()).empty();
        });
    }

    void keep(const Paths& drawings) {
        Paths of_languages;
        Paths others;
        for (const fs::path drawing : drawings)
            (places_.language_folder(drawing.parent_path()) ? of_languages : others)
                .push_back(drawing);
        auto [folders, copies] =
            keep_language_folders(of_languages, project_, shown_, places_, files_);
        plan_.folders = std::move(folders);
        plan_.left_out = std::move(copies);
        for (const FolderConfig& folder :
             folders_keeping(others, project_, shown_, places_, files_))
            add_folder(folder);
    }

    void add_folder(const FolderConfig& folder) {
        const Config config = with_plan(project_.config, plan_);
        if (std::ranges::count(config.folders, folder.sources, &FolderConfig::sources) == 0)
            plan_.folders.push_back(folder);
    }

    void add_folder_of_sources(const Mapping& mapping, const Paths& pictures) {
        FolderConfig folder = places_.writing_to(mapping.pictures);
        folder.sources = mapping.sources;
        if (folder.language.empty()) {
            // In any other language, the outputs would get a suffix that the pages do not write.
            const std::string plain =
                naming_for(with_plan(project_.config, plan_), folder.output).plain_language;
            const auto by_language = sort_by_language(pictures, shown_, places_);
            if (by_language.size() == 1 && by_language.contains(plain))
                folder.language = plain;
            if (std::ranges::any_of(pictures, [&](const std::string& path) {
                    return places_.suffix_of(path) == plain;
                }))
                folder.output = places_.with_every_suffix(mapping.pictures);
        }
        add_folder(folder);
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
        // The page goes on naming the drawing, and the site shows the output of its language
        // instead.
        if (shown_.pictures.contains(source.path) && places_.picks_by_suffix(source.path))
            return !project_.files.exists(output);
        const auto picture = shown_.pictures.find(output);
        return picture != shown_.pictures.end() &&
               (picture->second.maker == ShownPicture::Maker::figrender ||
                value_or_empty(plan_.origins, output).namesakes == Paths{source.path});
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
            if (const auto [entry, is_new] = sources.emplace(output.path, source);
                entry->second.is_kept)
                entry->second = source; // Two want it, which a build refuses.
    }
    return sources;
}

} // namespace figrender
