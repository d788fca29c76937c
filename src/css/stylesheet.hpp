#pragma once

#include "css/declarations.hpp"
#include "css/selector.hpp"
#include "svg/findings.hpp"

#include <memory>

namespace figrender::css {

using svg::Findings;

struct Rule {
    Selector selector;
    std::shared_ptr<const std::vector<Declaration>> declarations;
    std::string as_written; ///< Only for an interactive one, which is passed on.

    /// Why it cannot be followed. That is an error only if it applies to something.
    std::optional<Diagnostic> problem;
};

struct FontFaceRule {
    std::vector<Declaration> descriptors;
    int line = 0;
};

/// The rules that hold for a still picture on a light screen.
struct Stylesheet {
    std::vector<Rule> rules;
    std::vector<FontFaceRule> font_faces;

    /// Adds those of a `<style>` element.
    void read(const Node& style, Findings& findings);
};

} // namespace figrender::css
