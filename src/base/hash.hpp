#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace figrender {

/// SHA-256 in lower-case hexadecimal.
std::string sha256(std::string_view bytes);

/// Likewise. Only for the names that git gives to files.
std::string sha1(std::string_view bytes);

/// The first eight bytes of the SHA-256.
std::uint64_t hash_number(std::string_view bytes);

/// Text with CRLF turned into LF, so that a checkout's line ends do not matter. Binary data,
/// which git also recognises by a NUL byte, is left alone.
std::string normalise_line_ends(std::string_view bytes);

/// SHA-256 after `normalise_line_ends`.
std::string content_hash(std::string_view bytes);

/// `length` letters and digits (at most 32) derived from `bytes`.
std::string short_id(std::string_view bytes, std::size_t length);

} // namespace figrender
