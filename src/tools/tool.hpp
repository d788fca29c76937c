#pragma once

// The programs that figures need, and how one is chosen among those on the machine.

#include "base/file.hpp"
#include "project/config.hpp"
#include "project/toolchain.hpp"

namespace figrender::tools {

class Installer;

/// A program that a project can pin.
struct Tool {
    std::string name;            ///< As records and the tools folder call it.
    std::string title;           ///< As messages do.
    std::string pin_key;         ///< Under [plantuml].
    std::string variable;        ///< If set, it names the only one that may be used.
    std::string default_version; ///< What `setup` installs for a project that does not say.
    std::string oldest_version;  ///< That figrender can drive.
    fs::path file;               ///< Below the folder of an installed version.
    fs::path conda_file;         ///< Below a conda environment.
    std::string missing;         ///< The message for a machine with none.
    bool runs_on_java = false;

    /// The versions that `setup` can get, oldest first, if it cannot get every one.
    std::vector<std::string> installable;

    /// Expressions by which `init` tells how figures were made before. Empty if it does not.
    struct Traces {
        std::string command; ///< In a script that runs it.
        std::string version; ///< In that script.
        std::string stamp;   ///< What stands before the version in an SVG that it wrote.
    } traces;

    /// Where a user or the system may have put one, in the order of preference.
    std::vector<fs::path> (*usual_places)();

    /// Asks the program. Throws an Error if it does not answer as this tool does.
    std::string (*version_of)(const fs::path&);

    fs::path (Installer::*install)(const std::string& version);
};

const Tool& plantuml_jar();
const Tool& graphviz_dot();

inline std::vector<const Tool*> all_tools() {
    return {&plantuml_jar(), &graphviz_dot()};
}

/// The version of a tool that a project wants. Either may be empty.
struct Wish {
    Pin pin;
    std::string recorded; ///< In the lock. It is preferred when there is no pin.

    bool is_pinned() const { return !pin.version.empty(); }
    const std::string& version() const { return is_pinned() ? pin.version : recorded; }
    bool operator==(const Wish&) const = default;
};

Wish wish_for(const Tool& tool, const Config& config, const Toolchain& recorded);

/// Nothing if `setup` can get `version`, or if that is too new to tell. Else the nearest that it
/// can.
std::optional<std::string> installable_instead_of(const Tool& tool, const std::string& version);

/// The one on this machine with that version, or with one that gives the same bytes.
std::optional<fs::path> find_version(const Tool& tool, const std::string& version);

/// The one that `wish` names if it is here, else the first that works, which `check_pin` may then
/// refuse. Throws SetupError if there is none.
fs::path choose(const Tool& tool, const Wish& wish = {});

/// Throws SetupError if there is a pin and `program`, whose version is `found`, does not satisfy
/// it.
void check_pin(const Tool& tool, const Wish& wish, const fs::path& program,
               const std::string& found);

/// A hint of `advice` and then, on a line of its own, the command that gets a usable tool.
std::string setup_hint(const std::string& variable, const std::string& advice);

/// The hint for a jar that figrender cannot drive.
std::string unusable_jar_hint();

} // namespace figrender::tools
