#pragma once

// Where sources are looked for, and how their outputs are named.

#include "base/file_system.hpp"
#include "project/config.hpp"

namespace figrender {

enum class Theme { light, dark };

/// Which picture an output is.
struct OutputId {
    std::string figure;   ///< A source's `name`.
    std::string language; ///< Spelt as in the configuration.
    int page = 1;
    Theme theme = Theme::light;

    bool operator==(const OutputId&) const = default;
};

/// How the outputs of some figures are named.
struct Naming {
    std::string pattern;        ///< An `output`.
    std::string plain_language; ///< The one for which `{.lang}` and `{_lang}` are empty.

    /// What their names start with, so that they differ from those of figures with another pattern.
    /// It is no part of `{dir}`.
    std::string prefix;

    /// For a language, the pattern that stands for `pattern`.
    std::map<std::string, std::string> patterns;

    const std::string& pattern_for(const std::string& language) const;

    /// Relative to the root.
    std::string path_of(const OutputId& id) const;
};

struct SourceFolder {
    enum class Kind {
        dedicated, ///< `sources`. It holds nothing else, and no output.
        shared,    ///< A `[[folder]]`. Pages and outputs may lie in it too.
        of_each,   ///< Where a generator's `each` looks, outside those. No other kind of source is
                   ///< taken.
    };

    Kind kind = Kind::dedicated;
    std::string path;
    std::string language; ///< Of its files that have no suffix. May be empty.
    Naming naming;
    int line = 0;                                             ///< Of its stanza.
    std::map<std::string, std::vector<std::string>> files_in; ///< See FolderConfig.

    bool holds(std::string_view file) const;

    /// Whether a drawing with no suffix, if it were in `of_drawing`, would lie at its own output.
    bool lies_at_output(const std::string& of_drawing) const;

    /// Whether sources are looked for in one of its subfolders, `exclude` and links aside.
    bool is_searched(const Config& config, const std::string& subfolder) const;

    /// A path from the root as one from this folder, and the reverse.
    std::string below(std::string_view file) const;
    std::string from_root(std::string_view below) const;
};

/// The folders of a configuration.
class SourceFolders {
public:
    explicit SourceFolders(const Config& config);

    const std::vector<SourceFolder>& all() const { return folders_; }

    /// The innermost that holds `path`, or is it. Null if there is none.
    const SourceFolder* around(std::string_view path) const;

    /// Whether `path` is in `sources`, and in no `[[folder]]` there.
    bool is_dedicated(std::string_view path) const;

private:
    std::vector<SourceFolder> folders_; ///< The deepest first.
};

/// For the top-level `output`, a folder's or a generator's.
Naming naming_for(const Config& config, const std::string& pattern,
                  const std::map<std::string, std::string>& patterns = {});

/// The folders that hold all outputs.
std::vector<std::string> output_folders(const Config& config);

/// Why a value of `output` cannot work, as the end of a sentence about that key.
std::optional<Diagnostic> output_pattern_problem(const Config& config, const std::string& pattern);

} // namespace figrender
