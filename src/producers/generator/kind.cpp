// A `[[generator]]`: the user's own program, which writes SVG or a spec.

#include "base/containers.hpp"
#include "base/strings.hpp"
#include "lock/record.hpp"
#include "producers/generator/stanza.hpp"
#include "project/sources.hpp"

namespace figrender::generator {

namespace {

std::optional<SourceFolder> takes(const Config& config, const std::string& path,
                                  SourceFolder folder) {
    const GeneratorConfig* const generator = stanza_for_file(config, path);
    if (!generator)
        return std::nullopt;
    if (!generator->language.empty())
        folder.language = generator->language;
    if (!generator->output.empty() || folder.kind == SourceFolder::Kind::of_each)
        folder.path = fixed_folder_of(generator->each);
    if (!generator->output.empty()) {
        folder.naming = naming_for(config, generator->output);
        if (folder.naming.prefix.empty() && generator->output != config.output)
            folder.naming.prefix = generator->name + '/';
    }
    return folder;
}

/// Unless it has its own `output`, it is named as a file of that name under `sources` would be.
Source source_of(const GeneratorConfig& generator, const Config& config) {
    const bool draws_several = generator.uses("{out_dir}");
    const std::string name = generator.name + (draws_several ? "/*" : "");
    const std::string stem = SourceFolder{.path = config.sources}.from_root(name);
    const SourceFolder folder = *SourceFolders(config).around(stem);
    const Naming naming =
        generator.output.empty() ? folder.naming : naming_for(config, generator.output);
    const bool has_all_languages = generator.language.empty();
    return {.id = id_of(generator),
            .record = id_of(generator),
            .name = naming.prefix + (generator.output.empty() ? folder.below(stem) : name),
            .languages = has_all_languages ? config.languages : std::vector{generator.language},
            .naming = naming,
            .stem = stem,
            .has_all_languages = has_all_languages,
            .draws_each_language = has_all_languages && (draws_several || generator.uses("{lang}")),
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

std::vector<std::string> figures_drawn(const Project& project, const Source& source) {
    return transformed(read_record(project.files, source.record).value_or(Record()).figures,
                       [](const auto& figure) { return figure.first; });
}

Settings settings_of(const Config& config, const Source& source) {
    // A translation depends on what was written, and not on how: see Record::figures.
    if (source.original)
        return {{"runs_in", source.original->languages.front()}};
    const GeneratorConfig& generator = stanza_of(config, source);
    return {{"command", shell_words(generator.command)}, {"inputs", shell_words(generator.inputs)}};
}

} // namespace

SourceKind kind() {
    return {.takes_catalogs = true,
            .runs_a_program = true,
            .declared_in = sources_in,
            .takes_by_glob = takes,
            .figures_drawn = figures_drawn,
            .settings = settings_of};
}

} // namespace figrender::generator
