#include "base/containers.hpp"
#include "catalog/shared.hpp"
#include "lint/rules.hpp"

namespace figrender::lint {

Diagnostics check_stray_wording(const Subject& subject) {
    std::map<std::string, const catalog::Catalog*> catalogs;
    for (const Translation& translation : subject.translations)
        if (const auto& [path, catalog] = translation.lookup.shared; catalog)
            catalogs.emplace(path, catalog);
    std::set<std::string> figures = subject.unbuilt_names;
    for (const SourceFile& file : subject.files)
        figures.insert(file.source.name);
    Diagnostics findings;
    for (const auto& [path, catalog] : catalogs)
        append(findings, catalog::stray_wordings(*catalog, figures));
    return findings;
}

} // namespace figrender::lint
