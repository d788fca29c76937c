#include "producers/spec/reading/document.hpp"

#include "base/unicode.hpp"
#include "producers/reader.hpp"
#include "producers/spec/reading/limits.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace figrender::spec {
namespace {

void reject_repeated_keys(const Node& map) {
    std::map<std::string_view, int> lines;
    for (const Node& key : map.keys)
        if (const auto [first, is_new] = lines.emplace(key.text, key.position.line); !is_new)
            reject(key.position, fmt::format("'{}' is given twice", key.text),
                   fmt::format("the first is on line {}; remove or rename one", first->second));
}

/// YAML's `<<: *base`, or `<<: [*first, *second]`: keys that the map lacks come from those.
void merge_inherited_keys(Node& map) {
    const Node* const found = map.find("<<");
    if (!found)
        return;
    const auto at = found - map.items.data();
    const Node inherited = std::move(map.items[at]);
    map.keys.erase(map.keys.begin() + at);
    map.items.erase(map.items.begin() + at);

    std::set<std::string> known;
    for (const Node& key : map.keys)
        known.insert(key.text);
    for (const Node& base : inherited.one_or_more()) {
        if (base.kind != Node::Kind::map)
            reject(base.position, "`<<` needs a mapping to merge", "write <<: *name");
        for (std::size_t i = 0; i < base.keys.size(); ++i) {
            if (known.insert(base.keys[i].text).second) {
                map.keys.push_back(base.keys[i]);
                map.items.push_back(base.items[i]);
            }
        }
    }
}

} // namespace

const Node* Node::find(std::string_view key) const {
    for (std::size_t i = 0; i < keys.size(); ++i)
        if (keys[i].text == key)
            return &items[i];
    return nullptr;
}

void DocumentBuilder::add(Node node) {
    count(node, open_.size(), node.position);
    attach(std::move(node));
}

void DocumentBuilder::open(Node::Kind kind, Position position) {
    Node node{kind, position};
    count(node, open_.size(), position);
    open_.push_back(std::move(node));
}

const Node& DocumentBuilder::close() {
    Node node = std::move(open_.back());
    open_.pop_back();
    reject_repeated_keys(node);
    merge_inherited_keys(node);
    return attach(std::move(node));
}

bool DocumentBuilder::expects_key() const {
    return !open_.empty() && open_.back().kind == Node::Kind::map &&
           open_.back().keys.size() == open_.back().items.size();
}

void DocumentBuilder::count(const Node& node, std::size_t depth, Position blame) {
    constexpr const char* hint = "each alias counts as a copy of what it names; split the figure";
    if (depth > limits::nesting)
        reject(blame, fmt::format("values are nested more than {} deep", limits::nesting),
               "look for a bracket that is not closed");
    if (++values_ > limits::values)
        reject(blame, fmt::format("the spec has more than {} values", limits::values), hint);
    bytes_ += node.text.size();
    if (bytes_ > limits::bytes)
        reject(blame, fmt::format("the spec has more than {} MiB of text", limits::bytes >> 20),
               hint);
    for (const auto* children : {&node.keys, &node.items})
        for (const Node& child : *children)
            count(child, depth + 1, blame);
}

const Node& DocumentBuilder::attach(Node node) {
    if (open_.empty())
        return root_ = std::move(node);
    if (!expects_key())
        return open_.back().items.emplace_back(std::move(node));
    if (node.kind == Node::Kind::list || node.kind == Node::Kind::map)
        reject(node.position, "a key must be a plain name",
               "put text that has brackets or braces in quotes");
    return open_.back().keys.emplace_back(std::move(node));
}

Position Cursor::advance_to_byte(std::size_t offset) {
    while (offset_ < offset && offset_ < text_.size())
        step();
    return position_;
}

Position Cursor::advance_to_character(std::size_t index) {
    while (index_ < index && offset_ < text_.size())
        step();
    return position_;
}

void Cursor::step() {
    ++index_;
    if (next_code_point(text_, offset_) == U'\n')
        position_ = {position_.line + 1, 1};
    else
        ++position_.column;
}

Node read_document(const Request& request) try {
    if (request.text.size() > limits::bytes)
        reject({}, fmt::format("the spec is larger than {} MiB", limits::bytes >> 20),
               "split it into several figures");
    if (const auto offset = find_invalid_utf8(request.text))
        reject(Cursor(request.text).advance_to_byte(*offset), "the spec is not UTF-8",
               "save it as UTF-8");
    return request.syntax == Syntax::json ? read_json(request.text) : read_yaml(request.text);
} catch (const InputError& error) {
    throw InputError(in_file(error.diagnostic(), request.path, request.text));
}

} // namespace figrender::spec
