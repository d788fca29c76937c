#include "lint/subject.hpp"

#include "base/containers.hpp"
#include "base/encoding.hpp"
#include "base/unicode.hpp"
#include "producers/reader.hpp"

#include <algorithm>

namespace figrender::lint {

namespace {

std::string decode(const std::string& bytes, const std::string& path, const Project& project,
                   Subject::Decoding decoding) try {
    const auto source = source_at(project, path);
    const auto declared = source && source->file() == path
                              ? reader_of(*source).declared_encoding(bytes)
                              : std::nullopt;
    return decode_text(bytes, path, declared.value_or(project.config.encoding));
} catch (const InputError&) {
    if (decoding == Subject::Decoding::strict)
        throw;
    return decode_unicode(repair_utf8(bytes), path);
}

} // namespace

Document::Document(std::string name, std::string contents)
    : path(std::move(name)), text(std::move(contents)), lines_(text) {}

std::size_t Document::offset_of(const Location& location) const {
    const std::size_t start = lines_.start_of(location.line);
    return start + figrender::offset_of(std::string_view(text).substr(start), 1, location.column);
}

Diagnostic Document::finding(std::size_t offset, std::string message, std::string hint) const {
    // A minified file is one line, of which each finding would hold a copy.
    constexpr std::size_t longest_quoted_line = 4096;
    const int number = lines_.line_at(offset);
    const std::size_t line_start = lines_.start_of(number);
    const std::string_view line =
        std::string_view(text).substr(line_start, text.find('\n', line_start) - line_start);
    return {.location = {path, number, locate({}, line, offset - line_start).column},
            .message = std::move(message),
            .hint = std::move(hint),
            .source_line = std::string(line.size() > longest_quoted_line ? "" : line)};
}

const Document* Subject::read(const std::string& path, Decoding decoding) {
    if (!project.files.contains(path))
        return nullptr; // A link out of the project is not followed.
    try {
        const std::string bytes = project.files.read(path).value_or("");
        Document document{path, decode(bytes, path, project, decoding)};
        return &documents.try_emplace(path, std::move(document)).first->second;
    } catch (const InputError& error) {
        problems.push_back(error.diagnostic());
        return nullptr;
    }
}

const Picture* Subject::picture_at(const std::string& path) const {
    auto found = pictures.find(path);
    if (found == pictures.end())
        found = pictures.find(display_path(project.root(), project.files.resolve(path)));
    return found == pictures.end() ? nullptr : &found->second;
}

Diagnostics Subject::recorded(std::string_view rule) const {
    Diagnostics findings;
    std::ranges::copy_if(recorded_warnings, std::back_inserter(findings),
                         [&](const Diagnostic& warning) { return warning.rule == rule; });
    return findings;
}

bool has_words_to_translate(const SourceFile& file) {
    catalog::Labels labels = file.labels;
    catalog::ask_only_for_cjk(labels, file.source.languages.front());
    return !std::ranges::all_of(labels, &catalog::Label::is_optional);
}

std::vector<Twins> find_twins(const Subject& subject) {
    const auto& languages = subject.project.config.languages;
    std::map<std::pair<bool, std::string>, Twins> by_name;
    for (const SourceFile& file : subject.files) {
        for (std::size_t i = 0; i < languages.size(); ++i) {
            if (file.source.is_language_neutral ||
                std::ranges::count(file.source.languages, languages[i]) == 0)
                continue;
            Twins& twins = by_name[{file.is_fragment, file.source.name}];
            twins.resize(languages.size());
            twins[i] = &file;
        }
    }
    for (const SourceFile& file : subject.files) {
        const auto found = by_name.find({file.is_fragment, file.source.name});
        // An unsuffixed fragment is what the translated ones share, not one of them.
        if (file.source.is_language_neutral && !file.is_fragment && found != by_name.end() &&
            !found->second.front())
            found->second.front() = &file;
    }
    return transformed(by_name, [](const auto& named) { return named.second; });
}

} // namespace figrender::lint
