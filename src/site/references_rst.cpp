#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "site/references.hpp"

#include <algorithm>

namespace figrender {
namespace {

/// What belongs to the line that starts `text`: its rest, and all below that is indented further.
std::string_view indented_block(std::string_view text, std::size_t indentation) {
    std::size_t end = std::min(text.find('\n'), text.size());
    while (end < text.size()) {
        const std::string_view line = text.substr(end + 1, text.find('\n', end + 1) - end - 1);
        if (!trim(line).empty() && line.find_first_not_of(" \t") <= indentation)
            break;
        end += line.size() + 1;
    }
    return text.substr(0, end);
}

} // namespace

References rst_references(std::string_view page, std::string_view part) {
    enum Group { lead = 1, name, argument, comment };
    // A directive, a comment, or the `::` that ends the paragraph before a literal block.
    static const Pattern construct(
        R"((?m)^([ \t]*(?:[-*+][ \t]+)*+)(?:\.\.[ \t]+(?:\|[^|\n]+\|[ \t]+)?([\w:-]+?)::(?!\S)[ \t]*(.*))"
        R"(|(\.\.(?:[ \t](?![_\[]).*)?$)|.*::[ \t]*$))");
    static const Pattern alt(R"(\A.*(?:\n[ \t]*\S.*)*?\n[ \t]+:alt:[ \t]*(?:\n[ \t]+)?[^\s:])");
    static const Pattern raw_file(R"(\n[ \t]+:file:[ \t]*(\S.*))");

    References references;
    std::size_t skipped = 0;
    for (const Match& match : construct.find_all(part)) {
        const std::size_t start = start_in(part, match[0]);
        if (start < skipped)
            continue;
        const std::string_view block = indented_block(part.substr(start), match[lead].size());
        const auto add = [&](Reference::Kind kind, std::string_view target) {
            if (!trim(target).empty())
                references.push_back({.kind = kind,
                                      .target = std::string(trim(target)),
                                      .has_alt_text = static_cast<bool>(alt.find(block)),
                                      .offset = start_in(page, target)});
        };
        if (is_one_of(match[name], {"image", "figure"}))
            add(Reference::Kind::image, match[argument]);
        else if (match[name] == "include")
            add(Reference::Kind::inclusion, match[argument]);
        else if (match[name] == "raw")
            add(Reference::Kind::inclusion, raw_file.find(block)[1]);
        else if (const std::string tool = diagram_tool(match[name]); !tool.empty())
            references.push_back({.kind = Reference::Kind::diagram,
                                  .target = tool,
                                  .offset = start_in(page, match[name]),
                                  .code = block.substr(match[0].size())});
        if (is_one_of(match[name],
                      {"", "code", "code-block", "sourcecode", "parsed-literal", "raw"}))
            skipped = start + block.size();
    }
    return references;
}

} // namespace figrender
