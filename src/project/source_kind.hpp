#pragma once

#include "project/folders.hpp"

#include <memory>
#include <span>

namespace figrender {

class Producer;
class Reader;
struct ProducerOptions;
struct Project;
struct Source;

/// The settings that can change a source's outputs, by the names that its record gives them.
using Settings = std::map<std::string, std::string>;

/// One row of the table in producers/CMakeLists.txt. It answers whatever other code needs to know
/// about a kind of source, so that none of that code asks which kind it has.
struct SourceKind {
    /// In lower case.
    std::vector<std::string_view> extensions;

    /// Of files that are only ever included. If a kind has any, its sources can be included too.
    std::vector<std::string_view> fragment_extensions;

    /// Whether one file holds every language. Otherwise its name says which it is in.
    bool has_all_languages = false;

    /// Whether its words are read: lint checks them, and a catalog can translate them.
    bool takes_catalogs = false;

    /// Whether such a file is surely the source of a figure, wherever it lies, which an SVG is not.
    /// `init` finds a project's sources folder and languages by these.
    bool marks_sources_folder = false;

    /// Whether the output is the source's own bytes, with no dark version.
    bool is_verbatim = false;

    /// Whether it runs the user's own program, which may read and write any file. Its labels are in
    /// what that writes.
    bool runs_a_program = false;

    /// The table of the configuration that needs `render = true` before it takes any file.
    std::string_view opt_in_table;

    /// Whether a file with one of its extensions is of this kind.
    bool (*takes)(const Config&, const std::string& path) = [](const Config&, const std::string&) {
        return true;
    };

    /// The sources that the configuration declares. Null for a kind that has only files.
    std::vector<Source> (*declared_in)(const Config&) = nullptr;

    /// For a kind that takes files by a glob and not by their extension: `folder` as it applies to
    /// the file at `path`. Nothing if it does not take that file.
    std::optional<SourceFolder> (*takes_by_glob)(const Config&, const std::string& path,
                                                 SourceFolder folder) = nullptr;

    /// Whether `bytes`, which lie at the path of its output and lack figrender's comment, are still
    /// an output of `source` and not a drawing.
    bool (*made)(const Project&, const Source& source, const std::string& path,
                 std::string_view bytes) = nullptr;

    /// For a source that draws several figures, the `Source::figure` of each that it last drew.
    std::vector<std::string> (*figures_drawn)(const Project&, const Source&) = nullptr;

    /// Those of this kind, beyond the ones that every source has.
    Settings (*settings)(const Config&, const Source&) = [](const Config& config, const Source&) {
        return Settings{{"encoding", config.encoding}};
    };

    /// A quick look at a file that may be a fragment. False if it certainly draws nothing.
    bool (*may_draw)(std::string_view bytes) = [](std::string_view) { return true; };

    /// The table fills these in, except in the program that runs only `check`.
    const Reader* reader = nullptr;
    std::unique_ptr<Producer> (*make_producer)(const ProducerOptions&) = nullptr;
};

/// Of two kinds that take a file, the first has it.
using SourceKinds = std::span<const SourceKind>;

} // namespace figrender
