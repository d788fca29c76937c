// Distributions ship fmt and toml++ only as shared libraries, so they are compiled here from their
// headers.

#define TOML_HEADER_ONLY 0
#define TOML_IMPLEMENTATION
#include <fmt/format.h>
#include <toml++/toml.h>

/// Taking its address makes the compiler emit this function, which every fmt::format calls.
std::string (*fmt_entry_point)(fmt::string_view, fmt::format_args) = &fmt::vformat;
