#include "watch/worksheet_view.hpp"

#include "base/containers.hpp"
#include "base/strings.hpp"
#include "catalog/notes.hpp"
#include "pipeline/render.hpp"
#include "producers/reader.hpp"
#include "watch/json.hpp"
#include "watch/label_boxes.hpp"
#include "watch/worksheet.hpp"

#include <algorithm>

namespace figrender::watch {
namespace {

/// For each row, the boxes of its labels in the pictures of `figure`, which show `texts`.
std::vector<Json> marks_in(const Project& project, const Figure& figure, const Worksheet& sheet,
                           const std::vector<std::string>& texts, const FontSet& fonts) {
    const std::vector<std::string> labels =
        transformed(sheet.row_of_label, [&](std::size_t row) { return texts[row]; });
    std::vector<Json> marks(sheet.rows.size(), Json::array());
    for (const Output& output : figure.outputs) {
        if (output.id.theme == Theme::dark || output.id.language != figure.source.languages.front())
            continue;
        try {
            const std::vector<Boxes> boxes = find_label_boxes(
                raster::outline_picture(project.files.read(output.path).value_or(""), fonts,
                                        output.id.language),
                labels);
            for (std::size_t i = 0; i < boxes.size(); ++i) {
                Json& own = marks[sheet.row_of_label[i]];
                for (const auto& [x, y, width, height] : boxes[i])
                    if (const Json mark{{"page", output.id.page},
                                        {"x", x},
                                        {"y", y},
                                        {"width", width},
                                        {"height", height}};
                        std::find(own.begin(), own.end(), mark) == own.end())
                        own.push_back(mark);
            }
        } catch (const InputError&) {
            // A picture that is missing or cannot be read has no marks.
        }
    }
    return marks;
}

const char* state_of(const Row& row, const Diagnostics& problems) {
    if (has_errors(problems))
        return "failed";
    if (row.is_untranslated())
        return row.entry.translation.empty() ? "untranslated" : "fuzzy";
    if (std::ranges::count(problems, "does-not-fit", &Diagnostic::rule) > 0)
        return "does-not-fit";
    return row.entry.is_translated() ? "translated" : "optional";
}

/// What its labels are, and how much room they have.
std::vector<std::string> notes_on_labels(const Row& row, const Source& source, bool is_shared) {
    if (source.kind->runs_a_program) // Only its catalog knows.
        return catalog::notes_of_uses(row.entry);
    std::vector<std::string> notes =
        catalog::note_of_room(transformed(row.labels, &catalog::Label::room));
    notes.push_back(catalog::role_of(row.labels.front()));
    if (is_shared)
        append(notes, catalog::notes_of_figures(row.entry));
    return notes;
}

std::vector<std::string> notes_on(const Row& row, const Source& source, bool is_shared) {
    std::vector<std::string> notes = notes_on_labels(row, source, is_shared);
    if (!row.own_proposal.empty())
        notes.push_back("Proposed for this figure alone: " + row.own_proposal);

    append(notes, catalog::note_of_suggestion(row.entry));
    if (row.entry.is_fuzzy && !row.entry.previous_text.empty())
        notes.push_back("Translated from: " + row.entry.previous_text);
    append(notes, catalog::notes_of_others(row.entry));
    for (const std::string_view comment : words(row.entry.comments, "\n"))
        notes.emplace_back(comment);
    return notes;
}

/// Those of the last good build whose entries have not changed since. So they do not vanish for the
/// moment between a save and its build.
Diagnostics standing_warnings(const Figure& translation, InputStates& states) {
    if (!translation.record)
        return {};
    Diagnostics warnings = translation.record->warnings;
    std::erase_if(warnings, [&](const Diagnostic& warning) {
        const Location& place = warning.location;
        const auto looked_up = translation.record->inputs.entries.find(place.path);
        return looked_up == translation.record->inputs.entries.end() || place.line == 0 ||
               value_or_empty(looked_up->second, place.anchor) !=
                   states.of_catalog(place.path)[place.anchor].state;
    });
    return warnings;
}

Json rows_of(const Project& project, const TranslationView& view) {
    const Source& source = view.source;
    InputStates states(project.files);
    const Figure translation = survey_figure(project, source, states);
    const ProjectFonts fonts = load_fonts(project);
    const Worksheet sheet = read_worksheet(project, translation, fonts.set.get());
    const Reader& reader = reader_of(source);
    const std::vector<Json> in_original = marks_in(
        project, survey_figure(project, *source.original, states), sheet,
        transformed(sheet.rows, [&](const Row& row) { return reader.drawn_text(row.entry.text); }),
        *fonts.set);
    const std::vector<Json> in_translation = marks_in(
        project, translation, sheet,
        transformed(sheet.rows,
                    [&](const Row& row) {
                        return reader.drawn_text(row.entry.is_translated() ? row.entry.translation
                                                                           : row.entry.text);
                    }),
        *fonts.set);

    Diagnostics diagnostics = view.failure;
    append(diagnostics, standing_warnings(translation, states));
    Json rows = Json::array();
    for (std::size_t i = 0; i < sheet.rows.size(); ++i) {
        const Row& row = sheet.rows[i];
        Diagnostics problems = diagnostics;
        std::erase_if(problems,
                      [&](const Diagnostic& each) { return !is_problem_of(each, row.entry); });
        const bool is_seen = !in_original[i].empty() && catalog::has_letters(row.entry.text);
        if (!row.is_listed() && !row.is_untranslated() && !is_seen)
            continue;
        const bool is_shared =
            !row.own_context.empty() && view.entries_of_others.contains(row.entry.location.anchor);
        rows.push_back({{"id", row.id},
                        {"text", row.entry.text},
                        {"translation", row.entry.translation},
                        {"isFuzzy", row.entry.is_fuzzy},
                        {"state", state_of(row, problems)},
                        {"place", to_string(row.entry.location)},
                        {"isShared", is_shared},
                        {"owner", row.owner},
                        {"notes", notes_on(row, source, is_shared)},
                        {"problems", messages_of(project.root(), problems)},
                        {"inOriginal", in_original[i]},
                        {"inTranslation", in_translation[i]}});
    }
    return rows;
}

} // namespace

std::string worksheet_json(const Project& project, const TranslationView& view) try {
    return to_text({{"rows", rows_of(project, view)}, {"problems", Json::array()}});
} catch (const Error& error) {
    return to_text(
        {{"rows", Json::array()}, {"problems", messages_of(project.root(), error.diagnostics())}});
}

} // namespace figrender::watch
