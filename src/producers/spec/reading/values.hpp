#pragma once

// Reads a document's nodes as the values that a spec is made of. `what` names the value in
// messages.

#include "producers/spec/reading/document.hpp"
#include "producers/spec/reading/spec.hpp"

#include <map>
#include <span>

namespace figrender::spec {

/// The keys of each kind of mapping: figure, style, layer, box, grid and so on.
/// figure.schema.json must agree.
const std::map<std::string, std::vector<std::string>>& known_keys();

/// A mapping of one of those kinds, with no other key.
class Fields {
public:
    Fields(const Node& node, const std::string& kind);

    /// Nothing if the key is absent or null.
    const Node* find(std::string_view key) const;
    const Node& require(std::string_view key, std::string_view hint) const;

    /// Each of these gives nothing if `find` does.
    std::span<const Node> list(std::string_view key, std::string_view example) const;
    Text text(std::string_view key, const Request& request) const;
    StyleIndex style(const Spec& spec) const;
    std::optional<bool> flag(std::string_view key) const;
    std::optional<Colour> colour(std::string_view key) const;

    Position position() const { return node_.position; }

private:
    const Node& node_;
    std::string kind_;
};

void require_kind(const Node& node, Node::Kind kind, std::string_view what, std::string_view hint);
std::span<const Node> as_list(const Node& node, std::string_view what, std::string_view example);

/// A scalar with its white space collapsed.
std::string as_string(const Node& node, std::string_view what);

Side as_side(const Node& node);

/// The index of the choice that `node` names.
std::size_t as_choice(const Node& node, std::string_view what,
                      const std::vector<std::string>& choices);

/// A string, or a mapping by language. The first language that it has stands in for any that it
/// lacks.
Text as_text(const Node& node, const Request& request);

void enforce_limit(std::size_t count, std::size_t limit, std::string_view things, Position at);

} // namespace figrender::spec
