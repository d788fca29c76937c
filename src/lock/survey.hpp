#pragma once

#include "lock/freshness.hpp"

namespace figrender {

/// A source and how it stands.
struct Figure {
    Source source;

    /// A kept source has none stored. It gets one here, with its own file as input and output.
    std::optional<Record> record;

    std::optional<Staleness> stale;
    std::optional<Diagnostic> collision; ///< It cannot be built until this is mended.

    /// As recorded, under today's names. For a kept source, its own file.
    Outputs outputs;

    /// It draws nothing, as a theme, the shared body of other sources, or the translation of a
    /// figure with no words does. For a stale source this is what its text suggests.
    bool is_fragment = false;
};

/// A file that figrender wrote and no source claims any more.
struct Orphan {
    std::string path;
    std::string source;
    bool edited = false;
};

/// The whole project, judged by hashes alone.
struct Survey {
    std::vector<Figure> figures;   ///< Sorted by source.
    std::vector<Record> abandoned; ///< Records whose source is gone.
    std::vector<Orphan> orphans;
    std::vector<Source> fragments;
    Diagnostics warnings;

    /// Only in a survey of a few figures: what `recorded_toolchain` gave for the whole project.
    std::optional<Toolchain> toolchain_of_whole;
};

/// Judges one source. Its collisions with others are not looked for.
Figure survey_figure(const Project& project, const Source& source, InputStates& states);

/// Reads, and runs and writes nothing. Throws SetupError.
Survey survey_project(const Project& project);

/// The outputs that a figure holds against others. How many pages a stale one has is not known, so
/// it holds its first pages only, and none if it draws several figures.
Outputs claimed_outputs(const Config& config, const Figure& figure);

/// Whether it is a catalog of what a generator writes.
inline bool follows_generator(const Figure& figure) {
    return figure.source.original && figure.source.kind->runs_a_program;
}

/// The figure that such a catalog translates. `survey` must be of the whole project.
Figure& generator_of(Survey& survey, const Figure& translation);

/// A build and `check` deal with a stale generator first, and then see which of its translations it
/// changed. For a command that takes each figure alone, this makes them all stale.
void doubt_translations_of_stale_generators(Survey& survey);

/// Makes `translation` stale if it was made for something else than its generator's record has now.
void judge_by_generator(Figure& translation, const Figure& generator);

/// The entry of `Record::figures` that it should have.
Hashes written_for(const Figure& translation, const Figure& generator);

/// The files that figrender wrote for it.
std::vector<std::string> written_paths(const Figure& figure);

/// Claims in which each source's own file is protected, and nothing else is held yet.
OutputClaims claims_of_sources(const Project& project, const std::vector<Figure>& figures);

/// Brings `survey.orphans` up to date with its figures and records.
void find_orphans(const Project& project, Survey& survey);

/// Abandoned records that have no orphan left to account for.
std::vector<std::string> obsolete_records(const Survey& survey);

/// For each tool, the version that most records name. A build prefers it if there is no pin.
Toolchain recorded_toolchain(const Survey& survey);

/// The same from the lock alone, for a project whose sources may not be there.
Toolchain recorded_toolchain(const FileTree& files);

/// `figrender build …`, ready to paste in the project root.
std::string command_to_mend(const Figure& figure);

/// An error for its collision or its staleness. Nothing if it is fresh.
std::optional<Diagnostic> problem_of(const Figure& figure);

Diagnostic describe_orphan(const Orphan& orphan, Severity severity);

} // namespace figrender
