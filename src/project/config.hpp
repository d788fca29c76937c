#pragma once

#include "base/diagnostic.hpp"
#include "text/text_mode.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace figrender {

inline constexpr std::string_view config_file_name = "figrender.toml";
inline constexpr std::string_view lock_folder_name = "figrender.lock";

/// The one version of a tool that a project allows.
struct Pin {
    std::string version;
    std::string key; ///< As messages call it: "`version` under [graphviz]".

    bool operator==(const Pin&) const = default;
};

struct PlantumlConfig {
    std::string layout = "graphviz";
    int timeout = 60;
    std::string date;                          ///< YYYY-MM-DD, or empty.
    std::map<std::string, std::string> remote; ///< URL prefix to folder or `<library>`.
    std::vector<std::string> preamble;
    std::vector<std::string> include_path;
    std::map<std::string, std::string> define;
    int line = 0; ///< Of its table.
};

struct GraphvizConfig {
    bool render = false;
    std::optional<int> timeout; ///< Otherwise that of [plantuml] holds.
};

struct GeneratorConfig {
    std::string name;
    std::vector<std::string> command;
    std::vector<std::string> inputs;
    std::string each;     ///< A glob: it runs for each file that matches.
    std::string language; ///< The one that it draws in. May be empty.
    std::string output;   ///< Empty unless it has its own.
    int timeout = 60;
    int line = 0; ///< Of its stanza.

    /// Whether some word of its command has `placeholder` in it. `${out_dir}` is a variable of the
    /// shell.
    bool uses(std::string_view placeholder) const;
};

/// A `[[folder]]`.
struct FolderConfig {
    std::string sources;
    std::string language; ///< Of its files that have no suffix. May be empty.
    std::string output;   ///< Its own, or else the project's.
    int line = 0;         ///< Of its stanza.

    /// If `output` is a table, the pattern of each language. `output` is then the first language's.
    std::map<std::string, std::string> outputs;

    /// For a language, globs of the files with no suffix that are in it, whatever `language` says.
    std::map<std::string, std::vector<std::string>> files_in;
};

struct LintConfig {
    struct IgnoredRule {
        std::string name;
        Location location;
    };

    std::vector<IgnoredRule> ignore;
    std::map<std::string, std::map<std::string, std::string>> terms; ///< Language, avoid, use.
};

/// How a figure looks on a dark page: as on a light one, dark by itself, or in a second file.
enum class DarkMode { none, automatic, file };

/// `figrender.toml`. Paths are normalised and relative to the project root.
struct Config {
    std::string sources = "figures";
    std::string output = "docs/{dir}/img/{name}{.lang}.svg";
    std::vector<std::string> languages{"en", "zh"};
    TextMode text = TextMode::outline;
    DarkMode dark = DarkMode::none;
    std::map<unsigned, unsigned> dark_colours; ///< From 0xRRGGBB to 0xRRGGBB.
    std::string encoding = "utf-8";
    int encoding_line = 0;
    std::vector<std::string> exclude;
    std::vector<std::string> copy;
    std::map<std::string, Pin> pins; ///< By the name of the tool.
    PlantumlConfig plantuml;
    GraphvizConfig graphviz;
    std::vector<std::string> font_dirs{"fonts"};
    std::vector<FolderConfig> folders;
    std::vector<GeneratorConfig> generators;
    LintConfig lint;

    /// The catalog that all sources share, with `{lang}`, and its template. Either may be empty.
    std::string catalog;
    std::string catalog_template;

    /// Both are empty if there is no `catalog`.
    std::string catalog_in(const std::string& language) const;
    std::vector<std::string> catalog_paths() const;
};

/// Throws SetupError at the first mistake.
Config parse_config(std::string_view bytes);

} // namespace figrender
