#include "producers/spec/layout/typesetting.hpp"

#include "base/language.hpp"
#include "producers/plantuml/formulas.hpp"
#include "producers/spec/reading/limits.hpp"
#include "producers/spec/reading/texts.hpp"

#include <fmt/format.h>

#include <cmath>

namespace figrender::spec {

const Formulas& Typesetting::formulas_of(const Spec& spec, std::size_t language) {
    const std::vector<WrittenFormula> written = formulas_in(spec, language);
    std::vector<std::string> sources;
    std::string tag; // Only the characters that TeX's fonts lack depend on it.
    for (const WrittenFormula& formula : written) {
        sources.push_back(formula.source);
        if (std::ranges::any_of(formula.source, [](unsigned char byte) { return byte >= 0x80; }))
            tag = canonical_language(spec.languages[language]);
    }
    Formulas& found = known_[{tag, sources}];
    if (found.size() == sources.size())
        return found;
    auto [formulas, mistakes] = setter_.typeset(sources, fonts_, tag);
    if (!mistakes.empty())
        reject(written.at(formulas.size()).position, mistakes.front().message,
               mistakes.front().hint);
    for (std::size_t i = 0; i < sources.size(); ++i)
        if (const Formula& each = formulas.at(i);
            std::max({std::abs(each.width), std::abs(each.ascent), std::abs(each.descent)}) >
            limits::formula_ems)
            reject(written[i].position,
                   fmt::format("this formula is more than {} em wide or high", limits::formula_ems),
                   "check its lengths, or split it");
    for (std::size_t i = 0; i < sources.size(); ++i)
        found[sources[i]] = std::make_shared<const Formula>(std::move(formulas.at(i)));
    return found;
}

} // namespace figrender::spec
