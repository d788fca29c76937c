#include "pipeline/generated_texts.hpp"

#include "producers/reader.hpp"

#include <fmt/format.h>

namespace figrender {

Source GeneratedTexts::with_text(const Source& source) {
    if (!source.kind->runs_a_program)
        return source;
    for (const Source& figure : figures_of(source))
        if (figure.name == source.name)
            return figure;
    throw InputError(location_of(source),
                     fmt::format("{} writes no {}.svg", source.id, source.figure),
                     "if that figure was renamed or removed, do the same with its catalogs");
}

Result<Families> GeneratedTexts::one_for_each_figure(const Families& selected, const Families& all,
                                                     const std::string& language) {
    Result<Families> result;
    for (const auto& [name, family] : selected) {
        try {
            if (!family.files.front().draws_several || !takes_catalog(family, language))
                result.value.emplace(name, family);
            else
                for (const Source& figure : figures_of(family.files.front()))
                    result.value.emplace(figure.name, all.contains(figure.name)
                                                          ? all.at(figure.name)
                                                          : Family{{figure}});
        } catch (const InputError& error) {
            add_new(result.diagnostics, error.diagnostics());
        }
    }
    return result;
}

const std::vector<Source>& GeneratedTexts::figures_of(const Source& source) {
    const auto [run, is_new] = runs_.try_emplace(source.id);
    try {
        if (is_new)
            run->second.value = reader_of(source).run(project_, source);
    } catch (const InputError& error) {
        run->second.diagnostics = error.diagnostics();
    }
    if (!run->second.ok())
        throw InputError(run->second.diagnostics.front());
    return run->second.value;
}

} // namespace figrender
