#pragma once

// A drawing's text element by element, and as it is written. Catalogs were once made of these
// pieces, so how they are read must not change.

#include "catalog/label.hpp"
#include "svg/tree.hpp"

namespace figrender::drawn {

/// The elements that hold words, but not those that only stand in for an HTML label.
std::vector<const svg::Node*> holders_in(const svg::Node& root);

/// Text of a label that the drawing places apart from the rest.
struct Part {
    std::string joint;     ///< What the message has before it, unless it is the first.
    std::string start_tag; ///< Of a `<tspan>` that the message has around it, if any.
};

class Pieces {
public:
    /// `root` is as it was parsed from `source`.
    Pieces(const svg::Node& root, std::string_view source);

    /// Gives a label, whose text lies between two offsets, its place, its `msgctxt` and its pieces.
    /// Its context so far is the word for its kind.
    void complete(catalog::Label& label, std::size_t start, std::size_t end,
                  std::vector<Part> parts);

private:
    catalog::Labels pieces_;
    std::map<std::pair<std::string, std::string>, int> uses_; ///< By text and kind.
};

} // namespace figrender::drawn
