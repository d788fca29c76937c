// A `[[generator]]`: the user's own program, which writes SVG or a spec.

#include "base/strings.hpp"
#include "producers/generator/stanza.hpp"
#include "project/sources.hpp"

namespace figrender::generator {

namespace {

/// A generator's own `language` and `output` come before those of the folder that its figures are
/// named in.
SourceFolder as_seen_by(const GeneratorConfig& generator, const Config& config,
                        SourceFolder folder) {
    if (!generator.language.empty())
        folder.language = generator.language;
    if (!generator.output.empty()) {
        folder.naming.pattern = generator.output;
        folder.naming.plain_language = naming_for(config, generator.output).plain_language;
        // Its {dir} starts where `each` does.
        if (const std::string base = fixed_folder_of(generator.each);
            base != "." && base != folder.path && folder.holds(base))
            folder.naming.skipped = folder.below(base) + '/';
    }
    return folder;
}

std::optional<SourceFolder> takes(const Config& config, const std::string& path,
                                  SourceFolder folder) {
    const GeneratorConfig* const generator = stanza_for_file(config, path);
    if (!generator)
        return std::nullopt;
    return as_seen_by(*generator, config, std::move(folder));
}

/// It is named as a file of that name under `sources` would be.
Source source_of(const GeneratorConfig& generator, const Config& config) {
    const bool draws_several = generator.uses("{out_dir}");
    const std::string stem = SourceFolder{.path = config.sources}.from_root(
        generator.name + (draws_several ? "/*" : ""));
    const SourceFolder folder = as_seen_by(generator, config, *SourceFolders(config).around(stem));
    return {.id = id_of(generator),
            .record = id_of(generator),
            .name = folder.naming.prefix + folder.below(stem),
            .languages =
                generator.language.empty() ? config.languages : std::vector{generator.language},
            .naming = folder.naming,
            .stem = stem,
            .has_all_languages = generator.language.empty(),
            .draws_several = draws_several,
            .stanza_line = generator.line};
}

std::vector<Source> sources_in(const Config& config) {
    std::vector<Source> sources;
    for (const GeneratorConfig& generator : config.generators)
        if (generator.each.empty())
            sources.push_back(source_of(generator, config));
    return sources;
}

Settings settings_of(const Config& config, const Source& source) {
    const GeneratorConfig& generator = stanza_of(config, source);
    return {{"command", shell_words(generator.command)},
            {"inputs", shell_words(generator.inputs)},
            {"runs_in", source.original ? source.original->languages.front() : ""}};
}

} // namespace

SourceKind kind() {
    return {.takes_catalogs = true,
            .runs_a_program = true,
            .declared_in = sources_in,
            .takes_by_glob = takes,
            .settings = settings_of};
}

} // namespace figrender::generator
