#pragma once

#include "base/diagnostic.hpp"
#include "project/inputs.hpp"

#include <functional>

namespace figrender::spec {

enum class Syntax { yaml, json };

struct Request {
    std::string_view text; ///< UTF-8 with LF line ends and no byte-order mark.
    std::string path;
    Syntax syntax = Syntax::yaml;
    std::vector<std::string> languages; ///< The project's, spelt as it spells them.

    /// Those of `languages` to draw. Empty for all.
    std::vector<std::string> drawn;

    /// For `include`. Gives nothing if there is no such file.
    std::function<std::optional<std::string>(const std::string& path)> read_file;

    const std::vector<std::string>& languages_to_draw() const {
        return drawn.empty() ? languages : drawn;
    }
};

/// A request for the spec at `path` in a project, whose includes come through `reader`. Both that
/// and `text` must outlive it.
Request request_for(std::string_view text, const std::string& path, const Config& config,
                    InputReader& reader, std::vector<std::string> drawn = {});

/// JSON for a name that ends in `.json`, in any letter case, and for what a generator wrote.
Syntax syntax_of(std::string_view path);

struct IncludedFile;

/// As in Location.
struct Position {
    int line = 0;
    int column = 0;
    const IncludedFile* file = nullptr; ///< Null in the spec itself.
};

struct IncludedFile {
    std::string path;
    std::string text;
    Position named_at; ///< The entry of the spec's own `include` that leads to it.
};

/// For a place in an included file, the place in the spec that includes it.
inline Position in_spec(Position position) {
    return position.file ? position.file->named_at : position;
}

/// In the spec itself, it still lacks its path and source line: see `in_file`.
Diagnostic diagnose(Severity severity, Position position, std::string message, std::string hint);

/// Throws such a diagnostic as an InputError.
[[noreturn]] void reject(Position position, std::string message, std::string hint = {});

} // namespace figrender::spec
