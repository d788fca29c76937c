#include "base/unicode.hpp"

#include "base/diagnostic.hpp"
#include "base/strings.hpp"

#include <fmt/format.h>
#include <unicode/uchar.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>

namespace figrender {
namespace {

constexpr char32_t replacement_character = 0xFFFD;
constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

enum class ByteOrder { little, big };

/// Negative for bad bytes.
UChar32 read_utf8(std::string_view text, std::size_t& offset) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    UChar32 code_point = 0;
    U8_NEXT(bytes, offset, text.size(), code_point);
    return code_point;
}

/// By the byte-order mark, or else by the zero bytes beside the first two ASCII characters.
std::optional<ByteOrder> utf16_order(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE"))
        return ByteOrder::little;
    if (bytes.starts_with("\xFE\xFF"))
        return ByteOrder::big;
    if (bytes.size() < 4)
        return std::nullopt;
    if (bytes[0] != 0 && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0)
        return ByteOrder::little;
    if (bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0 && bytes[3] != 0)
        return ByteOrder::big;
    return std::nullopt;
}

/// Damage comes out as bad UTF-8, for the caller to locate.
std::string utf16_to_utf8(std::string_view bytes, ByteOrder order) {
    const std::size_t high = order == ByteOrder::big ? 0 : 1;
    std::u16string units;
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2)
        units += static_cast<char16_t>(static_cast<std::uint8_t>(bytes[i + high]) << 8 |
                                       static_cast<std::uint8_t>(bytes[i + 1 - high]));
    std::string text;
    for (std::size_t i = 0; i < units.size();) {
        char32_t code_point = 0;
        U16_NEXT(units, i, units.size(), code_point);
        text += to_utf8(code_point);
    }
    return bytes.size() % 2 == 0 ? text : text + '\xFF';
}

} // namespace

char32_t next_code_point(std::string_view utf8, std::size_t& offset) {
    const UChar32 code_point = read_utf8(utf8, offset);
    return code_point < 0 ? replacement_character : static_cast<char32_t>(code_point);
}

std::u32string to_code_points(std::string_view utf8) {
    std::u32string code_points;
    for (std::size_t offset = 0; offset < utf8.size();)
        code_points += next_code_point(utf8, offset);
    return code_points;
}

std::string to_utf8(char32_t code_point) {
    std::array<std::uint8_t, U8_MAX_LENGTH> bytes{};
    std::size_t length = 0;
    U8_APPEND_UNSAFE(bytes, length, code_point);
    return {bytes.data(), bytes.data() + length};
}

std::string to_utf8(std::u32string_view code_points) {
    std::string text;
    for (const char32_t code_point : code_points)
        text += to_utf8(code_point);
    return text;
}

std::u16string to_utf16(std::string_view utf8) {
    std::u16string units;
    for (const char32_t code_point : to_code_points(utf8)) {
        if (U16_LENGTH(code_point) == 1)
            units += static_cast<char16_t>(code_point);
        else
            units += {U16_LEAD(code_point), U16_TRAIL(code_point)};
    }
    return units;
}

std::string fold_case(std::string_view utf8) {
    std::u32string letters = to_code_points(utf8);
    for (char32_t& letter : letters)
        letter =
            static_cast<char32_t>(u_foldCase(static_cast<UChar32>(letter), U_FOLD_CASE_DEFAULT));
    return to_utf8(letters);
}

std::string code_point_name(char32_t code_point) {
    return fmt::format("U+{:04X}", static_cast<std::uint32_t>(code_point));
}

std::optional<std::size_t> find_invalid_utf8(std::string_view bytes) {
    for (std::size_t offset = 0; offset < bytes.size();)
        if (const std::size_t start = offset; read_utf8(bytes, offset) < 0)
            return start;
    return std::nullopt;
}

std::string repair_utf8(std::string_view bytes) {
    return find_invalid_utf8(bytes) ? to_utf8(to_code_points(bytes)) : std::string(bytes);
}

bool declares_unicode(std::string_view bytes) {
    return bytes.starts_with(utf8_mark) || utf16_order(bytes);
}

std::string decode_unicode(std::string_view bytes, const std::string& path,
                           const std::string& hint) {
    const auto order = utf16_order(bytes);
    std::string text = order ? utf16_to_utf8(bytes, *order) : std::string(bytes);
    while (text.starts_with(utf8_mark))
        text.erase(0, utf8_mark.size());
    text = replace_all(replace_all(text, "\r\r\n", "\n"), "\r\n", "\n");
    std::replace(text.begin(), text.end(), '\r', '\n');

    const std::size_t bad =
        std::min(find_invalid_utf8(text).value_or(text.size()), text.find('\0'));
    if (bad == text.size())
        return text;
    const Location location = locate(path, text, bad);
    throw InputError({.location = location,
                      .message = text[bad] == 0 ? "this is not text: it has a NUL character"
                                 : order        ? "this is not valid UTF-16"
                                                : "this is not valid UTF-8",
                      .hint = hint,
                      .source_line = repair_utf8(line_of(text, location.line))});
}

} // namespace figrender
