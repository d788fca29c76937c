#pragma once

#include "project/sources.hpp"

namespace figrender {

struct Output {
    OutputId id;
    std::string path; ///< Relative to the root.
};

using Outputs = std::vector<Output>;

/// A source's outputs: for each language, every page up to the first that `exists` denies, and
/// after each its dark file.
Outputs list_outputs(const Config& config, const Source& source,
                     const std::function<bool(const Output&)>& exists);

/// The outputs that are known before a source is rendered.
Outputs first_pages(const Config& config, const Source& source);

std::vector<std::string> paths_of(const Outputs& outputs);

/// Says which file a path is. With linked folders one file has many paths, so outputs are compared
/// by their places and never by their spelling. For one thread.
class Places {
public:
    explicit Places(const FileTree& files) : files_(files) {}

    /// The absolute path of the folder entry that writing to `path` replaces.
    fs::path of(const fs::path& path) {
        const auto [folder, is_new] = folders_.try_emplace(path.parent_path().string());
        if (is_new)
            folder->second = files_.resolve(path.parent_path());
        return folder->second / path.filename();
    }

private:
    const FileTree& files_;
    std::map<std::string, fs::path> folders_;
};

/// Who writes each output. Paths that differ only in letter case are one file on macOS and Windows,
/// so they are one claim.
class OutputClaims {
public:
    explicit OutputClaims(const FileTree& files) : files_(files), places_(files) {}

    /// Notes where a source's own file is, if an output could take its place.
    void protect(const Source& source);

    /// The protected source that writing to `output` would replace. Null if there is none.
    const Source* drawing_at(const std::string& output);

    /// Returns the source that already holds that file: another one, or this one by another path.
    const Source* claim(const std::string& output, const Source& source);

private:
    const FileTree& files_;
    Places places_;
    std::map<std::string, const Source*> drawings_;
    std::map<std::string, std::pair<const Source*, std::string>> holders_; ///< With its path.
};

/// The `rule` of a diagnostic about two sources that want one output.
inline constexpr const char* collision_rule = "collision";

Diagnostic collision_error(const std::string& output, const Source& source, const Source& other);

/// `source` would write `output`, which is the file of `drawing`.
Diagnostic replacement_error(const std::string& output, const Source& source,
                             const Source& drawing);

} // namespace figrender
