#include "pipeline/committer.hpp"

#include "base/hash.hpp"
#include "base/strings.hpp"
#include "lock/marker.hpp"
#include "project/outputs.hpp"

namespace figrender {
namespace {

/// Lists the files being replaced, so that their temporaries can be found after a `kill -9`.
fs::path journal_of(const Project& project) {
    return project.root / lock_folder_name / ".pending";
}

bool holds(const std::optional<std::string>& existing, std::string_view bytes) {
    return existing && normalise_line_ends(*existing) == bytes;
}

} // namespace

Committer::Committer(const Project& project, bool overwrite)
    : project_(project), overwrite_(overwrite) {
    clear_journal();
}

Committer::Result Committer::commit(Figure& figure, const Rendered& rendered) {
    Record record{.source = figure.source.path,
                  .inputs = rendered.inputs,
                  .settings = settings_for(project_.config, figure.source),
                  .toolchain = rendered.toolchain,
                  .warnings = rendered.warnings};
    Result result;
    Changes changes;
    for (const Output& output : rendered.outputs) {
        record.outputs[output.path] = content_hash(output.svg);
        if (needs_writing(figure, output, result.notes)) {
            changes.emplace_back(output.path, output.svg);
            result.written.push_back(output.path);
        }
    }
    record.orphans = leftovers(figure, record);

    // The record goes last: until it is there, the figure is stale.
    const std::string text = write_record(record);
    if (!holds(read_file(project_.root / record_path(record.source)), text))
        changes.emplace_back(record_path(record.source), text);
    apply(changes);

    figure.outputs = current_outputs(project_.config, figure.source, record.outputs);
    figure.record = std::move(record);
    figure.stale.reset();
    return result;
}

void Committer::save(const Record& record) {
    apply({{record_path(record.source), write_record(record)}});
}

bool Committer::needs_writing(const Figure& figure, const Output& output,
                              Diagnostics& notes) const {
    if (std::error_code error; fs::is_directory(project_.root / output.path, error))
        throw InputError({output.path}, "a folder is where this output belongs",
                         "move it, or rename " + figure.source.path);
    const auto existing = read_file(project_.root / output.path);
    if (!existing || existing->empty())
        return true;
    if (holds(existing, output.svg))
        return false;

    if (is_generated(*existing)) {
        const Hashes recorded = figure.record ? figure.record->outputs : Hashes();
        if (contains(*existing, "\n=======") ||
            (recorded.contains(output.path) && recorded.at(output.path) != content_hash(*existing)))
            notes.push_back(
                {Severity::note,
                 {output.path},
                 "replaced " + output.path + ", which had been edited or had a merge conflict",
                 "to change the picture, edit " + figure.source.path});
        else if (!is_generated_from(*existing, figure.source.path))
            notes.push_back({Severity::note,
                             {output.path},
                             "replaced " + output.path + ", which came from " +
                                 std::string(source_named_in(*existing))});
    } else if (!overwrite_ && !is_from_plantuml(*existing) &&
               !holds(existing, output.as_generated)) {
        throw InputError({output.path},
                         "figrender did not write this file, and " + figure.source.path +
                             " would replace it",
                         "move it away, or run `figrender build --overwrite " +
                             shell_quote(figure.source.path) + '`');
    }
    return true;
}

Hashes Committer::leftovers(const Figure& figure, const Record& record) const {
    Hashes earlier;
    if (figure.record) {
        earlier = figure.record->outputs;
        earlier.insert(figure.record->orphans.begin(), figure.record->orphans.end());
    }
    // Further pages that a lost record listed. With no hash for them, they are never pruned.
    for (const std::string& language : figure.source.languages) {
        std::string path;
        std::error_code error;
        for (int page = 2;
             fs::exists(project_.root / (path = output_path(project_.config, figure.source.name,
                                                            language, page)),
                        error);
             ++page)
            earlier.emplace(path, "unknown");
    }
    std::erase_if(earlier, [&](const auto& file) {
        return record.outputs.contains(file.first) ||
               !is_generated_from(read_file(project_.root / file.first).value_or(""),
                                  record.source);
    });
    return earlier;
}

void Committer::apply(const Changes& changes) {
    if (changes.empty())
        return;
    std::string journal;
    for (const auto& [path, bytes] : changes)
        journal += path + '\0';
    try {
        write_file(journal_of(project_), journal);
        // All are written before any is renamed, so that a full disk replaces none.
        std::vector<StagedFile> staged;
        staged.reserve(changes.size());
        for (const auto& [path, bytes] : changes)
            staged.emplace_back(project_.root / path, bytes);
        for (StagedFile& file : staged)
            file.commit();
    } catch (const InputError&) {
        clear_journal();
        throw;
    }
    clear_journal();
}

void Committer::clear_journal() const {
    const auto journal = read_file(journal_of(project_));
    if (!journal)
        return;
    std::error_code ignored;
    for (const std::string_view path : split(*journal, '\0'))
        if (!path.empty() && is_within(project_.root / path, project_.root))
            fs::remove(StagedFile::temporary_for(project_.root / path), ignored);
    fs::remove(journal_of(project_), ignored);
}

} // namespace figrender
