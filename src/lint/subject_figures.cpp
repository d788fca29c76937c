#include "catalog/pieces.hpp"
#include "lint/subject.hpp"
#include "lock/freshness.hpp"
#include "producers/reader.hpp"
#include "project/outputs.hpp"

#include <algorithm>

namespace figrender::lint {
namespace {

/// `language` is empty for texts that serve every language.
void add_labels(Subject& subject, const Document& document, std::vector<Prose> texts,
                const std::string& language) {
    std::string all;
    for (const Prose& prose : texts)
        all += prose.text;
    const std::string spoken =
        language.empty() ? language_by_script(subject.project.config.languages, all) : language;
    for (Prose& prose : texts) {
        prose.language = spoken;
        subject.labels.push_back({std::move(prose), &document});
    }
}

void read_source(Subject& subject, SourceFile& file) {
    const Source& source = file.source;
    const Document* const document = subject.read(source.path);
    if (!document)
        return;
    const Reader& reader = reader_of(source);
    const SourceText text{subject.project, document->path, document->text,
                          source.languages.front()};
    Wording wording = reader.wording(text);
    file.structure = reader.structure(document->text);
    if (source.kind->has_all_languages) {
        for (const Prose& prose : wording.prose)
            add_labels(subject, *document, {prose}, prose.language);
    } else {
        add_labels(subject, *document, std::move(wording.prose),
                   source.is_language_neutral ? "" : source.languages.front());
        file.labels = written_labels(reader.labels(text, ""));
    }
    // A language that a catalog gives is not among these.
    for (const std::string& language : source.languages)
        for (const Diagnostic& missing : wording.untranslated[language])
            subject.untranslated_texts.push_back(document->finding(
                document->offset_of(missing.location), missing.message, missing.hint));
    file.document = document;
}

/// Lint runs no generator, so the catalog of one stands for its labels.
catalog::Labels labels_listed_in(const catalog::Catalog& catalog) {
    catalog::Labels labels;
    for (const catalog::Message& message : catalog.messages())
        if (!message.is_obsolete)
            labels.push_back({.text = message.text, .context = message.context});
    return labels;
}

void read_catalog(Subject& subject, SourceFile& file) {
    const Source& source = file.source;
    const std::string& language = source.languages.front();
    InputReader inputs(subject.project.files);
    Translation translation{
        .language = language,
        .catalog = catalog::Catalog::read(inputs, source.path).value_or(catalog::Catalog())};
    translation.document = subject.read(source.path);
    const Reader& reader = reader_of(source);
    if (source.kind->runs_a_program) {
        translation.labels = labels_listed_in(translation.catalog);
    } else if ((translation.original = subject.read(source.file()))) {
        const std::string& original = translation.original->text;
        translation.labels = catalog::as_listed_in(
            translation.catalog, with_labels(subject.project, source, original, language).labels);
        file.structure = reader.structure(original);
    }
    if (!translation.document || (!translation.original && !source.kind->runs_a_program))
        return;
    const Document& document = *translation.document;
    for (const catalog::Message& message : translation.catalog.messages()) {
        if (!message.is_translated())
            continue;
        const std::size_t start = document.text.find('"', document.offset_of(message.location)) + 1;
        add_labels(subject, document,
                   {parsed_prose(document.text, start, reader.drawn_text(message.translation))},
                   language);
    }
    subject.translations.push_back(std::move(translation));
}

void add_file(Subject& subject, const Source& source, bool is_fragment) try {
    SourceFile& file = subject.files.emplace_back(SourceFile{source, is_fragment});
    if (source.original)
        read_catalog(subject, file);
    else if (source.kind->takes_catalogs && !source.kind->runs_a_program)
        read_source(subject, file);
} catch (const InputError& error) {
    const auto document = subject.documents.find(source.file());
    subject.problems.push_back(
        in_file(error.diagnostic(), source.file(),
                document == subject.documents.end() ? "" : document->second.text));
}

/// The source may have changed since its record, and only the record knows what its includes draw.
/// So a picture is expected if either has it, and certain only if the better informed does.
void add_pictures(Subject& subject, const SourceFile& file, const std::optional<Record>& record) {
    const Source& source = file.source;
    const auto is_recorded = [&](const Output& output) {
        return record && record->outputs.contains(output.path);
    };
    const auto is_expected = [&](const Output& output) {
        return is_recorded(output) || output.id.page <= std::max(file.structure.pages, 1);
    };
    const bool must_draw = file.structure.draws || !source.may_be_fragment();
    for (const Output& output : list_outputs(subject.project.config, source, is_expected))
        subject.pictures.try_emplace(
            output.path, Picture{source, output.id, record ? is_recorded(output) : must_draw});
}

void add_recorded_warnings(Subject& subject, const Record& record, InputStates& states) {
    const auto has_rule = [](const Diagnostic& warning) { return !warning.rule.empty(); };
    if (std::ranges::none_of(record.warnings, has_rule) || !states.match(record.inputs))
        return;
    for (const Diagnostic& warning : record.warnings) {
        subject.recorded_warnings.push_back(warning);
        // For the comments that switch a rule off.
        if (has_rule(warning) && !subject.documents.contains(warning.location.path))
            subject.read(warning.location.path, Subject::Decoding::lenient);
    }
}

} // namespace

void read_figures(Subject& subject) {
    InputStates states(subject.project.files);
    const SourceSet set = find_sources(subject.project);
    for (const Source& source : set.sources) {
        const auto record =
            source.is_kept ? std::nullopt : read_record(subject.project.files, source.record);
        // Its generator no longer draws that figure, as a build says.
        if (source.original && !source.original->figure.empty() && record &&
            record->outputs.empty())
            continue;
        for (const Source& figure : recorded_figures(source, record.value_or(Record()))) {
            add_file(subject, figure, false);
            add_pictures(subject, subject.files.back(), record);
        }
        if (record)
            add_recorded_warnings(subject, *record, states);
    }
    for (const Source& fragment : set.fragments)
        add_file(subject, fragment, true);
}

} // namespace figrender::lint
