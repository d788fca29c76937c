#include "base/host.hpp"

#include "base/file.hpp"
#include "base/strings.hpp"

#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <xlocale.h>
#else
#include <sched.h>
#endif

#include <algorithm>
#include <clocale>
#include <cstdlib>
#include <cwchar>
#include <set>
#include <thread>

extern "C" char** environ;

namespace figrender {
namespace {

std::optional<fs::path> user_folder(const char* variable, const char* below_home) {
    if (const auto folder = environment_variable(variable); folder && folder->starts_with('/'))
        return fs::path(*folder) / "figrender";
    if (const auto home = environment_variable("HOME"))
        return fs::path(*home) / below_home / "figrender";
    return std::nullopt;
}

} // namespace

std::optional<std::string> environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value && *value ? std::optional<std::string>(value) : std::nullopt;
}

Environment current_environment() {
    Environment environment;
    for (char** entry = environ; *entry; ++entry) {
        const std::string_view text = *entry;
        if (const std::size_t equals = text.find('='); equals != std::string_view::npos)
            environment.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
    return environment;
}

Environment inherited_variables(std::initializer_list<const char*> names) {
    Environment environment;
    for (const char* name : names)
        if (const auto value = environment_variable(name))
            environment[name] = *value;
    return environment;
}

std::size_t terminal_columns(std::u32string_view text) {
    static const locale_t unicode = ::newlocale(LC_CTYPE_MASK, utf8_locale_name, nullptr);
    const locale_t previous = ::uselocale(unicode);
    std::size_t columns = 0;
    for (const char32_t character : text) {
        const int width = ::wcwidth(static_cast<wchar_t>(character));
        columns += width < 0 ? 1 : static_cast<std::size_t>(width);
    }
    ::uselocale(previous);
    return columns;
}

bool is_executable(const fs::path& path) {
    std::error_code error;
    return fs::is_regular_file(path, error) && ::access(path.c_str(), X_OK) == 0;
}

std::optional<fs::path> find_on_path(const std::string& program) {
    const std::vector<fs::path> found = find_all_on_path(program);
    return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<fs::path> find_all_on_path(const std::string& program) {
    const std::string path = environment_variable("PATH").value_or("/usr/bin:/bin");
    std::vector<fs::path> found;
    std::set<fs::path> seen; // /bin is often a link to /usr/bin.
    for (const std::string_view folder : words(path, ":"))
        if (const fs::path candidate = fs::path(folder) / program;
            is_executable(candidate) && seen.insert(resolve_links(candidate)).second)
            found.push_back(fs::absolute(candidate));
    return found;
}

fs::path executable_path() {
#ifdef __APPLE__
    std::uint32_t size = 0;
    _NSGetExecutablePath(nullptr, &size);
    std::string path(size, '\0');
    _NSGetExecutablePath(path.data(), &size);
    return resolve_links(path.c_str());
#else
    return resolve_links("/proc/self/exe");
#endif
}

fs::path resource_folder() {
    // The program is at the top of a build tree, in bin, or in libexec/figrender.
    fs::path top = executable_path().parent_path();
    std::error_code error;
    for (int up = 0; up < 2 && !fs::is_directory(top / "share/figrender", error); ++up)
        top = top.parent_path();
    return top / "share/figrender";
}

fs::path helper_program(const std::string& name) {
    return resource_folder().parent_path().parent_path() / "libexec/figrender" / name;
}

std::optional<fs::path> cache_folder() {
    return user_folder("XDG_CACHE_HOME", ".cache");
}

std::optional<fs::path> data_folder() {
    return user_folder("XDG_DATA_HOME", ".local/share");
}

unsigned usable_cores() {
#ifndef __APPLE__
    if (cpu_set_t cores; ::sched_getaffinity(0, sizeof cores, &cores) == 0)
        return static_cast<unsigned>(CPU_COUNT(&cores));
#endif
    return std::max(1U, std::thread::hardware_concurrency());
}

} // namespace figrender
