#pragma once

#include "base/process.hpp"
#include "tools/folders.hpp"

namespace figrender::tools {

/// One installation of Graphviz, run with only the plug-ins that lay out a graph and write SVG.
/// Without the others it loads neither pango nor the host's fonts, and starts seven times sooner.
class Dot {
public:
    /// Throws SetupError if `program` does not answer as dot does.
    explicit Dot(fs::path program);

    const fs::path& program() const { return program_; }
    const std::string& version() const { return version_; }

    /// Reads a graph and writes SVG. It opens no file that the graph names.
    Command layout_command() const;

    /// The same, with neato and its kin, and with figrender's plug-in that asks for the size of
    /// text. Throws SetupError if this dot cannot load it.
    Command measuring_command();

private:
    fs::path program_;
    std::string version_;
    std::optional<CacheFolder> links_;
    std::optional<CacheFolder> measuring_links_;
    fs::path plugins_; ///< Empty if dot is left to find its own.
};

/// Whether that release of dot can be held to the files of one folder.
bool can_confine_files(const std::string& version);

/// Lets one of Dot's commands open the files in its working folder. A release that cannot be held
/// to those may then open any.
Command with_files_of_its_folder(Command dot, const std::string& version);

/// Gives its version. Throws SetupError unless it lays out a graph.
std::string try_out_dot(const fs::path& program);

/// Removes the plug-ins that figrender does not use from an installation of its own, and registers
/// the rest. False if dot cannot lay out a graph afterwards.
bool trim_plugins(const fs::path& prefix);

} // namespace figrender::tools
