#include "producers/reader.hpp"

#include "project/inputs.hpp"

namespace figrender {

Wording Reader::wording(const SourceText& file) const {
    Wording found;
    for (const catalog::Label& label : labels(file, ""))
        found.prose.push_back(parsed_prose(file.text, label.offset, drawn_text(label.text)));
    return found;
}

std::string read_text_of(const Project& project, const Source& source) {
    InputReader reader(project.files);
    return read_text_of(project, source, reader);
}

std::string read_text_of(const Project& project, const Source& source, InputReader& reader) {
    if (const auto& written = source.root().written)
        return *written;
    const auto declared =
        reader_of(source).declared_encoding(*reader.read_source_bytes(source.file()));
    return reader.read_source(source.file(), declared.value_or(project.config.encoding));
}

catalog::Original with_labels(const Project& project, const Source& source, std::string text,
                              const std::string& language, const FontSet* fonts) {
    catalog::Original original{source.file(), std::move(text)};
    const std::string& own_language = source.root().languages.front();
    try {
        original.labels = reader_of(source).labels(
            {project, original.path, original.text, own_language, fonts}, language);
    } catch (const InputError& error) {
        throw InputError(in_file(error.diagnostic(), original.path, original.text));
    }
    catalog::ask_only_for_cjk(original.labels, own_language);
    if (source.kind->runs_a_program)
        original.picture = source.naming.path_of({source.name, own_language});
    return original;
}

catalog::Labels written_labels(catalog::Labels labels) {
    std::erase_if(labels, [](const catalog::Label& label) { return !label.is_written(); });
    return labels;
}

std::vector<ToolUse> tools_of(SourceKinds kinds, const Config& config) {
    std::vector<ToolUse> uses;
    for (const SourceKind& kind : kinds)
        for (const ToolUse& use : kind.reader->tools(config))
            if (std::ranges::count(uses, use.tool, &ToolUse::tool) == 0)
                uses.push_back(use);
    return uses;
}

Diagnostic in_file(Diagnostic diagnostic, const std::string& path, std::string_view text) {
    if (diagnostic.location.path.empty()) {
        diagnostic.location.path = path;
        diagnostic.source_line = line_of(text, diagnostic.location.line);
    }
    return diagnostic;
}

} // namespace figrender
