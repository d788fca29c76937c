#pragma once

#include "pipeline/engine.hpp"

namespace figrender {

/// Runs the producer for a source's kind and typesets what it draws. `plantuml` is needed only for
/// a PlantUML source. Throws InputError or SetupError.
Rendered produce(const Source& source, InputReader& reader, const FontSet& fonts,
                 plantuml::Renderer* plantuml);

} // namespace figrender
