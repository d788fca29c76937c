// The adapter for libyaml. It also stops at the places where YAML would silently lose text.

#include "base/handle.hpp"
#include "base/strings.hpp"
#include "producers/spec/reading/document.hpp"

#include <fmt/format.h>
#include <yaml.h>

#include <map>
#include <new>

namespace figrender::spec {
namespace {

std::string string_from(const yaml_char_t* text) {
    return text ? reinterpret_cast<const char*>(text) : "";
}

std::string hint_for_yaml_line(std::string_view line) {
    if (contains(line.substr(0, line.find_first_not_of(" \t")), "\t"))
        return "indent with spaces, not tabs";
    if (line.starts_with("```"))
        return "remove the Markdown fence";
    if (contains(line, "<latex>"))
        return "put a text that has a formula in single quotes, and write a ' inside it twice";
    if (contains(line, "：") || contains(line, "，"))
        return "YAML's own colons and commas are ASCII, and a space follows the colon";
    return "check the indentation and brackets, and put text that has any of : , # [ ] { } * & @ ` "
           "in quotes";
}

class YamlReader {
public:
    explicit YamlReader(std::string_view text) : text_(text), cursor_(text) {
        if (!yaml_parser_initialize(&parser_))
            throw std::bad_alloc();
        yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
        yaml_parser_set_input_string(
            &parser_, reinterpret_cast<const yaml_char_t*>(text.empty() ? "" : text.data()),
            text.size());
    }

    Node read() {
        for (;;) {
            yaml_event_t event{};
            const Handle<yaml_event_t, yaml_event_delete> event_owner(&event);
            if (!yaml_parser_parse(&parser_, &event))
                reject_syntax();
            if (event.type == YAML_STREAM_END_EVENT)
                return builder_.finish();
            handle(event, cursor_.advance_to_character(event.start_mark.index));
        }
    }

private:
    void handle(const yaml_event_t& event, Position position) {
        switch (event.type) {
        case YAML_DOCUMENT_START_EVENT:
            ++documents_;
            return;
        case YAML_SCALAR_EVENT:
            return scalar(event, position);
        case YAML_ALIAS_EVENT:
            return alias(string_from(event.data.alias.anchor), position);
        case YAML_SEQUENCE_START_EVENT:
            return open(Node::Kind::list, event.data.sequence_start, position);
        case YAML_MAPPING_START_EVENT:
            return open(Node::Kind::map, event.data.mapping_start, position);
        case YAML_SEQUENCE_END_EVENT:
        case YAML_MAPPING_END_EVENT:
            remember(open_anchors_.back(), builder_.close());
            return open_anchors_.pop_back();
        default:
            return;
        }
    }

    template <typename Start>
    void open(Node::Kind kind, const Start& start, Position position) {
        check_value(string_from(start.tag), position);
        builder_.open(kind, position);
        open_anchors_.push_back(string_from(start.anchor));
    }

    void scalar(const yaml_event_t& event, Position position) {
        const auto& scalar = event.data.scalar;
        Node node{Node::Kind::scalar, position,
                  std::string(reinterpret_cast<const char*>(scalar.value), scalar.length)};
        node.has_escapes = scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE;
        const bool is_plain = scalar.style == YAML_PLAIN_SCALAR_STYLE && !scalar.tag;
        if (is_plain && is_one_of(node.text, {"", "~", "null", "Null", "NULL"}))
            node.kind = Node::Kind::null;
        if (documents_ > 1 && node.kind == Node::Kind::null)
            return; // A closing `---`.
        check_value(string_from(scalar.tag), position);
        if (scalar.anchor && node.text.empty())
            reject(position, "this anchor names nothing", "put text that starts with & in quotes");
        if (is_plain)
            reject_false_space(node.text);
        reject_lost_text(event, is_plain && !node.text.empty());
        remember(string_from(scalar.anchor), node);
        builder_.add(std::move(node));
    }

    void alias(const std::string& name, Position position) {
        const auto found = anchors_.find(name);
        if (found == anchors_.end())
            reject(position, fmt::format("the alias *{} names nothing that ends before it", name),
                   "define &" + name + " first, or put text that starts with * in quotes");
        check_value("", position);
        Node copy = found->second;
        copy.position = position;
        builder_.add(std::move(copy));
    }

    void remember(const std::string& anchor, const Node& node) {
        if (!anchor.empty())
            anchors_[anchor] = node;
    }

    void check_value(const std::string& tag, Position position) const {
        if (documents_ > 1)
            reject(position, "a second YAML document starts here", "keep one figure in each file");
        if (!tag.empty() && tag != YAML_STR_TAG)
            reject(position, "YAML tags are not supported",
                   "put text that starts with ! in quotes");
    }

    /// Text pasted from a web page can have one after a key, where YAML takes it for a letter.
    void reject_false_space(std::string_view plain) const {
        const std::size_t colon = cursor_.rest().substr(0, plain.size()).find(":\u00A0");
        if (colon == std::string_view::npos)
            return;
        Cursor space = cursor_;
        reject(space.advance_to_byte(text_.size() - cursor_.rest().size() + colon + 1),
               "a no-break space follows this colon",
               "write an ordinary space, or put the text in quotes");
    }

    /// In `fill: #EFE9FA` and `title: rack #12`, YAML sees a comment.
    void reject_lost_text(const yaml_event_t& event, bool is_plain) {
        Cursor after = cursor_;
        after.advance_to_character(event.end_mark.index);
        const std::string_view rest = after.rest();
        const bool is_key = builder_.expects_key();
        if (is_key ? !rest.starts_with(':') : !is_plain)
            return;
        const std::size_t hash = rest.find_first_not_of(" \t", is_key ? 1 : 0);
        if (hash == std::string_view::npos || rest[hash] != '#')
            return;
        const std::string_view word = rest.substr(hash, rest.find_first_of(" ,}]\n", hash) - hash);
        const bool is_colour = is_key && (word.size() == 4 || word.size() == 7) &&
                               trim(word, "#0123456789abcdefABCDEF").empty();
        if (is_colour || (word.size() > 1 && is_ascii_digit(word[1])))
            reject(after.advance_to_character(event.end_mark.index + hash),
                   fmt::format("YAML reads {} as a comment", word),
                   is_colour ? fmt::format("write \"{}\", in quotes", word)
                             : "put the text in quotes; for a comment, add a space after the #");
    }

    [[noreturn]] void reject_syntax() const {
        const Position position =
            parser_.error == YAML_READER_ERROR
                ? Cursor(text_).advance_to_byte(parser_.problem_offset)
                : Cursor(text_).advance_to_character(parser_.problem_mark.index);
        std::string message =
            fmt::format("invalid YAML: {}", parser_.problem ? parser_.problem : "");
        if (parser_.context)
            message += fmt::format(" {} that starts on line {}", parser_.context,
                                   parser_.context_mark.line + 1);
        reject(position, message, hint_for_yaml_line(line_of(text_, position.line)));
    }

    std::string_view text_;
    Cursor cursor_;
    yaml_parser_t parser_{};
    Handle<yaml_parser_t, yaml_parser_delete> parser_owner_{&parser_};
    DocumentBuilder builder_;
    std::map<std::string, Node> anchors_;
    std::vector<std::string> open_anchors_;
    int documents_ = 0;
};

} // namespace

Node read_yaml(std::string_view text) {
    return YamlReader(text).read();
}

} // namespace figrender::spec
