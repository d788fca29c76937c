#pragma once

#include "svg/tree.hpp"

#include <array>
#include <deque>
#include <functional>
#include <set>

namespace figrender::css {

using svg::Node;

/// An element with what selectors need to know of its place.
struct Element {
    /// Counted from 1, from the first sibling and from the last.
    struct Position {
        int forward = 1;
        int backward = 1;
    };

    Node* node = nullptr;
    const Element* parent = nullptr;
    const Element* previous = nullptr;
    Position among_all;
    Position among_its_type;
};

/// Every element of a tree, each after its parent.
std::deque<Element> list_elements(Node& root);

class Selector {
public:
    using Specificity = std::array<int, 3>;

    /// Nothing if `text` is not a selector that figrender knows.
    static std::optional<Selector> parse(std::string_view text, int depth = 0);

    /// For an interactive one, whether it could.
    bool matches(const Element& element) const;

    /// It waits for a pointer or a focus, as `:hover` does.
    bool is_interactive() const { return is_interactive_; }

    const Specificity& specificity() const { return specificity_; }

    /// One of `keys_of` each element that it matches, by which it can be looked up.
    const std::string& key() const { return key_; }
    static std::vector<std::string> keys_of(const Node& element);

private:
    using Test = std::function<bool(const Element&)>;

    /// One element's part, such as `text.label`, and the sign that joins it to the part before.
    struct Compound {
        char combinator = ' ';
        std::vector<Test> tests;
    };

    /// Where matching has been tried and has failed, since plain backtracking is exponential.
    using Tried = std::set<std::pair<std::size_t, const Element*>>;

    bool matches_up_to(std::size_t last, const Element& element, Tried& tried) const;
    std::optional<Test> take_test(std::string_view& text, int depth);
    std::optional<Test> pseudo_class(const std::string& name, std::string_view argument, int depth);
    std::optional<Test> any_of(std::string_view list, bool adds_specificity, int depth);

    std::vector<Compound> compounds_;
    Specificity specificity_{};
    std::string key_;
    bool is_interactive_ = false;
};

} // namespace figrender::css
