#include "producers/spec/kind.hpp"
#include "producers/spec/reading/parse.hpp"
#include "producers/spec/reading/texts.hpp"

namespace figrender::spec {
namespace {

/// In `languages`, or in all if there are none.
Spec parse_file(const SourceText& file, std::vector<std::string> languages = {}) {
    InputReader inputs(file.project.files);
    return parse(
        request_for(file.text, file.path, file.project.config, inputs, std::move(languages)));
}

class SourceReader final : public Reader {
public:
    catalog::Labels labels(const SourceText& file, const std::string& language) const override {
        return labels_of(
            parse_file(file, {language.empty() ? file.project.config.languages.front() : language}),
            file.text);
    }

    std::string drawn_text(const std::string& message) const override {
        try {
            return prose_of({.text = message, .has_markup = true});
        } catch (const InputError&) {
            return message; // Its spec may not take markup.
        }
    }

    Wording wording(const SourceText& file) const override {
        const Spec spec = parse_file(file);
        Wording found;
        for (const Text* text : all_texts(spec)) {
            for (std::size_t i = 0; i < text->phrases.size(); ++i) {
                const Phrase& phrase = text->phrases[i];
                if (phrase.text.empty() || phrase.is_stand_in)
                    continue;
                const Location place = location_in_spec(phrase);
                found.prose.push_back(parsed_prose(
                    file.text, offset_of(file.text, place.line, place.column), prose_of(phrase)));
                found.prose.back().language = text->is_shared ? "" : spec.languages[i];
            }
        }
        for (std::size_t i = 0; i < spec.languages.size(); ++i)
            found.untranslated[spec.languages[i]] = missing_translations(spec, i);
        return found;
    }

    std::map<std::string, std::string>
    own_translations(const SourceText& file, const std::string& language) const override {
        const Spec spec = parse_file(file, {file.project.config.languages.front(), language});
        std::map<std::string, std::string> translations;
        for (const Text* text : all_texts(spec))
            if (!text->is_shared && !text->in(1).is_stand_in)
                translations.emplace(text->in(0).text, text->in(1).text);
        return translations;
    }

    Includes includes(const Project& project, const Source& source) const override {
        InputReader inputs(project.files);
        parse(request_for(read_text_of(project, source), source.path, project.config, inputs));
        Includes found;
        for (const auto& [path, state] : inputs.inputs().files)
            if (state != absent_input)
                found.files.push_back(path);
        return found;
    }

    bool needs_java(const Project& project, const Source& source) const override try {
        const Spec spec = parse_file({project, source.file(), read_text_of(project, source)});
        for (std::size_t language = 0; language < spec.languages.size(); ++language)
            if (!formulas_in(spec, language).empty())
                return true;
        return false;
    } catch (const InputError&) {
        return false; // A build reports it.
    }
};

} // namespace

const Reader& reader() {
    static const SourceReader instance;
    return instance;
}

} // namespace figrender::spec
