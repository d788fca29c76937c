#pragma once

#include "producers/spec/painting/scene.hpp"

#include <map>

namespace figrender {
class FontSet;
}

namespace figrender::plantuml {
class FormulaSetter;
}

namespace figrender::spec {

/// By their sources.
using Formulas = std::map<std::string, std::shared_ptr<const Formula>>;

/// What the texts of one figure are set with.
class Typesetting {
public:
    Typesetting(const FontSet& fonts, plantuml::FormulaSetter& setter)
        : fonts_(fonts), setter_(setter) {}

    const FontSet& fonts() const { return fonts_; }

    /// All that are drawn in one of the spec's languages. Java starts only if there are any. Throws
    /// InputError at a mistake, and SetupError.
    const Formulas& formulas_of(const Spec& spec, std::size_t language);

private:
    const FontSet& fonts_;
    plantuml::FormulaSetter& setter_;
    std::map<std::pair<std::string, std::vector<std::string>>, Formulas> known_;
};

} // namespace figrender::spec
