#include "producers/prose.hpp"

#include "base/pattern.hpp"
#include "base/strings.hpp"

namespace figrender {

bool is_font_for_code(std::string_view families) {
    static const Pattern monospace("(?i)mono|courier|consolas|menlo");
    return static_cast<bool>(monospace.find(families));
}

Prose parsed_prose(std::string_view source, std::size_t offset, std::string_view text) {
    static const Pattern url(R"([a-z]++://[^\s"<，。；：、（）]*+)");
    constexpr std::size_t longest_escape = 40; // Or the indentation after a folded line.
    Prose prose{.text = url.blank_in(text)};
    for (const char byte : text) {
        // Marks and spaces are what escapes stand for, so only letters are looked for ahead.
        const bool is_letter = is_ascii_letter(byte) || (byte & 0x80) != 0;
        const std::size_t skipped =
            source.substr(offset, is_letter ? longest_escape : 1).find(byte);
        const bool is_found = skipped != std::string_view::npos;
        prose.offsets.push_back(offset + (is_found ? skipped : 0));
        offset += is_found ? skipped + 1 : 0;
    }
    return prose;
}

} // namespace figrender
