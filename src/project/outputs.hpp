#pragma once

#include "project/sources.hpp"

namespace figrender {

/// The root-relative path of one picture. Pages count from 1; language "" is the first language.
std::string output_path(const Config& config, const std::string& name, const std::string& language,
                        int page = 1);

/// Why `config.output` cannot work, as the end of a sentence about that key.
std::optional<Diagnostic> output_pattern_problem(const Config& config);

/// Who writes each output. Paths that differ only in letter case are one file on macOS and Windows,
/// so they are one claim.
class OutputClaims {
public:
    /// Returns the source that already holds `output`, if that is another one.
    const Source* claim(const std::string& output, const Source& source);
    const Source* holder(const std::string& output) const;

private:
    std::map<std::string, const Source*> holders_;
};

Diagnostic collision_error(const std::string& output, const Source& source, const Source& other);

} // namespace figrender
