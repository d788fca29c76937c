#pragma once

// Stand-ins for a translator.

#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "support/samples.hpp"

namespace figrender::test {

inline std::string po_string(const std::string& text) {
    return '"' +
           replace_all(replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\""), "\n", "\\n") +
           '"';
}

/// Three lines of a catalog.
inline std::string entry(const std::string& text, const std::string& translation) {
    return "msgid " + po_string(text) + "\nmsgstr " + po_string(translation) + "\n\n";
}

inline void fill_in(const Sandbox& box, const std::string& catalog, const std::string& text,
                    const std::string& translation) {
    const std::string id = "msgid " + po_string(text) + "\nmsgstr ";
    box.write(catalog, replace_all(box.read(catalog), id + "\"\"", id + po_string(translation)));
}

inline std::string unchanged(const std::string& text) {
    return text;
}

/// One Han character for each letter that is not markup, a variable or an escape.
inline std::string into_han(const std::string& text) {
    static const Pattern piece(R"(<[^<>]*>|\[\[\S*|[$%&#]\w+|\\+.|([A-Za-z])|(?s:.))");
    std::string han;
    for (const Match& match : piece.find_all(text))
        han += match[1].empty() ? std::string(match[0])
                                : to_utf8(std::u32string(1, U'一' + match[1].front()));
    return han;
}

/// Gives each entry of a new catalog a translation of its text, as the catalog spells it.
inline std::string translate_all(const std::string& catalog,
                                 std::string (*translate)(const std::string&)) {
    static const Pattern empty_entry(R"re((?m)^msgid ((?:".*"\n)+)msgstr ""\n(?!"))re");
    std::string filled;
    for (const Match& match : empty_entry.find_all(catalog)) {
        const std::string text = replace_all(match[1], "\"\n\"", "");
        filled += "msgid " + text + "msgstr " + translate(text) + '\n';
    }
    return catalog.substr(0, catalog.find("\n\n") + 2) + filled;
}

/// How many boxes, arrowheads and the like an SVG has.
inline std::size_t shapes_in(const std::string& svg) {
    static const Pattern shape(R"(<(?:rect|ellipse|polygon|image)\b)");
    return shape.find_all(svg).size();
}

} // namespace figrender::test
