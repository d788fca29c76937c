#include "pipeline/wordless.hpp"

#include "producers/reader.hpp"

#include <algorithm>

namespace figrender {

bool needs_no_translation(const Project& project, const Source& translation, InputReader& reader,
                          catalog::Shelf& shelf) {
    if (!translation.may_be_needless() || translation.kind->runs_a_program)
        return false;
    const catalog::Translator translator(project, translation, reader, shelf);
    const std::string& language = translation.languages.front();
    std::set<std::string> seen;
    for (std::vector<Source> pending{*translation.original}; !pending.empty();) {
        const Source file = std::move(pending.back());
        pending.pop_back();
        if (!reader.read(file.path) || !seen.insert(file.path).second ||
            !translator.applies_to(file.path))
            continue;
        const std::string text = read_text_of(project, file, reader);
        const catalog::Lookup lookup = translator.catalogs_of(file.path);
        const auto is_wording = [&](const catalog::Label& label) {
            return catalog::has_wording(lookup, label);
        };
        if (std::ranges::any_of(with_labels(project, file, text, language).labels, is_wording) ||
            reader_of(file).has_branch_for(text, language))
            return false;
        for (const std::string& path : reader_of(file).includes(project, file).files)
            if (auto included = source_at(project, path); included && included->kind == file.kind)
                pending.push_back(std::move(*included));
    }
    return true;
}

} // namespace figrender
