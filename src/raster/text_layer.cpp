#include "raster/text_layer.hpp"

#include "base/strings.hpp"

#include <fmt/format.h>

namespace figrender::raster {

std::string write_text_layer(const std::vector<PlacedText>& texts) {
    std::string lines;
    for (const auto& [text, matrix, length] : texts)
        lines += fmt::format("{} {} {} {} {} {} {}\t{}\n", matrix.a, matrix.b, matrix.c, matrix.d,
                             matrix.e, matrix.f, length, replace_all(text, "\n", " "));
    return lines;
}

std::vector<PlacedText> read_text_layer(std::string_view lines) {
    std::vector<PlacedText> texts;
    for (const std::string_view line : words(lines, "\n")) {
        const std::size_t tab = line.find('\t');
        const auto numbers = words(line.substr(0, tab));
        const auto at = [&](std::size_t i) { return parse_number(numbers.at(i)).value_or(0); };
        texts.push_back(
            {std::string(line.substr(tab + 1)), {at(0), at(1), at(2), at(3), at(4), at(5)}, at(6)});
    }
    return texts;
}

} // namespace figrender::raster
