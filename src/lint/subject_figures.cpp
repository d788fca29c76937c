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

void add_translation(Subject& subject, const Source& source, const catalog::Message& message) {
    if (!message.is_translated() || !subject.read_messages.insert(&message).second)
        return;
    const Document& document = subject.documents.at(message.location.path);
    const std::size_t start = document.text.find('"', document.offset_of(message.location)) + 1;
    add_labels(
        subject, document,
        {parsed_prose(document.text, start, reader_of(source).drawn_text(message.translation))},
        source.languages.front());
}

void read_catalog(Subject& subject, SourceFile& file, const Record& record) {
    const Source& source = file.source;
    Translation translation{.language = source.languages.front(),
                            .lookup = catalog::lookup_for(subject.project, source, subject.shelf)};
    const catalog::Lookup& lookup = translation.lookup;
    for (const auto& [path, catalog] : {lookup.beside, lookup.shared})
        if (catalog && !subject.documents.contains(path) && !subject.read(path))
            return;
    if (source.kind->runs_a_program) {
        translation.labels = catalog::labels_listed_in(lookup, record.inputs);
    } else if ((translation.original = subject.read(source.file()))) {
        const std::string& original = translation.original->text;
        translation.labels = catalog::as_listed_in(
            lookup, with_labels(subject.project, source, original, translation.language).labels);
        file.structure = reader_of(source).structure(original);
    } else {
        return;
    }
    if (lookup.beside.catalog)
        for (const catalog::Message& message : lookup.beside.catalog->messages())
            add_translation(subject, source, message);
    for (const catalog::Label& label : translation.labels)
        if (const catalog::Message* const message = lookup.find(label))
            add_translation(subject, source, *message);
    subject.translations.push_back(std::move(translation));
}

void add_file(Subject& subject, const Source& source, bool is_fragment,
              const Record& record = {}) try {
    SourceFile& file = subject.files.emplace_back(SourceFile{source, is_fragment});
    if (source.original)
        read_catalog(subject, file, record);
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
    const bool must_draw =
        (file.structure.draws || !source.may_be_fragment()) && !source.may_be_needless();
    for (const Output& output : list_outputs(subject.project.config, source, is_expected))
        subject.pictures.try_emplace(
            output.path, Picture{source, output.id, record ? is_recorded(output) : must_draw});
}

void add_recorded_warnings(Subject& subject, Record record, InputStates& states) {
    const auto has_rule = [](const Diagnostic& warning) { return !warning.rule.empty(); };
    if (std::ranges::none_of(record.warnings, has_rule) || !states.match(record.inputs))
        return;
    locate_warnings(record, states);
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
        // A build found that its generator no longer draws that figure, or that it has no words.
        const bool is_needless = source.original && record && record->outputs.empty() &&
                                 (!source.original->figure.empty() ||
                                  (source.is_from_shared_catalog && !source.may_be_fragment() &&
                                   states.match(record->inputs)));
        if (is_needless)
            continue;
        const Record recorded = record.value_or(Record());
        for (const Source& figure : recorded_figures(source, recorded)) {
            add_file(subject, figure, false, recorded);
            add_pictures(subject, subject.files.back(), record);
        }
        if (record)
            add_recorded_warnings(subject, *record, states);
        else
            subject.unbuilt_names.insert(source.name);
    }
    for (const Source& fragment : set.fragments)
        add_file(subject, fragment, true);
}

} // namespace figrender::lint
