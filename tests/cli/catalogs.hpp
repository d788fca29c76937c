#pragma once

// Stand-ins for a translator.

#include "base/hash.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "support/samples.hpp"

#include <set>

namespace figrender::test {

inline std::string po_string(const std::string& text) {
    return '"' +
           replace_all(replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\""), "\n", "\\n") +
           '"';
}

/// Three lines of a catalog, or four with a context.
inline std::string entry(const std::string& text, const std::string& translation,
                         const std::string& context = "") {
    return (context.empty() ? "" : "msgctxt " + po_string(context) + '\n') + "msgid " +
           po_string(text) + "\nmsgstr " + po_string(translation) + "\n\n";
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

/// Keeps nothing of a message as the catalog spells it, so that syntax taken for words is lost.
inline std::string into_other_words(const std::string& text) {
    return "\"译文 " + sha256(text).substr(0, 4) + "\"\n";
}

/// Gives each entry of a new catalog a translation of its text, as the catalog spells it.
inline std::string translate_all(const std::string& catalog,
                                 std::string (*translate)(const std::string&)) {
    static const Pattern empty_entry(
        R"re((?m)^(msgctxt .*\n)?msgid ((?:".*"\n)+)msgstr ""\n(?!"))re");
    std::string filled;
    for (const Match& match : empty_entry.find_all(catalog)) {
        const std::string text = replace_all(match[2], "\"\n\"", "");
        filled += std::string(match[1]) + "msgid " + text + "msgstr " + translate(text) + '\n';
    }
    return catalog.substr(0, catalog.find("\n\n")) + "\n\n" + filled;
}

inline void build_and_commit(const Sandbox& box) {
    box.build();
    box.git({"init"});
    box.git({"add", "."});
    box.git({"commit", "--allow-empty", "-m", "Figures"});
}

/// The outputs, without the comments that name their sources.
inline Files pictures_in(const Sandbox& box) {
    Files pictures = box.files("docs");
    for (auto& [path, svg] : pictures)
        svg.erase(svg.find("<!--"), svg.find("-->") - svg.find("<!--"));
    return pictures;
}

/// How many boxes, arrowheads and the like an SVG has.
inline std::size_t shapes_in(const std::string& svg) {
    static const Pattern shape(R"(<(?:rect|ellipse|polygon|image)\b)");
    return shape.find_all(svg).size();
}

/// What PlantUML calls each participant, message, entity, link and cluster of an SVG.
inline std::multiset<std::string> elements_in(const std::string& svg) {
    static const Pattern element(R"re(<g class="([^"]*)")re");
    std::multiset<std::string> kinds;
    for (const Match& match : element.find_all(svg))
        kinds.emplace(match[1]);
    return kinds;
}

} // namespace figrender::test
