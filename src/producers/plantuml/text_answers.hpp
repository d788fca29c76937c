#pragma once

#include "producers/plantuml/protocol.hpp"
#include "text/shaper.hpp"

namespace figrender::plantuml {

/// Answers the worker's `metrics`, `measure`, `centre`, `breaks` and `outline`; nothing for any
/// other message.
std::optional<Message> answer_about_text(const Message& question, const FontSet& fonts,
                                         const std::string& language);

} // namespace figrender::plantuml
