#include "project/unread_files.hpp"

#include "base/file_system.hpp"
#include "base/language.hpp"
#include "base/strings.hpp"

#include <fmt/format.h>

namespace figrender {
namespace {

const std::map<std::string, std::string> interpreters{
    {".py", "python3"}, {".js", "node"}, {".mjs", "node"},  {".cjs", "node"},
    {".ts", "node"},    {".sh", "sh"},   {".bash", "bash"}, {".rb", "ruby"},
    {".pl", "perl"},    {".lua", "lua"}, {".r", "Rscript"}, {".jl", "julia"}};

std::string extension_of(const fs::path& path) {
    return to_lower(path.extension().string());
}

std::string stanza(const Config& config, const fs::path& file, const std::string& command) {
    return fmt::format(
        "[[generator]]\nname = {}\ncommand = [{}]",
        quote_string(file.lexically_relative(config.sources).replace_extension().string()),
        command);
}

/// For a tool's own source. With a language in its name, one stanza serves all its twins.
std::string tool_stanza(const Config& config, fs::path file,
                        fmt::format_string<std::string> command) {
    const std::string extension = file.extension().string();
    const bool has_language =
        listed_language(config.languages, trim(file.stem().extension().string(), ".")).has_value();
    if (has_language)
        file.replace_extension().replace_extension(extension);
    const fs::path input =
        has_language ? fs::path(file).replace_extension(".{lang}" + extension) : file;
    return "add to figrender.toml:\n" +
           stanza(config, file, fmt::format(command, quote_string(input.string())));
}

std::optional<std::string> advice_for(const Config& config, const fs::path& file) {
    const std::string extension = extension_of(file);
    const std::string exported = fs::path(file).replace_extension(".svg").string();
    if (is_script(file))
        return "add to figrender.toml:\n" + generator_stanza(config, file);
    if (extension == ".d2")
        return tool_stanza(config, file, R"("d2", {}, "{{out}}")");
    if (is_one_of(extension, {".mmd", ".mermaid"}))
        return tool_stanza(config, file, R"("mmdc", "--input", {}, "--output", "{{out}}")");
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

std::optional<Diagnostic> unread_file_warning(const Config& config, const SourceKind* kind,
                                              const std::string& path) {
    const auto advice =
        kind && !kind->opt_in_table.empty()
            ? fmt::format("add to figrender.toml:\n[{}]\nrender = true", kind->opt_in_table)
            : advice_for(config, path);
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

std::string generator_stanza(const Config& config, const std::string& script) {
    return stanza(config, script,
                  fmt::format(R"("{}", {}, "{{lang}}", "{{out}}")",
                              interpreters.at(extension_of(script)), quote_string(script)));
}

} // namespace figrender
