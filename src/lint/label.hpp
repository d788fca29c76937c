#pragma once

#include "lint/document.hpp"
#include "syntax/skeleton.hpp"

namespace figrender::lint {

/// A piece of text as readers see it, and where each of its bytes was written. U+FFFC stands for
/// whatever is drawn but is not prose: an icon, a URL, a variable.
struct Label {
    const Document* document = nullptr;
    std::string language;
    std::string text;
    std::vector<std::size_t> offsets;
    bool is_code = false;

    /// A finding at `part`, a view of `text`.
    Diagnostic finding(std::string_view part, std::string message, std::string hint) const;
};

/// What PlantUML draws for a span of Creole.
Label creole_label(const Document& document, const syntax::TextSpan& span);

/// Text that a parser has taken from `offset` or soon after, perhaps by undoing escapes.
Label parsed_label(const Document& document, std::size_t offset, std::string_view text);

} // namespace figrender::lint
