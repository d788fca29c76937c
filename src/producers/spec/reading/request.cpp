#include "producers/spec/reading/request.hpp"

#include "base/strings.hpp"
#include "project/sources.hpp"

namespace figrender::spec {

Request request_for(std::string_view text, const std::string& path, const Config& config,
                    InputReader& reader, std::vector<std::string> drawn) {
    const auto read = [&reader, encoding = config.encoding](const std::string& included) {
        return reader.read_text(included, encoding);
    };
    return {text, path, syntax_of(path), config.languages, std::move(drawn), read};
}

Syntax syntax_of(std::string_view path) {
    return path == written_text_name || to_lower(path).ends_with(".json") ? Syntax::json
                                                                          : Syntax::yaml;
}

Diagnostic diagnose(Severity severity, Position position, std::string message, std::string hint) {
    const IncludedFile* const file = position.file;
    return {severity,
            {file ? file->path : "", position.line, position.column},
            std::move(message),
            std::move(hint),
            file ? line_of(file->text, position.line) : ""};
}

void reject(Position position, std::string message, std::string hint) {
    throw InputError(diagnose(Severity::error, position, std::move(message), std::move(hint)));
}

} // namespace figrender::spec
