#pragma once

// Between the styled text of a drawing and the message that a translator sees.

#include "svg/tree.hpp"

#include <vector>

namespace figrender::drawn {

using svg::Node;

/// An element around some text.
struct Wrapper {
    std::string start_tag; ///< As a message has them.
    std::string end_tag;
    Node element;               ///< With no children.
    svg::Attributes appearance; ///< What a reader can tell of the text inside it.
    bool is_idle = false;       ///< That is the same outside it, so a message leaves it out.
    bool is_made_up = false;    ///< The source has no such tag, but a `<text>` of its own.
};

using Wrappers = std::vector<Wrapper>;

/// `element`, which was parsed from `source`, with its tags as they are written there.
Wrapper wrapper_for(const Node& element, std::string_view source);

/// A start tag for an element that no source has.
std::string start_tag_of(std::string_view name, const svg::Attributes& attributes);

struct Span {
    std::string text;
    Wrappers wrappers;        ///< The outermost first.
    bool starts_part = false; ///< The drawing places it apart from the span before.
};

using Spans = std::vector<Span>;

/// The one with the most text. There must be one.
const Span& longest_of(const Spans& spans);

/// Removes the wrappers that make all the spans look alike, and returns those of the longest.
Wrappers take_shared_wrappers(Spans& spans);

/// `nodes` inside `wrappers`, of which there must be one.
Node wrapped_in(const Wrappers& wrappers, std::vector<Node> nodes);

/// The tags that one message may hold. All else in it is text.
class Markup {
public:
    static Markup of_html();

    void allow(const Wrapper& wrapper);

    /// The message for a line or a paragraph. Its tags are allowed from then on.
    std::string write(const Spans& spans);

    /// The reverse, for a translation. Throws InputError if a tag has no partner.
    std::vector<Node> read(std::string_view translation) const;

private:
    std::string escaped(std::string_view text) const;
    Node with_own_elements(Node node, std::string_view markup) const;

    std::map<std::string, Wrapper, std::less<>> allowed_; ///< By their start tags.
};

/// Line ends in character data only indent the markup.
std::string with_line_ends_as_spaces(std::string_view text);

/// What tells a font's family from others at a glance: "monospace", or nothing.
std::string family_kind(std::string_view families);

/// The same for every way to write one colour.
std::string colour_key(std::string_view colour);

} // namespace figrender::drawn
