#pragma once

// Unicode's encoding forms. Nothing here needs ICU's data, so `figrender-check` can use it.

#include <optional>
#include <string>
#include <string_view>

namespace figrender {

/// Decodes the code point at `offset` and advances past it. Bad bytes give U+FFFD.
char32_t next_code_point(std::string_view utf8, std::size_t& offset);

std::u32string to_code_points(std::string_view utf8);
std::string to_utf8(char32_t code_point);
std::string to_utf8(std::u32string_view code_points);
std::u16string to_utf16(std::string_view utf8);

/// The same for two texts that differ only in letter case.
std::string fold_case(std::string_view utf8);

/// "U+4E2D"
std::string code_point_name(char32_t code_point);

/// The offset of the first byte that is not well-formed UTF-8.
std::optional<std::size_t> find_invalid_utf8(std::string_view bytes);

/// `bytes` with U+FFFD for whatever is not UTF-8.
std::string repair_utf8(std::string_view bytes);

/// Whether `bytes` have a byte-order mark or are UTF-16, so that no other encoding is in question.
bool declares_unicode(std::string_view bytes);

/// A file saved as UTF-8 or UTF-16, as UTF-8 with no byte-order mark and LF line ends.
/// Throws InputError, carrying `hint`, at the first bytes that are neither.
std::string decode_unicode(std::string_view bytes, const std::string& path,
                           const std::string& hint = "save the file as UTF-8");

} // namespace figrender
