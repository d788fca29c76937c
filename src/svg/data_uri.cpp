#include "svg/data_uri.hpp"

#include "base/base64.hpp"

#include <algorithm>
#include <charconv>

namespace figrender::svg {

std::optional<std::string> data_uri_bytes(std::string_view uri) {
    const std::string_view header = uri.substr(0, uri.find(','));
    const std::string_view text = uri.substr(std::min(uri.size(), header.size() + 1));
    std::string bytes;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char* const digits = text.data() + i + 1;
        unsigned char byte = 0;
        const bool escaped = text[i] == '%' && i + 2 < text.size() &&
                             std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        bytes += escaped ? static_cast<char>(byte) : text[i];
        i += escaped ? 2 : 0;
    }
    return header.ends_with(";base64") ? from_base64(bytes) : bytes;
}

} // namespace figrender::svg
