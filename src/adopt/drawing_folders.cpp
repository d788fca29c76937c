#include "adopt/drawing_folders.hpp"

#include "base/containers.hpp"
#include "base/language.hpp"
#include "base/strings.hpp"
#include "project/inputs.hpp"
#include "site/pages.hpp"

#include <algorithm>

namespace figrender {
namespace {

using Paths = std::vector<std::string>;

/// More stanzas than these for one tree would be a burden to keep.
constexpr std::size_t most_folders = 8;

/// `paths`, by the entry of `folder` that each lies below. Those directly in it go by `folder`
/// itself.
std::map<fs::path, Paths> by_subfolder(const fs::path& folder, const Paths& paths) {
    std::map<fs::path, Paths> groups;
    for (const std::string& path : paths) {
        const fs::path below =
            folder.empty() ? fs::path(path) : fs::path(path).lexically_relative(folder);
        groups[below.has_parent_path() ? folder / *below.begin() : folder].push_back(path);
    }
    return groups;
}

struct FolderPlanner {
    const Project& project;
    const Shown& shown;
    const PicturePlaces& places;
    const Paths& files;

    FolderConfig stanza(const fs::path& folder, const Paths& drawings) const {
        const Languages& languages = project.config.languages;
        FolderConfig config = places.writing_to(folder);
        config.sources = folder;
        const auto by_language = sort_by_language(drawings, shown, places);
        for (const auto& [language, own] : by_language) {
            if (!listed_language(languages, language))
                continue;
            if (by_language.size() == 1)
                config.language = language;
            else if (language != languages.front() && !places.picks_by_suffix(folder))
                config.files_in[language] = transformed(own, escape_glob);
        }
        const auto count_with = [&](const std::string& suffix) {
            return std::ranges::count(
                drawings, suffix, [&](const std::string& path) { return places.suffix_of(path); });
        };
        const bool has_other_language = !is_one_of(config.language, {"", languages.front()});
        if (count_with(languages.front()) > count_with("") ||
            (has_other_language && places.picks_by_suffix(folder)))
            config.output = places.with_every_suffix(folder);
        return config;
    }

    /// As a folder of an application's icons has, on the way to two READMEs.
    bool has_mostly_other_svgs(const fs::path& folder, const Paths& drawings) const {
        const auto all = std::ranges::count_if(files, [&](const std::string& file) {
            return file.ends_with(".svg") && is_within(file, folder);
        });
        return static_cast<std::size_t>(all) > 2 * drawings.size();
    }

    /// One folder, or several if that tells languages apart or leaves other SVGs out.
    std::vector<FolderConfig> plan(const Paths& drawings) const {
        const fs::path folder = common_folder(drawings);
        const FolderConfig whole = stanza(folder, drawings);
        if (sort_by_language(drawings, shown, places).size() <= 1 &&
            !has_mostly_other_svgs(folder, drawings))
            return {whole};
        std::vector<FolderConfig> parts;
        std::optional<std::string> outer_language;
        for (const auto& [subfolder, own] : by_subfolder(folder, drawings)) {
            const auto inner = subfolder == folder ? std::vector{stanza(folder, own)} : plan(own);
            const bool is_like_outer = outer_language && inner.size() == 1 &&
                                       inner.front().files_in.empty() &&
                                       (inner.front().language == *outer_language ||
                                        sort_by_language(own, shown, places).empty());
            if (subfolder == folder)
                outer_language = inner.front().language;
            if (!is_like_outer)
                append(parts, inner);
        }
        return parts.size() > most_folders ? std::vector{whole} : parts;
    }
};

} // namespace

std::vector<FolderConfig> folders_keeping(const Paths& drawings, const Project& project,
                                          const Shown& shown, const PicturePlaces& places,
                                          const Paths& files) {
    std::vector<FolderConfig> folders;
    // The root itself would take in the whole repository.
    for (const auto& [top, own] : by_subfolder("", drawings))
        if (!top.empty())
            append(folders, FolderPlanner{project, shown, places, files}.plan(own));
    return folders;
}

std::map<std::string, Paths> sort_by_language(const Paths& drawings, const Shown& shown,
                                              const PicturePlaces& places) {
    std::map<std::string, Paths> sorted;
    for (const std::string& path : drawings) {
        const ShownPicture& picture = shown.pictures.at(path);
        // Chinese authors label many drawings in English, so those say nothing unless another page
        // shows them.
        const bool is_telling =
            han_forms_of(picture.language) ||
            std::ranges::any_of(picture.page_languages, [](const std::string& language) {
                return !han_forms_of(language);
            });
        if (!picture.language.empty() && places.suffix_of(path).empty() && is_telling)
            sorted[picture.language].push_back(path);
    }
    return sorted;
}

} // namespace figrender
