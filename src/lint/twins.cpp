#include "lint/twins.hpp"

#include <algorithm>

namespace figrender::lint {

std::vector<Twins> find_twins(const Subject& subject) {
    const auto& languages = subject.project.config.languages;
    std::map<std::pair<bool, std::string>, Twins> by_name;
    for (const SourceFile& file : subject.files) {
        for (std::size_t i = 0; i < languages.size(); ++i) {
            if (file.source.is_language_neutral ||
                std::ranges::count(file.source.languages, languages[i]) == 0)
                continue;
            Twins& twins = by_name[{file.is_fragment, file.source.name}];
            twins.resize(languages.size());
            twins[i] = &file;
        }
    }
    for (const SourceFile& file : subject.files) {
        const auto found = by_name.find({file.is_fragment, file.source.name});
        // An unsuffixed fragment is what the translated ones share, not one of them.
        if (file.source.is_language_neutral && !file.is_fragment && found != by_name.end() &&
            !found->second.front())
            found->second.front() = &file;
    }
    std::vector<Twins> sets;
    sets.reserve(by_name.size());
    for (auto& [name, twins] : by_name)
        sets.push_back(std::move(twins));
    return sets;
}

} // namespace figrender::lint
