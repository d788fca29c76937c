#include "watch/editor.hpp"

#include "base/overlay.hpp"
#include "base/strings.hpp"
#include "catalog/edit.hpp"
#include "pipeline/translate.hpp"
#include "watch/worksheet.hpp"

#include <algorithm>

namespace figrender::watch {
namespace {

/// A catalog with one entry edited.
struct Draft {
    catalog::Message entry;

    std::string bytes;

    const std::string& path() const { return entry.location.path; }
};

Row row_to_edit(const Project& project, const Figure& figure, const Edit& edit) {
    const Worksheet sheet = read_worksheet(project, figure);
    const auto row = std::ranges::find(sheet.rows, edit.row, &Row::id);
    if (row == sheet.rows.end())
        throw InputError(location_of(figure.source.root()), "the figure no longer has this label",
                         "copy your translation to the message that has taken its place");
    const std::string& now = row->entry.translation;
    if (now != trim(edit.translation) &&
        (now != edit.earlier_translation || row->entry.is_fuzzy != edit.was_fuzzy))
        throw InputError(
            {.location = row->entry.location,
             .message = "this entry was changed meanwhile, and now says " + quote_string(now),
             .hint = "save again to replace that",
             .rule = conflict_rule});
    return *row;
}

Draft draft_of(const Project& project, const Figure& figure, const Edit& edit) {
    const Row row = row_to_edit(project, figure, edit);
    const std::string& path = row.entry.location.path;
    if (project.files.resolve(path).extension() != ".po")
        throw InputError({path}, "this link does not lead to a catalog",
                         "put the catalog itself here");
    const std::string& context =
        edit.is_for_this_figure && !row.own_context.empty() ? row.own_context : row.entry.context;
    Draft draft{{.context = context,
                 .text = row.entry.text,
                 .translation = std::string(trim(edit.translation)),
                 .location = {path, 0, 0, entry_key(context, row.entry.text)}}};
    if (contains(draft.entry.translation, {"\0", 1}))
        throw InputError({path}, "this translation has the control character U+0000", "remove it");
    draft.bytes =
        catalog::with_translation(project.files.read(path).value_or(
                                      catalog::Catalog().write(figure.source.languages.front())),
                                  path, draft.entry);
    return draft;
}

/// A figure that was failing already must not keep its other entries from being mended.
Diagnostics try_out(const Project& project, const Survey& survey, const Figure& figure,
                    const Draft& draft, Engine& engine) {
    Diagnostics diagnostics =
        engine
            .render_one(project.with(with_files(project.files, {{draft.path(), draft.bytes}})),
                        survey, figure.source)
            .diagnostics;
    const bool breaks_it = has_errors(diagnostics) && !has_setup_errors(diagnostics) &&
                           engine.render_one(project, survey, figure.source).ok();
    if (!breaks_it)
        std::erase_if(diagnostics,
                      [&](const Diagnostic& each) { return !is_problem_of(each, draft.entry); });
    if (has_errors(diagnostics))
        throw InputError(diagnostics);
    return diagnostics;
}

} // namespace

Diagnostics save_edit(const Project& project, const Survey& survey, const Figure& figure,
                      const Edit& edit, Engine& engine) {
    Draft draft = draft_of(project, figure, edit);
    Diagnostics warnings = try_out(project, survey, figure, draft, engine);
    // An editor or git takes no lock, and may write the file at any time. So the entry is judged
    // again, between two reads that agree.
    std::optional<std::string> before;
    do {
        before = project.files.read(draft.path());
        draft = draft_of(project, figure, edit);
    } while (project.files.read(draft.path()) != before);
    write_catalog(project, draft.path(), draft.bytes);
    return warnings;
}

} // namespace figrender::watch
