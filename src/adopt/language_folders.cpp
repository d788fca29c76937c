#include "adopt/language_folders.hpp"

#include "base/containers.hpp"
#include "base/language.hpp"
#include "text/breaks.hpp"

#include <algorithm>

namespace figrender {
namespace {

bool is_own_file(const Project& project, const std::string& path) {
    return project.files.is_file(path) && project.files.resolve(path) == project.root() / path;
}

ShownPicture picture_at(const Project& project, const Shown& shown, const std::string& path) {
    const auto known = shown.pictures.find(path);
    return known == shown.pictures.end() ? examine_picture(project, path) : known->second;
}

std::ptrdiff_t count_cjk_labels(const ShownPicture& picture) {
    return std::ranges::count_if(
        picture.labels, [](const std::string& label) { return count_cjk_letters(label) > 0; });
}

/// `own` lies in the folder of `language`, and `other` in that of `other_language`.
bool is_copy(const ShownPicture& own, const std::string& language, const ShownPicture& other,
             const std::string& other_language, bool comes_later) {
    if (!own.is_markup)
        return other.is_markup;
    if (own.hash == other.hash)
        return own.language == other_language || (own.language != language && comes_later);
    // An outdated copy, and not a translation that has missed a label.
    return !han_forms_of(language) && han_forms_of(other_language) &&
           own.language == other_language && 2 * count_cjk_labels(own) > count_cjk_labels(other);
}

} // namespace

bool is_copy_of_counterpart(const std::string& path, const Project& project, const Shown& shown,
                            const PicturePlaces& places) {
    const auto own = places.language_folder(fs::path(path).parent_path());
    if (!own)
        return false;
    bool comes_later = true;
    for (const std::string& language : project.config.languages) {
        comes_later &= language != own->language;
        const std::string other =
            own->all.at(language) / fs::path(path).lexically_relative(own->path);
        if (other != path && is_own_file(project, other) &&
            is_copy(picture_at(project, shown, path), own->language,
                    picture_at(project, shown, other), language, comes_later))
            return true;
    }
    return false;
}

LanguageFolders keep_language_folders(const std::vector<std::string>& drawings,
                                      const Project& project, const Shown& shown,
                                      const PicturePlaces& places,
                                      const std::vector<std::string>& files) {
    std::set<fs::path> related;
    std::set<fs::path> wanted;
    for (const fs::path drawing : drawings) {
        const LanguageFolder own = places.language_folder(drawing.parent_path()).value();
        wanted.insert(own.path);
        for (const auto& [language, folder] : own.all)
            related.insert(folder);
    }
    std::map<fs::path, std::vector<std::string>> copies;
    for (const std::string& file : files) {
        const auto own = file.ends_with(".svg")
                             ? places.language_folder(fs::path(file).parent_path())
                             : std::nullopt;
        if (!own || !related.contains(own->path) || !is_own_file(project, file))
            continue;
        if (is_copy_of_counterpart(file, project, shown, places))
            copies[own->path].push_back(file);
        else if (!wanted.contains(own->path) &&
                 picture_at(project, shown, file).maker == ShownPicture::Maker::unknown)
            wanted.insert(own->path);
    }
    LanguageFolders found;
    for (const fs::path& folder : related) {
        // One inside a wanted folder is needed too, or its files would be taken for that one's.
        const bool is_needed = project.files.is_folder(folder) &&
                               std::ranges::any_of(wanted, [&](const fs::path& other) {
                                   return is_within(folder, other);
                               });
        if (!is_needed ||
            std::ranges::count(project.config.folders, folder.string(), &FolderConfig::sources) > 0)
            continue;
        found.folders.push_back(places.writing_to(folder));
        found.folders.back().sources = folder;
        append(found.copies, copies[folder]);
    }
    return found;
}

} // namespace figrender
