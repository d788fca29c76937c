#include "producers/plantuml/protocol.hpp"

#include "base/limits.hpp"

#include <fmt/format.h>

#include <cstdint>

namespace figrender::plantuml {
namespace {

constexpr std::size_t most_fields = 64; // From the worker, which measures 50 texts at most at once.

void append_count(std::string& bytes, std::size_t count) {
    for (const int shift : {24, 16, 8, 0})
        bytes += static_cast<char>(count >> shift & 0xFF);
}

std::optional<std::size_t> take_count(std::string_view& bytes) {
    if (bytes.size() < 4)
        return std::nullopt;
    std::size_t count = 0;
    for (const char byte : bytes.substr(0, 4))
        count = count << 8 | static_cast<std::uint8_t>(byte);
    bytes.remove_prefix(4);
    return count;
}

} // namespace

std::string as_list(const std::vector<std::string>& items) {
    std::string list;
    for (const std::string& item : items)
        list += item + '\0';
    return list;
}

std::string encode(const Message& message) {
    std::string bytes;
    append_count(bytes, message.size());
    for (const std::string& each : message) {
        append_count(bytes, each.size());
        bytes += each;
    }
    return bytes;
}

std::optional<Message> take_message(std::string& buffer) {
    std::string_view rest = buffer;
    const auto count = take_count(rest);
    if (!count)
        return std::nullopt;
    if (*count == 0 || *count > most_fields)
        throw WorkerFailure("it wrote something that is not a message");

    std::vector<std::string_view> fields;
    while (fields.size() < *count) {
        const auto length = take_count(rest);
        if (length && *length > max_output_bytes)
            throw WorkerFailure(fmt::format("its picture is larger than the limit of {} MiB",
                                            max_output_bytes >> 20));
        if (!length || *length > rest.size())
            return std::nullopt;
        fields.push_back(rest.substr(0, *length));
        rest.remove_prefix(*length);
    }
    Message message(fields.begin(), fields.end());
    buffer.erase(0, buffer.size() - rest.size());
    return message;
}

const std::string& field(const Message& message, std::size_t index) {
    if (index >= message.size())
        throw WorkerFailure("it sent a message that is too short");
    return message[index];
}

} // namespace figrender::plantuml
