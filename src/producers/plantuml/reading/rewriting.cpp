#include "producers/plantuml/reading/rewriting.hpp"

#include "base/diagnostic.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "producers/plantuml/reading/escape.hpp"
#include "producers/plantuml/reading/scanner.hpp"

#include <algorithm>

namespace figrender::plantuml {
namespace {

using catalog::Label;

std::string message_of(std::string_view text, const TextSpan& span,
                       const std::string& indentation) {
    if (span.role == Role::bare_label && text.starts_with('['))
        return std::string(bare_name(text));
    return replace_all(span.is_in_block ? std::string(text) : replace_all(text, "\\\n", ""),
                       '\n' + indentation, "\n");
}

/// The characters that would be syntax in a translation, given those that its neighbours make so.
std::string reserved_in(std::string_view source, const TextSpan& span, const std::string& usual) {
    static const Pattern description(R"re(\bdescription\s*=\s*"$)re");
    const std::string_view text = source.substr(span.offset, span.size);
    switch (span.role) {
    case Role::bare_label:
    case Role::bare_name:
        return "\"";
    case Role::member:
        return contains(text, "(") ? "{}=" : "{}=()"; // These would make a field a method.
    case Role::variable:
    case Role::tag:
        return "\"'()[]|;"; // Whatever may end the labels that it is used in.
    case Role::name:
        return usual + ".:"; // These would put the element in a package.
    case Role::format:
        return "\"'%;";
    default: // nwdiag starts a new line at a comma.
        return description.find(line_before(source, span.offset)) && !contains(text, ",")
                   ? usual + ','
                   : usual;
    }
}

/// What stands in the source for a label `text` whose translation is `escaped`.
std::string in_its_syntax(const std::string& escaped, const std::string& text, Role role,
                          bool is_method) {
    if (role == Role::format && contains(escaped, "<U+"))
        throw InputError({},
                         "the format of `autonumber` cannot hold this translation's punctuation",
                         "write it without quotes, percent signs, semicolons, links and images");
    if (role == Role::bare_label)
        return '"' + escaped + '"';
    if (role == Role::bare_name)
        return '"' + escaped + "\" as " + text;
    if (role == Role::tag)
        return text + "\", $legendText=\"" + escaped;
    return is_method && !contains(escaped, "(") ? "{method} " + escaped : escaped;
}

/// A member with parentheses, unless it is a row of a map.
bool is_method(std::string_view source, const TextSpan& span) {
    const std::string_view rest = source.substr(span.offset);
    return span.role == Role::member && contains(rest.substr(0, span.size), "(") &&
           !contains(line_before(source, span.offset), "=>") &&
           !contains(rest.substr(0, rest.find('\n')), "=>");
}

/// A WBS takes `**:text;` only if it has several lines, so a translation of one is `** text`.
void allow_one_line_in_tree(Label& label, std::string_view source, const TextSpan& span) {
    static const Pattern opening(R"(^\s*[-+*]+(?:\[#[^\]]*\]|\(\w+\)|[<>_])*(:\s*)$)");
    const std::string colon(opening.find(line_before(source, span.offset))[1]);
    if (colon.empty() || !source.substr(span.offset + span.size).starts_with(';'))
        return;
    label.offset -= colon.size();
    label.size += colon.size() + 1;
    label.write = [colon, write = label.write](std::string_view translation) {
        const std::string text = write(translation);
        return contains(text, "\n") ? colon + text + ';' : ' ' + text;
    };
}

} // namespace

Label label_at(std::string_view source, const Skeleton& skeleton, const TextSpan& span) {
    Surroundings place = surroundings_of(source, span.offset, span.size, span.is_in_block);
    place.reserved = reserved_in(source, span, place.reserved);
    const std::string text =
        message_of(source.substr(span.offset, span.size), span, place.indentation);
    Label label{.offset = span.offset,
                .size = span.size,
                .text = text,
                .write = [text, place, role = span.role,
                          method = is_method(source, span)](std::string_view translation) {
                    return in_its_syntax(escape_label(translation, text, place), text, role,
                                         method);
                }};
    const auto is_tree_around = [&](const Diagram& diagram) {
        return diagram.type == "wbs" && diagram.start <= span.offset && span.offset < diagram.end;
    };
    if (span.is_in_block && std::ranges::any_of(skeleton.diagrams, is_tree_around))
        allow_one_line_in_tree(label, source, span);
    return label;
}

} // namespace figrender::plantuml
