#pragma once

#include "base/file.hpp"
#include "base/process.hpp"

namespace figrender::test {

/// WOFF allows tables that are not compressed, so one is the font with another header.
inline std::string as_woff(const std::string& font) {
    const auto big_endian = [](std::size_t number) {
        return std::string{static_cast<char>(number >> 24), static_cast<char>(number >> 16),
                           static_cast<char>(number >> 8), static_cast<char>(number)};
    };
    const std::size_t tables = static_cast<unsigned char>(font[5]);
    const std::size_t start = 12 + 16 * tables;
    const std::size_t added = 44 + 20 * tables - start;
    std::string woff = "wOFF" + font.substr(0, 4) + big_endian(font.size() + added) +
                       big_endian(tables << 16) + big_endian(font.size()) + std::string(24, '\0');
    for (std::size_t entry = 12; entry < start; entry += 16) {
        std::size_t offset = 0;
        for (const char byte : font.substr(entry + 8, 4))
            offset = offset << 8 | static_cast<unsigned char>(byte);
        const std::string length = font.substr(entry + 12, 4);
        woff += font.substr(entry, 4) + big_endian(offset + added) + length + length +
                font.substr(entry + 4, 4);
    }
    return woff + font.substr(start);
}

/// The letters of "Tiling" from one of the default fonts, as `ttf`, `woff` or `woff2`.
inline std::string web_font(const std::string& format) {
    const TemporaryFolder folder;
    run({{"hb-subset", "--text=Tiling ", "--output-file=a.ttf",
          resource_folder() / "fonts/LiberationSerif-BoldItalic.ttf"},
         folder.path()});
    run({{"woff2_compress", "a.ttf"}, folder.path()});
    const std::string font =
        read_file(folder.path() / (format == "woff2" ? "a.woff2" : "a.ttf")).value();
    return format == "woff" ? as_woff(font) : font;
}

} // namespace figrender::test
