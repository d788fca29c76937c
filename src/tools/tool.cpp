#include "tools/tool.hpp"

#include "base/containers.hpp"
#include "base/host.hpp"
#include "project/toolchain.hpp"
#include "tools/folders.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::tools {
namespace {

/// A package's own come first, so that it gives the same bytes wherever it is installed.
std::vector<fs::path> candidates(const Tool& tool) {
    std::vector<fs::path> found = versions_in(bundled_tools(), tool.name, tool.file);
    std::vector<fs::path> places = tool.usual_places();
    if (const auto environment = own_conda_environment())
        places.insert(places.begin(), *environment / tool.conda_file);
    for (const fs::path& place : places)
        if (disk()->kind(place) == FileKind::file && std::ranges::count(found, place) == 0)
            found.push_back(place);
    if (const auto folder = installed_tools())
        append(found, versions_in(*folder, tool.name, tool.file));
    return found;
}

std::optional<fs::path> first_where(const Tool& tool, const std::vector<fs::path>& programs,
                                    const std::function<bool(const std::string&)>& version_suits) {
    for (const fs::path& program : programs) {
        try {
            if (version_suits(tool.version_of(program)))
                return program;
        } catch (const Error&) {
            // One that does not work suits nobody. It is reported if there is no other.
        }
    }
    return std::nullopt;
}

} // namespace

Wish wish_for(const Tool& tool, const Config& config, const Toolchain& recorded) {
    return {value_or_empty(config.pins, tool.name), value_or_empty(recorded, tool.name)};
}

std::optional<std::string> installable_instead_of(const Tool& tool, const std::string& version) {
    const auto is_it = [&](const std::string& each) {
        return is_same_release(tool.name, each, version);
    };
    if (tool.installable.empty() || is_older(tool.installable.back(), version) ||
        std::ranges::any_of(tool.installable, is_it))
        return std::nullopt;
    return std::ranges::min(tool.installable, {}, [&](const std::string& each) {
        return distance_between(each, version);
    });
}

std::optional<fs::path> find_version(const Tool& tool, const std::string& version) {
    std::vector<fs::path> programs = candidates(tool);
    if (const auto named = environment_variable(tool.variable.c_str()))
        programs.insert(programs.begin(), fs::absolute(*named));
    return first_where(tool, programs, [&](const std::string& found) {
        return is_same_release(tool.name, found, version);
    });
}

fs::path choose(const Tool& tool, const Wish& wish) {
    if (const auto named = environment_variable(tool.variable.c_str())) {
        if (disk()->kind(*named) != FileKind::file)
            throw SetupError(
                {}, fmt::format("{} is {}, but there is no such file", tool.variable, *named),
                setup_hint(tool.variable, "correct it, or let figrender install " + tool.title));
        return fs::absolute(*named);
    }
    const std::vector<fs::path> programs = candidates(tool);
    if (programs.empty())
        throw SetupError({}, tool.missing, setup_hint(tool.variable, "install " + tool.title));
    // Asking a program for its version takes time, so it is done only when there is a choice.
    if (programs.size() == 1)
        return programs.front();
    if (!wish.version().empty())
        if (const auto wished = find_version(tool, wish.version()))
            return *wished;
    return first_where(
               tool, programs,
               [&](const std::string& found) { return !is_older(found, tool.oldest_version); })
        .value_or(programs.front());
}

void check_pin(const Tool& tool, const Wish& wish, const fs::path& program,
               const std::string& found) {
    if (!wish.is_pinned() || is_same_release(tool.name, wish.pin.version, found))
        return;
    throw SetupError(
        {std::string(config_file_name)},
        fmt::format("this project pins {} {}, but {} is {}", tool.title, wish.pin.version,
                    program.string(), found),
        setup_hint(tool.variable,
                   fmt::format("change {} to move the project to {}, or install the pinned one",
                               wish.pin.key, found)));
}

std::string setup_hint(const std::string& variable, const std::string& advice) {
    return fmt::format("{}:\n{}figrender setup", advice,
                       environment_variable(variable.c_str()) ? "unset " + variable + " && " : "");
}

std::string unusable_jar_hint() {
    const Tool& jar = plantuml_jar();
    return setup_hint(jar.variable,
                      fmt::format("figrender drives PlantUML {} and later; install such a jar",
                                  jar.oldest_version));
}

} // namespace figrender::tools
