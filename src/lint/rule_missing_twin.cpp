#include "lint/rules.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::lint {

Diagnostics check_missing_twin(const Subject& subject) {
    const auto& languages = subject.project.config.languages;
    Diagnostics findings;
    for (const Twins& twins : find_twins(subject)) {
        const SourceFile& present =
            **std::ranges::find_if(twins, [](const SourceFile* file) { return file != nullptr; });
        const Source& source = present.source;
        const bool draws_nothing = source.may_be_fragment() && !present.structure.draws;
        if (present.is_fragment || draws_nothing ||
            (source.is_kept && !has_words_to_translate(present)))
            continue;
        const fs::path path(source.root().path);
        const std::string name = fs::path(present.source.name).filename();
        const std::string extension = path.extension();
        const bool is_alone = std::ranges::count(twins, nullptr) + 1 == std::ssize(twins);
        for (std::size_t i = 0; i < twins.size(); ++i) {
            if (twins[i])
                continue;
            const std::string translate =
                fmt::format("run `figrender translate --to {}`", languages[i]);
            std::string hint = "add " + (path.parent_path() / name).string() +
                               fmt::format(".{}{}", languages[i], extension);
            if (source.kind->takes_catalogs)
                hint += ", or " + translate;
            if (is_alone && source.has_language_suffix)
                hint += fmt::format(", or rename this file {}{} if it serves every language", name,
                                    extension);
            findings.push_back(
                {.location = location_of(source),
                 .message = fmt::format("{} has no {} twin",
                                        path.empty() ? "the figure " + source.name : "this figure",
                                        languages[i]),
                 .hint = path.empty() || source.is_kept ? translate : hint});
        }
    }
    return findings;
}

} // namespace figrender::lint
