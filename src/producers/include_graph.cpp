#include "producers/include_graph.hpp"

#include "base/glob.hpp"
#include "producers/reader.hpp"

namespace figrender {

void IncludeGraph::add(const Source& source) try {
    if (source.original)
        return add(*source.original);
    if (!added_.insert(source.id).second)
        return;
    const Includes includes = reader_of(source).includes(project_, source);
    if (includes.may_be_any_file)
        includers_of_any_.insert(source.id);
    for (const std::string& glob : includes.globs)
        by_glob_.emplace(glob, source.id);
    for (const std::string& file : includes.files) {
        by_file_.emplace(project_.files.resolve(file), source.id);
        if (!source.kind->fragment_extensions.empty())
            add(file_source(*source.kind, file, "", source.languages));
    }
} catch (const InputError&) {
    // Its build says what is wrong.
}

std::set<std::string> IncludeGraph::includers_of(const std::string& path) const {
    std::set<std::string> includers;
    for (std::vector<std::string> pending{path}; !pending.empty();) {
        const std::string included = std::move(pending.back());
        pending.pop_back();
        for (const std::string& includer : direct_includers_of(included))
            if (includer != path && includers.insert(includer).second)
                pending.push_back(includer);
    }
    return includers;
}

std::set<std::string> IncludeGraph::direct_includers_of(const std::string& path) const {
    std::set<std::string> includers;
    const fs::path place = project_.files.resolve(path);
    for (auto entry = by_file_.lower_bound(place);
         entry != by_file_.end() && is_within(entry->first, place); ++entry)
        includers.insert(entry->second);
    for (const auto& [glob, includer] : by_glob_)
        if (matches_glob(glob, path))
            includers.insert(includer);
    includers.erase(path);
    return includers;
}

} // namespace figrender
