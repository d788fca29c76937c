#pragma once

#include "base/diagnostic.hpp"

namespace figrender::graphviz {

/// Finds places in a source from what dot was given, which may be only a part of it.
struct SourceLines {
    std::string path;
    std::string_view graphs;
    std::string_view source;

    Diagnostic at_line(Diagnostic diagnostic, int line_of_graphs) const;

    /// At the first line that has `text`, if any has.
    Diagnostic at_text(Diagnostic diagnostic, std::string_view text) const;
};

/// What dot printed, as errors and warnings with places.
Diagnostics read_messages(std::string_view printed, int status, const SourceLines& lines);

} // namespace figrender::graphviz
