#include "text/font_file.hpp"

#include <cstdint>

namespace figrender {
namespace {

/// Past the end of the file, a number so large that nothing at it can be inside.
std::uint64_t big_endian(std::string_view bytes, std::uint64_t offset, std::size_t size) {
    if (offset + size > bytes.size())
        return UINT32_MAX;
    std::uint64_t number = 0;
    for (const char byte : bytes.substr(offset, size))
        number = number << 8 | static_cast<std::uint8_t>(byte);
    return number;
}

bool is_directory_whole(std::string_view font, std::uint64_t directory) {
    for (std::uint64_t table = 0; table < big_endian(font, directory + 4, 2); ++table) {
        const std::uint64_t entry = directory + 12 + 16 * table;
        if (big_endian(font, entry + 8, 4) + big_endian(font, entry + 12, 4) > font.size())
            return false;
    }
    return true;
}

} // namespace

bool has_all_its_tables(std::string_view font) {
    if (!font.starts_with("ttcf"))
        return is_directory_whole(font, 0);
    for (std::uint64_t face = 0; face < big_endian(font, 8, 4); ++face)
        if (!is_directory_whole(font, big_endian(font, 12 + 4 * face, 4)))
            return false;
    return true;
}

} // namespace figrender
