#include "pipeline/committer.hpp"

#include "base/containers.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"
#include "lock/freshness.hpp"
#include "project/marker.hpp"
#include "project/outputs.hpp"

#include <fmt/format.h>

#include <set>

namespace figrender {
namespace {

/// Lists the files being replaced, so that their temporaries can be found after a `kill -9`.
const fs::path journal_path = fs::path(lock_folder_name) / ".pending";

bool holds(const std::optional<std::string>& existing, std::string_view bytes) {
    return existing && normalise_line_ends(*existing) == normalise_line_ends(bytes);
}

/// Whether `source` has taken `svg` over from the catalog beside its original, or from a spec
/// itself.
bool was_gathered(const Source& source, std::string_view svg) {
    return source.is_from_shared_catalog &&
           (is_generated_from(svg, catalog_path(source, source.languages.front())) ||
            is_generated_from(svg, source.original->record));
}

} // namespace

Committer::Committer(const Project& project, bool overwrite)
    : project_(project), config_(project.config), files_(project.files), overwrite_(overwrite) {
    clear_journal();
}

Result<Commit> Committer::commit(const Figure& figure, const Result<Render>& render) try {
    Result<Commit> result;
    Record& record = result.value.record = {.source = figure.source.record,
                                            .figures = render.value.figures,
                                            .inputs = render.value.inputs,
                                            .settings = settings_for(config_, figure.source),
                                            .toolchain = render.value.toolchain,
                                            .warnings = render.diagnostics};
    std::vector<FileChange> changes;
    for (const RenderedOutput& rendered : render.value.outputs) {
        const std::string& path = rendered.output.path;
        record.outputs[path] = content_hash(rendered.svg);
        if (needs_writing(figure, rendered, result.diagnostics)) {
            changes.push_back({path, rendered.svg});
            result.value.written.push_back(path);
        }
    }
    if (!result.ok()) {
        std::erase_if(result.diagnostics,
                      [](const Diagnostic& each) { return each.severity != Severity::error; });
        return {.diagnostics = std::move(result.diagnostics)};
    }
    record.orphans = leftovers(figure, record);

    // The record goes last: until it is there, the figure is stale.
    const std::string text = write_record(record);
    if (!holds(files_.read(record_path(record.source)), text))
        changes.push_back({record_path(record.source), text});
    apply(changes);
    return result;
} catch (const InputError& error) {
    return {.diagnostics = error.diagnostics()};
}

void Committer::save(const Record& record) {
    apply({{record_path(record.source), write_record(record)}});
}

bool Committer::needs_writing(const Figure& figure, const RenderedOutput& rendered,
                              Diagnostics& diagnostics) const {
    const Output& output = rendered.output;
    if (files_.is_folder(output.path))
        throw InputError({output.path}, "a folder is where this output belongs",
                         "move it, or rename " + figure.source.id);
    const auto existing = files_.read(output.path);
    if (!existing || existing->empty())
        return true;
    if (holds(existing, rendered.svg))
        return false;

    const std::string recorded =
        figure.record ? value_or_empty(figure.record->outputs, output.path) : "";
    const bool is_as_recorded = recorded == content_hash(*existing);
    const auto note = [&](const std::string& which, const std::string& hint) {
        diagnostics.push_back(
            {Severity::note, {output.path}, "replaced " + output.path + ", which " + which, hint});
    };
    const auto refuse = [&](const std::string& problem, const std::string& way) {
        diagnostics.push_back(
            {.location = {output.path},
             .message = fmt::format("{}, and {} would replace it", problem, figure.source.id),
             .hint = fmt::format("{} run `figrender build --overwrite {}`", way,
                                 shell_quote(figure.source.id))});
    };
    // A copy has no comment to say whose it is.
    if (is_as_recorded && figure.record->is_copy())
        return true;
    // Its record is likely to be in conflict too, and then only shows that it was copied before.
    const bool is_copy_in_conflict = figure.source.kind->is_verbatim &&
                                     find_merge_conflict(*existing) &&
                                     files_.is_file(record_path(figure.source.record));
    if (is_generated(*existing) || is_copy_in_conflict) {
        if (contains(*existing, "\n=======") || (!recorded.empty() && !is_as_recorded))
            note("had been edited or had a merge conflict",
                 "to change the picture, edit " + figure.source.id);
        else if (!is_generated_from(*existing, figure.source.record) &&
                 !was_gathered(figure.source, *existing))
            note("came from " + std::string(source_named_in(*existing)), "");
    } else if (!overwrite_ && files_.is_link(output.path)) {
        refuse(fmt::format("this is a link to {}",
                           display_path(files_.root(), files_.resolve(output.path))),
               "to replace the link, and leave what it leads to,");
    } else if (!overwrite_ && !is_from_plantuml(*existing) &&
               !holds(existing, rendered.as_generated)) {
        refuse(rendered.as_generated.empty()
                   ? "figrender did not write this file"
                   : "figrender did not write this file, it is not what the generator writes now",
               "move it away, or");
    } else if (is_from_plantuml(*existing) && source_at(project_, output.path)) {
        note("PlantUML had drawn, with the output of " + figure.source.id,
             "if it was another figure, restore it from git and rename one of the two");
    } else if (output.id.page > 1) {
        // A first page that PlantUML drew is this very figure. `call-2.svg` may be another.
        note("figrender did not write, with a page of " + figure.source.id,
             "if it was another figure, restore it from git and rename one of the two");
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
    const auto is_there = [&](const Output& output) {
        return output.id.page == 1 || files_.exists(output.path);
    };
    for (const Output& output : list_outputs(config_, figure.source, is_there))
        if (output.id.page > 1)
            earlier.emplace(output.path, "unknown");
    // Likewise further figures, which are likely to lie beside the others.
    std::set<fs::path> folders;
    if (figure.source.draws_several && !figure.record)
        for (const auto& [path, hash] : record.outputs)
            folders.insert(fs::path(path).parent_path());
    for (const fs::path& folder : folders)
        for (const FolderEntry& entry : files_.entries(folder))
            if (entry.name.ends_with(".svg"))
                earlier.emplace(folder / entry.name, "unknown");
    Places places(files_);
    std::set<fs::path> live;
    for (const auto& [path, hash] : record.outputs)
        live.insert(places.of(path));
    std::erase_if(earlier, [&](const auto& file) {
        return live.contains(places.of(file.first)) ||
               !(record.is_copy()
                     ? files_.is_file(file.first)
                     : is_generated_from(files_.read(file.first).value_or(""), record.source));
    });
    return earlier;
}

void Committer::apply(const std::vector<FileChange>& changes) {
    if (changes.empty())
        return;
    std::string journal;
    for (const FileChange& change : changes)
        journal += change.path.string() + '\0';
    try {
        files_.write(journal_path, journal);
        files_.replace(changes);
    } catch (const InputError&) {
        clear_journal();
        throw;
    }
    clear_journal();
}

void Committer::clear_journal() const {
    const auto journal = files_.read(journal_path);
    if (!journal)
        return;
    const auto try_to_remove = [&](const fs::path& path) {
        try {
            files_.remove(path);
        } catch (const InputError&) {
            // A file that stays behind harms no figure.
        }
    };
    for (const std::string_view path : split(*journal, '\0'))
        if (!path.empty() && is_within(files_.root() / path, files_.root()))
            try_to_remove(StagedFile::temporary_for(path));
    try_to_remove(journal_path);
}

} // namespace figrender
