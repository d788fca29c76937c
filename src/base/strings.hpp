#pragma once

// String helpers that never consult the locale.

#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace figrender {

inline constexpr std::string_view ascii_space = " \t\r\n\f";

constexpr bool is_ascii_digit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool is_ascii_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}
constexpr bool is_ascii_space(char c) {
    return ascii_space.find(c) != std::string_view::npos;
}

std::string_view trim(std::string_view text, std::string_view characters = ascii_space);
bool contains(std::string_view text, std::string_view part);
bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices);

/// Lowers ASCII letters only.
std::string to_lower(std::string_view text);

/// Keeps empty pieces.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Drops empty pieces.
std::vector<std::string_view> words(std::string_view text,
                                    std::string_view separators = ascii_space);

std::string join(const std::vector<std::string>& pieces, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// Puts each of `values` in the place of its key. One pass, so that braces in a value stay as they
/// are.
std::string fill_in(std::string_view pattern, const std::map<std::string, std::string>& values);

/// The end of what a program printed, without the white space around it.
std::string last_lines(std::string_view text, std::size_t most);

/// The line that holds `offset`, up to there.
std::string_view line_before(std::string_view text, std::size_t offset);

/// "1 figure", "2 figures".
std::string count_of(std::size_t count, std::string_view noun);

/// Rounds to `decimals` places, with no exponent, trailing zero or negative zero.
std::string format_number(double value, int decimals = 3);

/// Reads a finite decimal number from the front of `text`, and advances past it.
std::optional<double> take_number(std::string_view& text);

/// The whole of `text` as a number.
std::optional<double> parse_number(std::string_view text);
std::optional<int> parse_integer(std::string_view text);

/// Safe as XML or HTML content, and in a double-quoted attribute.
std::string escape_markup(std::string_view text);

/// One word of a POSIX shell command, for commands that messages offer to be pasted.
std::string shell_quote(std::string_view word);
std::string shell_words(const std::vector<std::string>& list);

/// A double-quoted string that TOML and JSON both read.
std::string quote_string(std::string_view text);

} // namespace figrender
