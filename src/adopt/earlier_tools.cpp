#include "adopt/earlier_tools.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "tools/tool.hpp"

namespace figrender {
namespace {

void add_traces(EarlierTools& found, const tools::Tool& tool, const Project& project,
                const std::vector<std::string>& files) {
    const Pattern command(tool.traces.command);
    const Pattern version(R"(\bv?()" + tool.traces.version + R"()\b)");
    const Pattern stamp("(?:" + tool.traces.stamp + ")(" + tool.traces.version + ')');
    for (const fs::path file : files) {
        const std::string extension = to_lower(file.extension().string());
        const bool is_script =
            is_one_of(extension, {".sh", ".bash", ".bat", ".ps1"}) || file.filename() == "Makefile";
        if (!is_script && extension != ".svg")
            continue;
        try {
            const std::string text = project.files.read(file).value_or("");
            if (is_script && !command.find(text))
                continue;
            if (is_script)
                found.scripts.push_back(file);
            if (const Match match = (is_script ? version : stamp).find(text))
                found.versions[tool.name].emplace(match[1], file);
        } catch (const InputError&) {
            // A file that cannot be read names no version.
        }
    }
}

} // namespace

EarlierTools find_earlier_tools(const Project& project, const std::vector<std::string>& files) {
    EarlierTools found;
    for (const tools::Tool* tool : tools::all_tools())
        if (!tool->traces.command.empty())
            add_traces(found, *tool, project, files);
    return found;
}

} // namespace figrender
