#include "base/base64.hpp"

#include "base/strings.hpp"

#include <openssl/evp.h>

namespace figrender {

std::string to_base64(std::string_view bytes) {
    std::string text((bytes.size() + 2) / 3 * 4, '\0');
    EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                    reinterpret_cast<const unsigned char*>(bytes.data()),
                    static_cast<int>(bytes.size()));
    return text;
}

std::optional<std::string> from_base64(std::string_view text) {
    std::string digits;
    for (const std::string_view word : words(text))
        digits += word;
    digits.erase(digits.find_last_not_of('=') + 1);
    const std::size_t size = digits.size() * 3 / 4;
    digits.resize((digits.size() + 3) / 4 * 4, '=');

    std::string bytes(digits.size() / 4 * 3, '\0');
    if (EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                        reinterpret_cast<const unsigned char*>(digits.data()),
                        static_cast<int>(digits.size())) < 0)
        return std::nullopt;
    bytes.resize(size);
    return bytes;
}

} // namespace figrender
