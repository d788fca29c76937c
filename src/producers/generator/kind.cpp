// A `[[generator]]`: the user's own program, which writes SVG or a spec.

#include "base/strings.hpp"
#include "producers/generator/stanza.hpp"
#include "project/sources.hpp"

namespace figrender::generator {

namespace {

std::vector<Source> sources_in(const Config& config) {
    std::vector<Source> sources;
    for (const GeneratorConfig& generator : config.generators)
        sources.push_back({.id = "generator:" + generator.name,
                           .record = "generator:" + generator.name,
                           .name = generator.name,
                           .languages = config.languages,
                           .stanza_line = generator.line});
    return sources;
}

Settings settings_of(const Config& config, const Source& source) {
    const GeneratorConfig& generator = stanza_of(config, source);
    return {{"command", shell_words(generator.command)}, {"inputs", shell_words(generator.inputs)}};
}

} // namespace

SourceKind kind() {
    return {.has_all_languages = true,
            .runs_a_program = true,
            .declared_in = sources_in,
            .settings = settings_of};
}

} // namespace figrender::generator
