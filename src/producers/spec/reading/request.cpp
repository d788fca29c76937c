#include "producers/spec/reading/request.hpp"

#include "base/strings.hpp"

namespace figrender::spec {

Syntax syntax_of(std::string_view path) {
    return to_lower(path).ends_with(".json") ? Syntax::json : Syntax::yaml;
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

Diagnostic in_source(Diagnostic diagnostic, const Request& request) {
    if (!diagnostic.location.path.empty())
        return diagnostic;
    diagnostic.location.path = request.path;
    diagnostic.source_line = line_of(request.text, diagnostic.location.line);
    return diagnostic;
}

} // namespace figrender::spec
