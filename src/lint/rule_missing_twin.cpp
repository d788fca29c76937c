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
        const bool draws_nothing =
            present.source.original && present.source.may_be_fragment() && !present.structure.draws;
        if (present.is_fragment || draws_nothing)
            continue;
        const fs::path path(present.source.file());
        const std::string name = fs::path(present.source.name).filename();
        const std::string extension = path.extension();
        const bool is_alone = std::ranges::count(twins, nullptr) + 1 == std::ssize(twins);
        for (std::size_t i = 0; i < twins.size(); ++i) {
            if (twins[i])
                continue;
            std::string hint = "add " + (path.parent_path() / name).string() +
                               fmt::format(".{}{}", languages[i], extension);
            if (present.source.kind->takes_catalogs)
                hint += fmt::format(", or run `figrender translate --to {}`", languages[i]);
            if (is_alone)
                hint += fmt::format(", or rename this file {}{} if it serves every language", name,
                                    extension);
            findings.push_back({.location = location_of(present.source),
                                .message = fmt::format("this figure has no {} twin", languages[i]),
                                .hint = hint});
        }
    }
    return findings;
}

} // namespace figrender::lint
