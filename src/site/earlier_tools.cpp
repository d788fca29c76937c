#include "site/earlier_tools.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"

namespace figrender {
namespace {

void add_script(EarlierTools& found, const std::string& path, const std::string& text) {
    static const Pattern runs_plantuml(
        R"((?i)plantuml[^\s/]*\.jar|\bplantuml\s+-|PLANTUML_JAR|plantuml/plantuml)");
    static const Pattern version(R"(\b(?:v)?(1\.20\d\d\.\d+)\b)");
    if (!runs_plantuml.find(text))
        return;
    found.scripts.push_back(path);
    if (const Match match = version.find(text))
        found.versions.emplace(match[1], path);
}

void add_figure(EarlierTools& found, const std::string& path, const std::string& text) {
    static const Pattern version(R"((?:<\?plantuml |PlantUML version )(1\.20\d\d\.\d+))");
    if (const Match match = contains(text, "lantuml ") || contains(text, "PlantUML ")
                                ? version.find(text)
                                : Match())
        found.versions.emplace(match[1], path);
}

} // namespace

EarlierTools find_earlier_tools(const Project& project, const std::vector<std::string>& files) {
    EarlierTools found;
    for (const fs::path file : files) {
        const std::string extension = to_lower(file.extension().string());
        try {
            if (is_one_of(extension, {".sh", ".bash", ".bat", ".ps1"}) ||
                file.filename() == "Makefile")
                add_script(found, file, project.files.read(file).value_or(""));
            else if (extension == ".svg")
                add_figure(found, file, project.files.read(file).value_or(""));
        } catch (const InputError&) {
            // A file that cannot be read names no version.
        }
    }
    return found;
}

} // namespace figrender
