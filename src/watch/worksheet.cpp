#include "watch/worksheet.hpp"

#include "catalog/pieces.hpp"
#include "catalog/translator.hpp"
#include "producers/reader.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::watch {
namespace {

/// The project's own files that it includes, as its last build found them or as it names them now.
std::vector<Source> included_by(const Project& project, const Figure& figure) {
    const Source& source = figure.source.root();
    const std::vector<std::string> named = reader_of(source).includes(project, source).files;
    std::set<std::string> paths(named.begin(), named.end());
    if (figure.record)
        for (const auto& [path, state] : figure.record->inputs.files)
            paths.insert(path);
    std::vector<Source> included;
    for (const std::string& path : paths)
        if (auto file = source_at(project, path);
            file && file->kind == source.kind && !source.kind->fragment_extensions.empty() &&
            path != source.path && project.files.is_file(path))
            included.push_back(std::move(*file));
    return included;
}

class WorksheetWriter {
public:
    void add(const catalog::Original& original, const catalog::Lookup& lookup) {
        for (const catalog::Label& label : original.labels) {
            Row row = row_for(original, label, lookup);
            const auto [found, is_new] = numbers_.try_emplace(
                {row.entry.location.path, row.entry.context, label.text}, sheet.rows.size());
            if (is_new)
                sheet.rows.push_back(std::move(row));
            sheet.rows[found->second].labels.push_back(label);
            sheet.row_of_label.push_back(found->second);
        }
    }

    Worksheet sheet;

private:
    static Row row_for(const catalog::Original& original, const catalog::Label& label,
                       const catalog::Lookup& lookup) {
        Row row{.id = fmt::format("{}\n{}\n{}", original.path, label.context, label.text),
                .owner = lookup.figure};
        if (auto joined = catalog::joined_entry(lookup, label))
            row.entry = std::move(*joined);
        else if (const catalog::Message* const entry = lookup.find(label))
            row.entry = *entry;
        else
            row.entry = {
                .context = label.shared_context(), .text = label.text, .location = {lookup.home()}};
        if (row.entry.location.path != lookup.shared.path ||
            std::ranges::count(label.general_contexts(), row.entry.context) == 0)
            return row;
        row.own_context = catalog::own_context(lookup.figure, row.entry.context);
        if (const catalog::Message* own = lookup.shared.catalog->find(row.own_context, label.text))
            row.own_proposal = own->translation;
        return row;
    }

    /// By catalog, context and text.
    std::map<std::tuple<std::string, std::string, std::string>, std::size_t> numbers_;
};

} // namespace

bool Row::is_untranslated() const {
    return std::ranges::any_of(labels, [&](const catalog::Label& label) {
        return catalog::is_untranslated(label, is_listed() ? &entry : nullptr);
    });
}

Worksheet read_worksheet(const Project& project, const Figure& translation, const FontSet* fonts) {
    const Source& source = translation.source;
    const std::string& language = source.languages.front();
    InputReader reader(project.files);
    catalog::Shelf shelf(project.files);
    const catalog::Translator translator(project, source, reader, shelf);
    const catalog::Lookup lookup = translator.catalogs_of(source.file());
    WorksheetWriter writer;
    if (source.kind->runs_a_program) {
        const Inputs inputs = translation.record ? translation.record->inputs : Inputs();
        writer.add({.labels = catalog::labels_listed_in(lookup, inputs)}, lookup);
        return std::move(writer.sheet);
    }
    writer.add(read_original(project, source, language, fonts), lookup);
    for (const Source& file : included_by(project, translation))
        if (translator.applies_to(file.path))
            writer.add(read_original(project, file, language), translator.catalogs_of(file.path));
    return std::move(writer.sheet);
}

bool is_problem_of(const Diagnostic& diagnostic, const catalog::Message& entry) {
    return diagnostic.rule != "untranslated" && diagnostic.location.path == entry.location.path &&
           diagnostic.location.anchor != 0 && diagnostic.location.anchor == entry.location.anchor;
}

} // namespace figrender::watch
