#include "base/hash.hpp"

#include "base/strings.hpp"

#include <openssl/sha.h>

#include <array>
#include <span>

namespace figrender {
namespace {

std::array<unsigned char, SHA256_DIGEST_LENGTH> digest(std::string_view bytes) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> result{};
    SHA256_CTX context;
    SHA256_Init(&context);
    SHA256_Update(&context, bytes.data(), bytes.size());
    SHA256_Final(result.data(), &context);
    return result;
}

std::string in_hexadecimal(std::span<const unsigned char> hash) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string hex;
    for (const unsigned char byte : hash)
        hex += {digits[byte >> 4], digits[byte & 15]};
    return hex;
}

bool is_text_with_crlf(std::string_view bytes) {
    return bytes.find('\0') == std::string_view::npos && contains(bytes, "\r\n");
}

} // namespace

std::string sha256(std::string_view bytes) {
    return in_hexadecimal(digest(bytes));
}

std::string sha1(std::string_view bytes) {
    std::array<unsigned char, SHA_DIGEST_LENGTH> result{};
    SHA_CTX context;
    SHA1_Init(&context);
    SHA1_Update(&context, bytes.data(), bytes.size());
    SHA1_Final(result.data(), &context);
    return in_hexadecimal(result);
}

std::uint64_t hash_number(std::string_view bytes) {
    const auto hash = digest(bytes);
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < sizeof number; ++i)
        number = number << 8 | hash.at(i);
    return number;
}

std::string normalise_line_ends(std::string_view bytes) {
    return is_text_with_crlf(bytes) ? replace_all(bytes, "\r\n", "\n") : std::string(bytes);
}

std::string content_hash(std::string_view bytes) {
    return is_text_with_crlf(bytes) ? sha256(normalise_line_ends(bytes)) : sha256(bytes);
}

std::string short_id(std::string_view bytes, std::size_t length) {
    constexpr std::string_view alphabet =
        "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const auto hash = digest(bytes);
    std::string id;
    for (std::size_t i = 0; i < length; ++i)
        id += alphabet[hash.at(i) % alphabet.size()];
    return id;
}

} // namespace figrender
