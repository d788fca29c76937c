#include "typeset/web_fonts.hpp"

#include "base/strings.hpp"
#include "svg/data_uri.hpp"
#include "text/font_file.hpp"

namespace figrender::typeset {
namespace {

/// The first `data:` source in a format that browsers of today read.
std::string_view embedded_source(std::string_view sources) {
    for (const std::string_view source : css::split_outside_brackets(sources, ",")) {
        std::string_view rest = source.substr(source.find('(') + 1);
        const std::string_view uri = trim(css::take_until(rest, ")"), " \t\r\n\"'");
        if (uri.starts_with("data:") && !contains(rest, "embedded-opentype") &&
            !contains(rest, "svg"))
            return uri;
    }
    return {};
}

} // namespace

std::vector<EmbeddedFont> embedded_fonts(const std::vector<css::FontFaceRule>& rules,
                                         svg::Findings& findings) {
    std::vector<EmbeddedFont> fonts;
    std::size_t room = max_embedded_font_bytes;
    for (const css::FontFaceRule& rule : rules) {
        svg::Attributes descriptors;
        for (const css::Declaration& declaration : rule.descriptors)
            descriptors[declaration.property] = declaration.value;
        const std::string family(trim(descriptors["font-family"], " \"'"));
        const std::string_view uri = embedded_source(descriptors["src"]);
        if (uri.empty())
            continue;
        Result<std::string> file = decode_web_font(svg::data_uri_bytes(uri).value_or(""), room);
        if (!file.ok()) {
            findings.add({Severity::error,
                          {.line = rule.line},
                          "the embedded font '" + family + "' " + file.diagnostics.front().message,
                          "export the picture again, or remove the @font-face and put the font in "
                          "the project's fonts folder"});
            continue;
        }
        room -= file.value.size();
        const std::string& weight = descriptors["font-weight"];
        fonts.push_back({family, weight == "bold" ? 700 : parse_integer(weight).value_or(400),
                         !is_one_of(descriptors["font-style"], {"", "normal"}),
                         descriptors["unicode-range"],
                         std::make_shared<const std::string>(std::move(file.value))});
    }
    return fonts;
}

} // namespace figrender::typeset
