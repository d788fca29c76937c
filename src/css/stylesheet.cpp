#include "css/stylesheet.hpp"

#include "base/strings.hpp"

#include <algorithm>
#include <utility>

namespace figrender::css {
namespace {

/// Ordered so that `and` is the least and a comma the greatest.
enum class Holds { no, depends, yes };

Holds feature_holds(std::string_view written) {
    const std::string feature = replace_all(trim(written, "() "), " ", "");
    if (is_one_of(feature, {"only", "and", "all", "screen", "prefers-color-scheme:light"}) ||
        feature.ends_with(":no-preference") || feature == "forced-colors:none")
        return Holds::yes;
    const bool is_off = is_one_of(feature, {"print", "speech"}) ||
                        feature.starts_with("prefers-") || feature.starts_with("forced-colors") ||
                        contains(feature, "hover") || contains(feature, "pointer");
    return is_off ? Holds::no : Holds::depends;
}

Holds media_hold(std::string_view list) {
    const std::string lower = to_lower(list);
    Holds any = trim(list).empty() ? Holds::yes : Holds::no;
    for (const std::string_view query : split_outside_brackets(lower, ",")) {
        Holds all = Holds::yes;
        for (const std::string_view feature : split_outside_brackets(query, ascii_space))
            all = feature == "not" ? all : std::min(all, feature_holds(feature));
        if (query.starts_with("not ") && all != Holds::depends)
            all = all == Holds::yes ? Holds::no : Holds::yes;
        any = std::max(any, all);
    }
    return any;
}

/// Browsers forgive a bare number in a `style` attribute, but skip it in a style sheet.
bool lacks_its_unit(const Declaration& declaration) {
    return is_one_of(declaration.property, {"font-size", "letter-spacing", "word-spacing"}) &&
           parse_number(declaration.value).value_or(0) != 0;
}

class SheetReader {
public:
    SheetReader(const Node& style, Stylesheet& sheet, Findings& findings)
        : text_(blank_comments(text_of(style))), counted_(text_.data()), line_(style.line),
          sheet_(sheet), findings_(findings) {}

    void read(std::string_view media) { read_for_media(media, text_, {}, 0); }

private:
    using Problem = std::optional<Diagnostic>;

    void read_rules(std::string_view rest, const Problem& problem, int depth) {
        constexpr int deepest = 8;
        if (depth > deepest)
            throw refusal("nests its rules too deeply", "write each rule on its own");
        while (!(rest = trim(rest)).empty()) {
            line_ += static_cast<int>(
                std::count(std::exchange(counted_, rest.data()), rest.data(), '\n'));
            const std::string_view whole = rest;
            const std::string_view head = take_until(rest, whole.starts_with('@') ? "{;" : "{");
            const std::string_view body = whole.substr(head.size()).starts_with('{')
                                              ? take_until(rest, "}")
                                              : rest.substr(0, 0);
            findings_.attempt([&] {
                if (head.starts_with('@'))
                    read_at_rule(head, body, problem, depth);
                else
                    read_style_rule(head, body, problem);
            });
        }
    }

    void read_at_rule(std::string_view head, std::string_view body, const Problem& problem,
                      int depth) {
        const std::string name = to_lower(head.substr(0, head.find_first_of(" \t\n(\"'")));
        const std::string_view condition = trim(head.substr(name.size()));
        if (name == "@media")
            read_for_media(condition, body, problem, depth + 1);
        else if (name == "@supports" || name == "@layer")
            read_rules(condition.starts_with("not") ? body.substr(0, 0) : body, problem, depth + 1);
        else if (name == "@font-face")
            sheet_.font_faces.push_back({parse_declarations(body), line_});
        else if (name == "@import" && contains(condition, "//"))
            findings_.add(
                {Severity::note,
                 {.line = line_},
                 "a style sheet on the web was left out, as a browser leaves it out of an image",
                 "if it brings a font, put that in the project's fonts folder"});
        else if (name == "@import")
            throw InputError({.line = line_},
                             "the style sheet " + std::string(condition) +
                                 " is outside the picture",
                             "put its rules in a <style> element, in the place of the @import or "
                             "<?xml-stylesheet?>");
        else if (!name.ends_with("keyframes") &&
                 !is_one_of(name, {"@charset", "@namespace", "@page", "@property"}))
            throw refusal("has " + name + ", which figrender does not know", "remove it");
    }

    void read_for_media(std::string_view media, std::string_view body, const Problem& problem,
                        int depth) {
        const Holds holds = media_hold(media);
        if (holds == Holds::yes)
            read_rules(body, problem, depth);
        else if (holds == Holds::depends)
            read_rules(body,
                       refusal("has @media " + std::string(media) +
                                   ", which a fixed picture cannot follow",
                               "keep the rules for one size")
                           .diagnostic(),
                       depth);
    }

    void read_style_rule(std::string_view selectors, std::string_view body, Problem problem) {
        if (std::string_view rest = body; take_until(rest, "{").size() < body.size())
            problem = refusal("has a rule inside a rule",
                              "close the first with }, and write each rule on its own")
                          .diagnostic();
        auto declarations = std::make_shared<std::vector<Declaration>>(parse_declarations(body));
        std::erase_if(*declarations, lacks_its_unit);
        for (const std::string_view text : split_outside_brackets(selectors, ",")) {
            auto selector = Selector::parse(text);
            if (!selector)
                throw refusal("has a selector that figrender cannot apply: " + std::string(text),
                              "give the element a class, and select that");
            std::string as_written = selector->is_interactive()
                                         ? std::string(text) + '{' + std::string(trim(body)) + '}'
                                         : "";
            sheet_.rules.push_back(
                {std::move(*selector), declarations, std::move(as_written), problem});
        }
    }

    InputError refusal(const std::string& problem, const std::string& hint) const {
        return {{.line = line_}, "<style> " + problem, hint};
    }

    std::string text_;
    const char* counted_;
    int line_;
    Stylesheet& sheet_;
    Findings& findings_;
};

} // namespace

void Stylesheet::read(const Node& style, Findings& findings) {
    SheetReader(style, *this, findings).read(style.get("media"));
}

} // namespace figrender::css
