#pragma once

#include <string>
#include <string_view>

namespace figrender::plantuml {

/// As `<U+XXXX>`, which Creole draws and nothing else takes for the character.
std::string escape_character(char32_t character);

/// Where in a source a label stands.
struct Surroundings {
    std::string reserved;    ///< The characters that would end the label, or start something else.
    bool is_block = false;   ///< It may take several lines of the source.
    std::string indentation; ///< Of those lines.
};

/// Of the label at `offset`, which is `size` bytes long, by what stands on either side of it.
Surroundings surroundings_of(std::string_view source, std::size_t offset, std::size_t size,
                             bool is_block);

/// What to write in place of the label `original`, so that PlantUML draws `text` and does nothing
/// else. Creole's formatting works. Variables, functions, images and links work only if `original`
/// has the same.
std::string escape_label(std::string_view text, std::string_view original,
                         const Surroundings& place);

} // namespace figrender::plantuml
