#pragma once

// YAML and JSON, read into one plain tree that remembers where each value was written.

#include "producers/spec/reading/request.hpp"

#include <span>

namespace figrender::spec {

struct Node {
    enum class Kind { null, scalar, list, map };

    Kind kind = Kind::null;
    Position position;
    std::string text;         ///< As written, so `010` and `no` stay what they are.
    std::vector<Node> keys;   ///< Of a map: distinct scalars.
    std::vector<Node> items;  ///< Of a list, or the value of each key.
    bool has_escapes = false; ///< It was written where `\n` is a line break.

    /// A map's value for `key`, if it has one.
    const Node* find(std::string_view key) const;

    /// The items of a list, or else the node itself.
    std::span<const Node> one_or_more() const {
        return kind == Kind::list ? std::span(items) : std::span(this, 1);
    }
};

/// Throws an InputError that has its path.
Node read_document(const Request& request);

Node read_yaml(std::string_view text);
Node read_json(std::string_view text);

/// Builds the tree from a parser's events, and stops the parser at the first limit passed.
class DocumentBuilder {
public:
    /// A finished value: a scalar, a null, or the copy that an alias stands for.
    void add(Node node);

    void open(Node::Kind kind, Position position);

    /// Returns the finished list or map, which is valid until the next call.
    const Node& close();

    bool expects_key() const;
    Node finish() { return std::move(root_); }

private:
    void count(const Node& node, std::size_t depth, Position blame);
    const Node& attach(Node node);

    Node root_;
    std::vector<Node> open_;
    std::size_t values_ = 0;
    std::size_t bytes_ = 0;
};

/// Walks forward through UTF-8 text, keeping count of lines and columns.
class Cursor {
public:
    explicit Cursor(std::string_view text) : text_(text) {}

    Position advance_to_byte(std::size_t offset);
    Position advance_to_character(std::size_t index);
    std::string_view rest() const { return text_.substr(offset_); }

private:
    void step();

    std::string_view text_;
    std::size_t offset_ = 0;
    std::size_t index_ = 0;
    Position position_{1, 1};
};

} // namespace figrender::spec
