#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace figrender {

/// Lines and columns count from 1, columns in code points; 0 means unknown.
struct Location {
    std::string path;
    int line = 0;
    int column = 0;

    /// Names the place in a way that outlasts edits of other lines. 0 if nothing does.
    std::uint32_t anchor = 0;

    bool operator==(const Location& other) const {
        return path == other.path && line == other.line && column == other.column;
    }
};

enum class Severity { note, warning, error };

struct Diagnostic {
    Severity severity = Severity::error;
    Location location;
    std::string message;
    std::string hint;
    std::string source_line;
    std::string rule;                    ///< The lint rule or kind of staleness, if any.
    std::vector<Location> included_from; ///< Innermost first.

    /// The fault is in the usage, the configuration or the toolchain, and not in one input.
    bool is_setup = false;

    /// If its file holds several languages, the one that it is about. May be empty.
    std::string language;

    bool operator==(const Diagnostic&) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

/// Carries diagnostics out of deep code, up to the step that returns them in a Result.
class Error : public std::exception {
public:
    explicit Error(Diagnostics diagnostics) : diagnostics_(std::move(diagnostics)) {}

    /// Never empty.
    const Diagnostics& diagnostics() const { return diagnostics_; }
    const Diagnostic& diagnostic() const { return diagnostics_.front(); }
    const char* what() const noexcept override { return diagnostic().message.c_str(); }

private:
    Diagnostics diagnostics_;
};

/// One input is wrong. Work on the others goes on, and the exit status is 1.
class InputError : public Error {
public:
    explicit InputError(Diagnostic diagnostic) : Error(Diagnostics{std::move(diagnostic)}) {}
    explicit InputError(Diagnostics diagnostics) : Error(std::move(diagnostics)) {}
    InputError(Location location, std::string message, std::string hint = {});
};

/// The program cannot run (usage, configuration, toolchain). The exit status is 2.
class SetupError : public Error {
public:
    explicit SetupError(Diagnostic diagnostic);
    SetupError(Location location, std::string message, std::string hint = {});
};

std::string_view to_string(Severity severity);

/// `path:line:column`, as far as it is known.
std::string to_string(const Location& location);

bool has_errors(const Diagnostics& diagnostics);
bool has_setup_errors(const Diagnostics& diagnostics);

/// Appends those of `more` that `diagnostics` does not have yet.
void add_new(Diagnostics& diagnostics, const Diagnostics& more);

/// The place of a byte offset in UTF-8 text.
Location locate(std::string path, std::string_view text, std::size_t offset);

/// The reverse. A column of 0 is the start of the line.
std::size_t offset_of(std::string_view text, int line, int column);

/// A line of `text` without its line end; empty if there is no such line.
std::string line_of(std::string_view text, int line);

/// How many characters must be added, removed or replaced to make one text of the other.
std::size_t edit_distance(std::u32string_view from, std::u32string_view to);

/// The candidate that `word` is most likely a misspelling of, if any is close.
std::optional<std::string> closest_word(std::string_view word,
                                        const std::vector<std::string>& candidates);

/// "did you mean 'x'?" if a candidate is close to `word`, else the list of candidates.
std::string suggest(std::string_view word, const std::vector<std::string>& candidates);

} // namespace figrender
