#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace figrender {

inline constexpr int exit_fine = 0;
inline constexpr int exit_figure_problem = 1;
inline constexpr int exit_cannot_run = 2;

enum class Format { human, json, github };

/// A parsed command line.
struct Options {
    std::string command = "build";
    std::filesystem::path directory; ///< Absolute: where the project and PATHs are looked for.
    unsigned jobs = 0;               ///< 0 leaves the choice to figrender.
    bool quiet = false;
    Format format = Format::human;
    std::vector<std::string> paths;

    bool force = false; // build
    bool overwrite = false;
    bool prune = false;

    bool staged = false; // check, lint

    unsigned shard = 1; // verify
    unsigned shard_count = 1;

    std::optional<int> port; // watch
    bool no_serve = false;
    bool edit = false;

    bool strict = false; // lint
    std::string since;   // lint, verify

    bool fold = false; // translate
    bool gather = false;
    bool only_checks = false;
    bool names = false;
    std::string from;

    std::string revision = "HEAD"; // diff
    std::filesystem::path out;     // diff, export
    std::string to;                // export, translate
    double scale = 0;              ///< 0 if not given.
    std::string width;
    bool beside = false;
    std::string theme = "light";
};

std::string figrender_version();

/// The options, or the exit status once help, the version or a usage error has been printed.
std::variant<Options, int> parse_options(int argc, const char* const* argv);

} // namespace figrender
