#pragma once

#include "lock/survey.hpp"
#include "pipeline/render.hpp"

namespace figrender {

struct Commit {
    Record record;
    std::vector<std::string> written; ///< Outputs whose bytes changed.
};

/// All of a build's writes. Make one only while holding the project's lock: it first clears away
/// the temporary files of a build that was killed.
class Committer {
public:
    Committer(const Project& project, bool overwrite);

    /// Puts a source's outputs and then its record in place. If an output is not ours to replace or
    /// cannot be written, none is replaced.
    Result<Commit> commit(const Figure& figure, const Result<Render>& render);

    /// Throws InputError.
    void save(const Record& record);

private:
    bool needs_writing(const Figure& figure, const RenderedOutput& rendered,
                       Diagnostics& diagnostics) const;
    Hashes leftovers(const Figure& figure, const Record& record) const;
    void apply(const std::vector<FileChange>& changes);
    void clear_journal() const;

    const Project& project_;
    const Config& config_;
    const FileTree& files_;
    bool overwrite_;
};

} // namespace figrender
