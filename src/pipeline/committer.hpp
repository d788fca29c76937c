#pragma once

#include "pipeline/engine.hpp"

namespace figrender {

/// All of a build's writes. Make one only while holding the project's lock: it first clears away
/// the temporary files of a build that was killed.
class Committer {
public:
    Committer(const Project& project, bool overwrite);

    struct Result {
        std::vector<std::string> written; ///< Outputs whose bytes changed.
        Diagnostics notes;
    };

    /// Puts a source's outputs and then its record in place, and updates `figure` to match. Throws
    /// InputError, before any output is replaced, if one is not ours or cannot be written.
    Result commit(Figure& figure, const Rendered& rendered);

    /// Throws InputError.
    void save(const Record& record);

private:
    using Changes = std::vector<std::pair<std::string, std::string_view>>;

    bool needs_writing(const Figure& figure, const Output& output, Diagnostics& notes) const;
    Hashes leftovers(const Figure& figure, const Record& record) const;
    void apply(const Changes& changes);
    void clear_journal() const;

    const Project& project_;
    bool overwrite_;
};

} // namespace figrender
