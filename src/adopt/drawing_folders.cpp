#include "adopt/drawing_folders.hpp"

#include "base/containers.hpp"
#include "base/language.hpp"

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
        const auto counts = count_languages(drawings, project, shown);
        const bool is_clear =
            counts.size() == 1 && listed_language(project.config.languages, counts.begin()->first);
        return {folder, is_clear ? counts.begin()->first : "", places.output_in(folder)};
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
        if (count_languages(drawings, project, shown).size() <= 1 &&
            !has_mostly_other_svgs(folder, drawings))
            return {whole};
        std::vector<FolderConfig> parts;
        std::optional<std::string> outer_language;
        for (const auto& [subfolder, own] : by_subfolder(folder, drawings)) {
            const auto inner = subfolder == folder ? std::vector{stanza(folder, own)} : plan(own);
            const bool is_like_outer = outer_language && inner.size() == 1 &&
                                       (inner.front().language == *outer_language ||
                                        count_languages(own, project, shown).empty());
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
    std::map<fs::path, FolderConfig> of_languages;
    Paths others;
    for (const fs::path drawing : drawings) {
        if (const auto own = places.language_folder(drawing.parent_path()))
            of_languages[own->path] = {own->path, own->language, places.output_in(own->path)};
        else
            others.push_back(drawing);
    }
    std::vector<FolderConfig> folders =
        transformed(of_languages, [](const auto& entry) { return entry.second; });
    // The root itself would take in the whole repository.
    for (const auto& [top, own] : by_subfolder("", others))
        if (!top.empty())
            append(folders, FolderPlanner{project, shown, places, files}.plan(own));
    return folders;
}

std::map<std::string, std::size_t> count_languages(const Paths& drawings, const Project& project,
                                                   const Shown& shown) {
    std::map<std::string, std::size_t> counts;
    for (const fs::path path : drawings) {
        const ShownPicture& picture = shown.pictures.at(path);
        const bool has_suffix =
            std::ranges::any_of(project.config.languages, [&](const std::string& language) {
                return path.stem().string().ends_with('.' + language) ||
                       path.stem().string().ends_with('_' + language);
            });
        // Chinese authors label many drawings in English, so those say nothing unless another page
        // shows them.
        const bool is_telling =
            han_forms_of(picture.language) ||
            std::ranges::any_of(picture.page_languages, [](const std::string& language) {
                return !han_forms_of(language);
            });
        if (!picture.language.empty() && !has_suffix && is_telling)
            ++counts[picture.language];
    }
    return counts;
}

} // namespace figrender
