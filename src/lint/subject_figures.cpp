#include "base/strings.hpp"
#include "lint/pattern.hpp"
#include "lint/subject.hpp"
#include "lock/record.hpp"
#include "project/language.hpp"
#include "project/outputs.hpp"
#include "spec/parse.hpp"
#include "spec/texts.hpp"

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

std::vector<Label> plantuml_labels(const SourceFile& file) {
    std::vector<Label> labels;
    for (const TextSpan& span : file.skeleton.texts)
        labels.push_back(creole_label(*file.document, span));
    return labels;
}

/// Malformed XML is for the build to report; what could be parsed is still read.
std::vector<Label> svg_labels(const Document& document) {
    pugi::xml_document svg;
    svg.load_buffer(document.text.data(), document.text.size(), pugi::parse_default,
                    pugi::encoding_utf8);
    std::vector<Label> labels;
    for (const pugi::xpath_node& found : svg.select_nodes("//*[local-name()='text']//text()"))
        labels.push_back(parsed_label(document,
                                      std::max<std::ptrdiff_t>(found.node().offset_debug(), 0),
                                      found.node().value()));
    return labels;
}

void add_spec_labels(Subject& subject, const Document& document) try {
    const spec::Spec parsed = spec::parse({.text = document.text,
                                           .path = document.path,
                                           .syntax = spec::syntax_of(document.path),
                                           .languages = subject.project.config.languages});
    for (const spec::WrittenText& written : spec::written_texts(parsed, document.path))
        add_labels(subject,
                   {parsed_label(document, document.offset_of(written.location), written.text)},
                   written.language);
} catch (const InputError& error) {
    subject.problems.push_back(error.diagnostic());
}

void add_file(Subject& subject, const Source& source, bool is_fragment) {
    SourceFile& file = subject.files.emplace_back(SourceFile{source, is_fragment});
    if (source.kind == SourceKind::generator || !(file.document = subject.read(source.path)))
        return;
    if (source.kind == SourceKind::plantuml) {
        file.skeleton = read_skeleton(file.document->text);
        add_labels(subject, plantuml_labels(file), source.languages.front());
    } else if (source.kind == SourceKind::drawn) {
        add_labels(subject, svg_labels(*file.document), source.languages.front());
    } else {
        add_spec_labels(subject, *file.document);
    }
}

/// Fragments have twins too: _actors.en.iuml and _actors.zh.iuml.
Source fragment_source(const Config& config, const std::string& path) {
    const fs::path stem = fs::path(path).replace_extension();
    const auto language = listed_language(config.languages, trim(stem.extension().string(), "."));
    return {.path = path,
            .name = language ? fs::path(stem).replace_extension() : stem,
            .languages = {language.value_or("")}};
}

/// What the source's last build wrote. Nothing before the first, or if the record is damaged.
std::optional<Hashes> recorded_outputs(const Project& project, const Source& source) {
    const std::string path = record_path(source.path);
    const auto text = read_file(project.root / path);
    const auto record = text ? parse_record(*text, path) : std::nullopt;
    return record ? std::optional(record->outputs) : std::nullopt;
}

/// The source may have changed since its record, and only the record knows what its includes draw.
/// So a picture is expected if either has it, and certain only if the better informed does.
void add_pictures(Subject& subject, const SourceFile& file) {
    const Source& source = file.source;
    const auto recorded = recorded_outputs(subject.project, source);
    const bool may_be_fragment =
        source.kind == SourceKind::plantuml && source.is_language_neutral() && !file.skeleton.draws;
    for (const std::string& language : source.languages) {
        for (int page = 1;; ++page) {
            const std::string path =
                output_path(subject.project.config, source.name, language, page);
            const bool is_recorded = recorded && recorded->contains(path);
            if (!is_recorded && page > std::max(file.skeleton.pages, 1))
                break;
            subject.pictures.try_emplace(
                path, Picture{source, language, page, recorded ? is_recorded : !may_be_fragment});
        }
    }
}

} // namespace

void read_figures(Subject& subject) {
    const SourceSet set = find_sources(subject.project);
    for (const Source& source : set.sources) {
        add_file(subject, source, false);
        add_pictures(subject, subject.files.back());
    }
    for (const std::string& path : set.fragments)
        add_file(subject, fragment_source(subject.project.config, path), true);
}

} // namespace figrender::lint
