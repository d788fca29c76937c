#include "base/language.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "lint/subject.hpp"
#include "lock/record.hpp"
#include "producers/labels.hpp"
#include "producers/spec/reading/parse.hpp"
#include "producers/spec/reading/project_request.hpp"
#include "producers/spec/reading/texts.hpp"
#include "project/outputs.hpp"

#include <pugixml.hpp>

#include <algorithm>

namespace figrender::lint {
namespace {

/// The language of text that names none: the project's language that is written in its script.
std::string language_by_script(const Config& config, std::string_view text) {
    static const Pattern kana(R"([\p{Hiragana}\p{Katakana}])");
    static const Pattern hangul(R"(\p{Hangul})");
    static const Pattern han(R"(\p{Han})");
    const std::string guess = kana.find(text)     ? "ja"
                              : hangul.find(text) ? "ko"
                              : han.find(text)    ? "zh"
                                                  : "";
    const auto family = [](const std::string& tag) {
        const auto forms = han_forms_of(tag);
        return forms == HanForms::traditional || forms == HanForms::hong_kong ? HanForms::simplified
                                                                              : forms;
    };
    const auto listed = std::ranges::find(config.languages, family(guess), family);
    return listed == config.languages.end() ? guess : *listed;
}

/// `language` is empty for labels that serve every language.
void add_labels(Subject& subject, std::vector<Label> labels, const std::string& language) {
    std::string text;
    for (const Label& label : labels)
        text += label.text;
    const std::string spoken =
        language.empty() ? language_by_script(subject.project.config, text) : language;
    for (Label& label : labels) {
        label.language = spoken;
        subject.labels.push_back(std::move(label));
    }
}

void add_labels_of(Subject& subject, const Source& source, std::vector<Label> labels) {
    add_labels(subject, std::move(labels),
               source.is_language_neutral ? "" : source.languages.front());
}

/// A message without its markup. That of HTML is enough like Creole's.
std::string drawn_text(const std::string& message) {
    return creole_label({"", message}, {0, message.size()}).text;
}

void read_plantuml_file(Subject& subject, SourceFile& file) {
    file.skeleton = syntax::read_skeleton(file.document->text);
    std::vector<Label> labels;
    for (const syntax::TextSpan& span : file.skeleton.texts)
        labels.push_back(creole_label(*file.document, span));
    add_labels_of(subject, file.source, std::move(labels));
}

/// Malformed XML is for the build to report; what could be parsed is still read.
void read_svg_file(Subject& subject, SourceFile& file) {
    const Document& document = *file.document;
    pugi::xml_document svg;
    svg.load_buffer(document.text.data(), document.text.size(), pugi::parse_default,
                    pugi::encoding_utf8);
    std::vector<Label> labels;
    for (const pugi::xpath_node& found : svg.select_nodes("//*[local-name()='text']//text()"))
        labels.push_back(parsed_label(document,
                                      std::max<std::ptrdiff_t>(found.node().offset_debug(), 0),
                                      found.node().value()));
    add_labels_of(subject, file.source, std::move(labels));
}

void read_spec_file(Subject& subject, SourceFile& file) try {
    const Document& document = *file.document;
    InputReader reader(subject.project.files);
    const spec::Spec parsed = spec::parse(
        spec::request_for(document.text, document.path, subject.project.config, reader));
    for (const spec::WrittenText& written : spec::written_texts(parsed, document.path))
        add_labels(subject,
                   {parsed_label(document, document.offset_of(written.location), written.text)},
                   written.language);
    for (std::size_t i = 0; i < parsed.languages.size(); ++i)
        if (std::ranges::count(file.source.languages, parsed.languages[i]) > 0)
            for (const Diagnostic& missing : spec::missing_translations(parsed, i))
                subject.untranslated_texts.push_back(document.finding(
                    document.offset_of(missing.location), missing.message, missing.hint));
} catch (const InputError& error) {
    subject.problems.push_back(error.diagnostic());
}

void read_graph_file(Subject& subject, SourceFile& file) {
    std::vector<Label> labels;
    for (const catalog::Label& label : catalog::graphviz_labels(file.document->text))
        labels.push_back(parsed_label(*file.document, label.offset, drawn_text(label.text)));
    add_labels_of(subject, file.source, std::move(labels));
}

void read_catalog(Subject& subject, SourceFile& file) try {
    const Source& source = file.source;
    const std::string& language = source.languages.front();
    InputReader reader(subject.project.files);
    Translation translation{
        .language = language,
        .catalog = catalog::Catalog::read(reader, source.path).value_or(catalog::Catalog())};
    translation.document = subject.read(source.path);
    translation.original = subject.read(source.file());
    if (!translation.document || !translation.original)
        return;
    translation.labels = labels_in(translation.original->text, subject.project, source, language);
    append_added_words(translation.labels, translation.original->text, source, language);
    if (source.is("plantuml"))
        file.skeleton = syntax::read_skeleton(translation.original->text);
    const Document& document = *translation.document;
    for (const catalog::Message& message : translation.catalog.messages()) {
        if (!message.is_translated())
            continue;
        const std::size_t start =
            document.text.find('"', document.offset_of({"", message.line})) + 1;
        add_labels(subject, {parsed_label(document, start, drawn_text(message.translation))},
                   language);
    }
    subject.translations.push_back(std::move(translation));
} catch (const InputError& error) {
    subject.problems.push_back(error.diagnostic());
}

void add_file(Subject& subject, const Source& source, bool is_fragment) {
    // The words of any other kind of source are not checked.
    static const std::map<std::string_view, void (*)(Subject&, SourceFile&)> readers{
        {"plantuml", read_plantuml_file},
        {"drawn", read_svg_file},
        {"graphviz", read_graph_file},
        {"spec", read_spec_file}};
    SourceFile& file = subject.files.emplace_back(SourceFile{source, is_fragment});
    if (source.original)
        return read_catalog(subject, file);
    const auto reader = readers.find(source.kind->name);
    if (reader == readers.end())
        return;
    file.document = subject.read(source.path);
    if (!file.document)
        return;
    reader->second(subject, file);
    if (!source.kind->has_all_languages)
        file.labels = labels_in(file.document->text, subject.project, source, "");
}

/// The source may have changed since its record, and only the record knows what its includes draw.
/// So a picture is expected if either has it, and certain only if the better informed does.
void add_pictures(Subject& subject, const SourceFile& file) {
    const Source& source = file.source;
    const auto record = read_record(subject.project.files, source.path);
    const auto is_recorded = [&](const Output& output) {
        return record && record->outputs.contains(output.path);
    };
    const auto is_expected = [&](const Output& output) {
        return is_recorded(output) || output.id.page <= std::max(file.skeleton.pages, 1);
    };
    const bool must_draw = file.skeleton.draws || !source.may_be_fragment();
    for (const Output& output : list_outputs(subject.project.config, source, is_expected))
        subject.pictures.try_emplace(
            output.path, Picture{source, output.id, record ? is_recorded(output) : must_draw});
}

} // namespace

void read_figures(Subject& subject) {
    const SourceSet set = find_sources(subject.project);
    for (const Source& source : set.sources) {
        add_file(subject, source, false);
        add_pictures(subject, subject.files.back());
    }
    for (const Source& fragment : set.fragments)
        add_file(subject, fragment, true);
}

} // namespace figrender::lint
