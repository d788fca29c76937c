#include "pipeline/wordless.hpp"

#include "catalog/translator.hpp"
#include "producers/reader.hpp"

#include <algorithm>

namespace figrender {
namespace {

bool has_words(const Task& task, const Source& file, std::set<std::string>& seen) {
    const std::string& language = task.source.languages.front();
    const auto text = task.reader.read_text(file.path, task.project.config.encoding);
    if (!text || !seen.insert(file.path).second || !task.translator.applies_to(file.path))
        return false;
    const catalog::Lookup lookup = task.translator.catalogs_of(file.path);
    const auto is_wording = [&](const catalog::Label& label) {
        return catalog::has_wording(lookup, label);
    };
    const auto includes_words = [&](const std::string& path) {
        const auto included = source_at(task.project, path);
        return included && included->kind == file.kind && has_words(task, *included, seen);
    };
    return std::ranges::any_of(with_labels(task.project, file, *text, language).labels,
                               is_wording) ||
           reader_of(file).has_branch_for(*text, language) ||
           std::ranges::any_of(reader_of(file).includes(task.project, file).files, includes_words);
}

} // namespace

bool needs_no_translation(const Task& task) {
    const Source& source = task.source;
    std::set<std::string> seen;
    return source.may_be_needless() && !source.kind->runs_a_program &&
           !has_words(task, *source.original, seen);
}

} // namespace figrender
