#pragma once

#include "watch/view.hpp"

namespace figrender::watch {

/// The JSON from which the page lists a translation's messages and marks their labels. It reads the
/// project's files, and runs and writes nothing.
std::string worksheet_json(const Project& project, const TranslationView& view);

} // namespace figrender::watch
