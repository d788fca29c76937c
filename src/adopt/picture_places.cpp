#include "adopt/picture_places.hpp"

#include "base/language.hpp"
#include "base/strings.hpp"
#include "site/pages.hpp"

#include <algorithm>

namespace figrender {

PicturePlaces::PicturePlaces(const Project& project, const std::vector<std::string>& files)
    : project_(project) {
    const auto count_after = [&](char separator) {
        return std::ranges::count_if(files, [&](const fs::path& file) {
            return (is_page(file) || file.extension() == ".svg") &&
                   std::ranges::any_of(project.config.languages, [&](const std::string& language) {
                       return file.stem().string().ends_with(separator + language);
                   });
        });
    };
    suffix_ = count_after('_') > count_after('.') ? "{_lang}" : "{.lang}";
}

std::optional<LanguageFolder> PicturePlaces::language_folder(const fs::path& folder) const {
    const Languages& languages = project_.config.languages;
    for (fs::path path = folder; !path.empty(); path = path.parent_path()) {
        const std::string name = path.filename();
        const auto lies_beside = [&](const std::string& other) {
            return other != name && project_.files.is_folder(path.parent_path() / other);
        };
        if (std::ranges::count(languages, name) > 0 && std::ranges::any_of(languages, lies_beside))
            return LanguageFolder{path, name};
    }
    return std::nullopt;
}

std::string PicturePlaces::output_in(const fs::path& folder) const {
    if (const auto own = language_folder(folder))
        return path_from(own->path.parent_path() / "{lang}" / folder.lexically_relative(own->path),
                         "{dir}/{name}.svg");
    return path_from(folder, "{dir}/{name}" + suffix_ + ".svg");
}

Mapping mapping_between(const fs::path& source, const fs::path& picture) {
    Mapping mapping{source.parent_path(), picture.parent_path()};
    while (mapping.sources.filename() == mapping.pictures.filename() &&
           mapping.sources.has_parent_path() && mapping.pictures.has_parent_path())
        mapping = {mapping.sources.parent_path(), mapping.pictures.parent_path()};
    return mapping;
}

fs::path common_folder(const std::vector<std::string>& files) {
    fs::path common = files.empty() ? fs::path() : fs::path(files.front()).parent_path();
    for (const std::string& file : files)
        while (!common.empty() && !is_within(file, common))
            common = common.parent_path();
    return common;
}

std::string bare_name(const std::vector<std::string>& languages, const fs::path& file) {
    const fs::path stem = file.stem();
    return listed_language(languages, trim(stem.extension().string(), ".")) ? stem.stem() : stem;
}

} // namespace figrender
