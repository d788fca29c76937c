#pragma once

#include "base/pattern.hpp"
#include "lint/document.hpp"
#include "producers/prose.hpp"

namespace figrender::lint {

/// Prose whose language is known, and its file.
struct Label : Prose {
    const Document* document = nullptr;

    /// A finding at `part`, a view of `text`.
    Diagnostic finding(std::string_view part, std::string message, std::string hint) const {
        return document->finding(offsets.at(start_in(text, part)), std::move(message),
                                 std::move(hint));
    }
};

} // namespace figrender::lint
