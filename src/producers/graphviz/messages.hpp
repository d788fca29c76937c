#pragma once

#include "base/diagnostic.hpp"

namespace figrender::graphviz {

/// Finds places in a source from what dot was given, which may be only a part of it.
struct SourceLines {
    std::string path;
    std::string_view graphs;
    std::string_view source;

    Diagnostic at_line(Diagnostic diagnostic, int line_of_graphs) const;

    /// `part` is a view of `graphs`.
    Diagnostic at_part(Diagnostic diagnostic, std::string_view part) const;

    /// At the first name or string that is `text`, or else that holds it.
    Diagnostic at_text(Diagnostic diagnostic, std::string_view text) const;
};

/// What dot printed, as errors and warnings with places.
Diagnostics read_messages(std::string_view printed, int status, const SourceLines& lines);

} // namespace figrender::graphviz
