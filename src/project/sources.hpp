#pragma once

#include "project/project.hpp"

namespace figrender {

enum class SourceKind { plantuml, spec, drawn, generator };

/// Something that figures are rendered from: a file, or a `[[generator]]`.
struct Source {
    SourceKind kind = SourceKind::plantuml;

    /// Relative to the root. For a generator, which has no one file, `generator:<name>`.
    std::string path;

    /// Below `sources`, without language or extension: `guide/call`.
    std::string name;

    /// The languages it is drawn in, spelt as in the configuration. A PlantUML or SVG file with no
    /// language suffix has the one entry "".
    std::vector<std::string> languages;

    std::optional<GeneratorConfig> generator;

    bool is_language_neutral() const { return languages.front().empty(); }
};

struct SourceSet {
    std::vector<Source> sources;        ///< Sorted by path.
    std::vector<std::string> fragments; ///< PlantUML files that are only ever included.
    std::vector<std::string> scripts;   ///< Programs that no generator runs.
    Diagnostics warnings;
};

/// Walks the sources folder, reading no file. Throws SetupError if it is missing.
SourceSet find_sources(const Project& project);

/// Where messages about a whole source point: its file, or its generator's stanza.
Location location_of(const Source& source);

/// The language that text is shaped in, for one of `Source::languages`. A neutral source takes the
/// project's first language if that is CJK, and otherwise none.
std::string shaping_language(const Config& config, const std::string& language);

/// A `[[generator]]` stanza that would run `script`.
std::string generator_stanza(const Config& config, const std::string& script);

/// The arguments of a generator's command that could name project files, as root-relative paths.
std::vector<std::string> paths_in_command(const GeneratorConfig& generator,
                                          const std::vector<std::string>& languages);

} // namespace figrender
