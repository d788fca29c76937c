#include "project/unread_files.hpp"

#include "base/file_system.hpp"
#include "base/strings.hpp"
#include "project/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {
namespace {

const std::map<std::string, std::string> interpreters{
    {".py", "python3"}, {".js", "node"}, {".mjs", "node"},  {".cjs", "node"},
    {".ts", "node"},    {".sh", "sh"},   {".bash", "bash"}, {".rb", "ruby"},
    {".pl", "perl"},    {".lua", "lua"}, {".r", "Rscript"}, {".jl", "julia"}};

const std::vector<Recipe> recipes{
    {"mermaid", {".mmd", ".mermaid"}, R"("mmdc", "-i", "{in}", "-o", "{out}")"},
    {"d2", {".d2"}, R"("d2", "{in}", "{out}")"},
    {"wavedrom",
     {".json5", ".json"},
     R"("wavedrom-cli", "-i", "{in}", "-s", "{out}")",
     R"((?s)\A.{0,200}?\b(?:signal|reg)["']?\s*:\s*\[.*\b(?:wave|bits)["']?\s*:)"}};

std::string extension_of(const fs::path& path) {
    return to_lower(path.extension().string());
}

std::optional<std::string> advice_for(const SourceFolder& folder, const fs::path& file) {
    const std::string extension = extension_of(file);
    const std::string exported = fs::path(file).replace_extension(".svg").string();
    if (is_script(file))
        return "add to figrender.toml:\n" + generator_stanza(folder, file);
    if (const Recipe* const recipe = recipe_for(file); recipe && recipe->sign.empty())
        return "add to figrender.toml:\n" + recipe_stanza(*recipe, folder.path, file.extension());
    if (is_one_of(extension, {".drawio", ".dio"}))
        return "in draw.io choose File > Export as > SVG, keep \"Include a copy of my diagram\", "
               "and save it as " +
               exported;
    if (extension == ".excalidraw")
        return "in Excalidraw choose Export image, turn on \"Embed scene\", and save the SVG as " +
               exported;
    return std::nullopt;
}

} // namespace

const Recipe* recipe_for(const std::string& path) {
    const auto found = std::ranges::find_if(recipes, [&](const Recipe& recipe) {
        return std::ranges::count(recipe.extensions, extension_of(path)) > 0;
    });
    return found == recipes.end() ? nullptr : &*found;
}

std::string recipe_stanza(const Recipe& recipe, const std::string& folder,
                          const std::string& extension) {
    return fmt::format(
        "[[generator]]\nname = \"{}\"\neach = {}\ncommand = [{}]", recipe.tool,
        quote_string(escape_glob(SourceFolder{.path = folder}.from_root("")) + "**/*" + extension),
        recipe.command);
}

std::optional<Diagnostic> unread_file_warning(const SourceFolder& folder, const SourceKind* kind,
                                              const std::string& path) {
    const auto advice =
        kind && !kind->opt_in_table.empty()
            ? fmt::format("add to figrender.toml:\n[{}]\nrender = true", kind->opt_in_table)
            : advice_for(folder, path);
    if (!advice)
        return std::nullopt;
    const std::string problem =
        is_script(path) ? "no generator runs this script" : "nothing reads this file";
    return Diagnostic{Severity::warning,
                      {path},
                      problem + ", so its figure is not being checked",
                      "list it under `exclude`, or " + *advice};
}

bool is_script(const std::string& path) {
    return interpreters.contains(extension_of(path));
}

std::string generator_stanza(const std::string& name, const std::string& script,
                             std::string_view arguments) {
    return fmt::format("[[generator]]\nname = {}\ncommand = [\"{}\", {}, {}]", quote_string(name),
                       interpreters.at(extension_of(script)), quote_string(script), arguments);
}

std::string generator_stanza(const SourceFolder& folder, const std::string& script) {
    return generator_stanza(fs::path(folder.below(script)).replace_extension(), script,
                            R"("{lang}", "{out}")");
}

} // namespace figrender
