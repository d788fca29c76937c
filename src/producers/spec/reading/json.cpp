// The adapter for nlohmann-json.

#include "producers/spec/reading/document.hpp"

#include <nlohmann/json.hpp>

#include <sstream>

namespace figrender::spec {
namespace {

class JsonReader final : public nlohmann::json::json_sax_t {
public:
    explicit JsonReader(std::string_view text)
        : text_(text), stream_(std::string(text)), cursor_(text) {}

    Node read() {
        // The library takes a NUL for the end of the input.
        if (const std::size_t nul = text_.find('\0'); nul != std::string_view::npos)
            reject(cursor_.advance_to_byte(nul), "invalid JSON: a NUL byte", "remove it");
        nlohmann::json::sax_parse(stream_, this);
        return builder_.finish();
    }

    bool null() override { return add(Node::Kind::null, "null"); }
    bool boolean(bool value) override { return scalar(value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return scalar(std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return scalar(std::to_string(value)); }
    bool number_float(number_float_t, const string_t& written) override { return scalar(written); }
    bool string(string_t& value) override { return scalar(value); }
    bool key(string_t& name) override { return scalar(name); }
    bool binary(binary_t&) override { return false; }
    bool start_object(std::size_t) override { return open(Node::Kind::map); }
    bool start_array(std::size_t) override { return open(Node::Kind::list); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool parse_error(std::size_t bytes_read, const std::string&,
                     const nlohmann::json::exception& error) override {
        // The library's message starts with its own code and position, and may quote bad bytes.
        std::string_view problem = error.what();
        const std::size_t dash = problem.find(" - ");
        problem.remove_prefix(dash == std::string_view::npos ? problem.find(' ') + 1 : dash + 3);
        reject(Cursor(text_).advance_to_byte(bytes_read - 1),
               "invalid JSON: " + std::string(problem.substr(0, problem.find("; last read"))),
               "JSON has double quotes, no comments and no comma before a closing bracket");
    }

private:
    /// Events carry no position, but each token starts after the separators that follow the last.
    Position take_position() {
        const Position start = cursor_.advance_to_byte(text_.find_first_not_of(" \t\r\n,:", read_));
        read_ =
            static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
        return start;
    }

    bool add(Node::Kind kind, std::string text) {
        builder_.add({.kind = kind,
                      .position = take_position(),
                      .text = std::move(text),
                      .has_escapes = true});
        return true;
    }

    bool scalar(std::string text) { return add(Node::Kind::scalar, std::move(text)); }

    bool open(Node::Kind kind) {
        builder_.open(kind, take_position());
        return true;
    }

    bool close() {
        take_position();
        builder_.close();
        return true;
    }

    std::string_view text_;
    std::istringstream stream_;
    Cursor cursor_;
    std::size_t read_ = 0;
    DocumentBuilder builder_;
};

} // namespace

Node read_json(std::string_view text) {
    return JsonReader(text).read();
}

} // namespace figrender::spec
