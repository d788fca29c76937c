#include "producers/drawn/markup.hpp"

#include "base/colour.hpp"
#include "base/containers.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "producers/markup_labels.hpp"
#include "producers/prose.hpp"
#include "svg/parse.hpp"

#include <algorithm>

namespace figrender::drawn {
namespace {

std::vector<const Wrapper*> tags_of(const Span& span) {
    std::vector<const Wrapper*> tags;
    for (const Wrapper& wrapper : span.wrappers)
        if (!wrapper.is_idle)
            tags.push_back(&wrapper);
    return tags;
}

std::size_t count_alike(const std::vector<const Wrapper*>& a,
                        const std::vector<const Wrapper*>& b) {
    const auto differing =
        std::ranges::mismatch(a, b, {}, &Wrapper::appearance, &Wrapper::appearance);
    return static_cast<std::size_t>(differing.in1 - a.begin());
}

/// Without white space at either end, or twice where two spans meet.
Spans trimmed(Spans spans) {
    bool follows_space = true;
    for (Span& span : spans) {
        if (follows_space)
            span.text.erase(0, span.text.find_first_not_of(' '));
        if (!span.text.empty())
            follows_space = is_ascii_space(span.text.back());
    }
    while (!spans.empty() && trim(spans.back().text).empty())
        spans.pop_back();
    if (!spans.empty())
        spans.back().text.erase(spans.back().text.find_last_not_of(ascii_space) + 1);
    std::erase_if(spans, [](const Span& span) { return span.text.empty(); });
    return spans;
}

} // namespace

Wrapper wrapper_for(const Node& element, std::string_view source) {
    const auto [start, content_start, content_end, end] = element.extent;
    Wrapper wrapper{on_one_line(source.substr(start, content_start - start)),
                    on_one_line(source.substr(content_end, end - content_end)),
                    {.name = element.name, .attributes = element.attributes, .line = element.line}};
    if (start == end) { // It is in an embedded picture.
        wrapper.start_tag = start_tag_of(element.local_name(), element.attributes);
        wrapper.end_tag = "</" + std::string(element.local_name()) + '>';
    }
    return wrapper;
}

std::string start_tag_of(std::string_view name, const svg::Attributes& attributes) {
    std::string tag = '<' + std::string(name);
    for (const auto& [attribute, value] : attributes)
        tag += ' ' + attribute + "=\"" + escape_markup(value) + '"';
    return tag + '>';
}

const Span& longest_of(const Spans& spans) {
    return *std::ranges::max_element(spans, {},
                                     [](const Span& span) { return trim(span.text).size(); });
}

Wrappers take_shared_wrappers(Spans& spans) {
    const Span longest = longest_of(spans);
    std::size_t shared = tags_of(longest).size();
    for (const Span& span : spans)
        if (!trim(span.text).empty())
            shared = std::min(shared, count_alike(tags_of(longest), tags_of(span)));
    const auto first_own = [&](const Wrappers& wrappers) {
        std::size_t seen = 0;
        return std::ranges::find_if(
            wrappers, [&](const Wrapper& each) { return !each.is_idle && ++seen > shared; });
    };
    for (Span& span : spans)
        span.wrappers.erase(span.wrappers.begin(), first_own(span.wrappers));
    return {longest.wrappers.begin(), first_own(longest.wrappers)};
}

Node wrapped_in(const Wrappers& wrappers, std::vector<Node> nodes) {
    for (auto wrapper = wrappers.rbegin(); wrapper != wrappers.rend(); ++wrapper) {
        Node element = wrapper->element;
        element.children = std::move(nodes);
        nodes = {std::move(element)};
    }
    return std::move(nodes.front());
}

Markup Markup::of_html() {
    const std::string prefix(svg::html_prefix);
    Markup markup;
    for (const Tags& tags : plain_html_tags())
        markup.allow({tags.start, tags.end, {prefix + std::string(trim(tags.start, "</>"))}});
    return markup;
}

void Markup::allow(const Wrapper& wrapper) {
    allowed_.insert_or_assign(wrapper.start_tag, wrapper);
}

/// Only what would otherwise be read as markup.
std::string Markup::escaped(std::string_view text) const {
    static const Pattern like_markup(R"(&(?=#?\w+;)|<[^<>]*+>)");
    return like_markup.replace_in(text, [&](const Match& match) {
        const bool is_tag = std::ranges::any_of(allowed_, [&](const auto& each) {
            return is_one_of(match[0], {each.first, each.second.end_tag});
        });
        return is_tag || match[0] == "&" ? escape_markup(match[0]) : std::string(match[0]);
    });
}

std::string Markup::write(const Spans& spans) {
    const Spans written = trimmed(spans);
    for (const Span& span : written)
        for (const Wrapper& wrapper : span.wrappers)
            allow(wrapper);
    std::string message;
    std::vector<const Wrapper*> open;
    const auto close_all_but = [&](std::size_t kept) {
        for (; open.size() > kept; open.pop_back())
            message += open.back()->end_tag;
    };
    for (const Span& span : written) {
        const std::vector<const Wrapper*> tags = tags_of(span);
        close_all_but(count_alike(open, tags));
        while (open.size() < tags.size())
            message += open.emplace_back(tags[open.size()])->start_tag;
        message += escaped(span.text);
    }
    close_all_but(0);
    return message;
}

std::vector<Node> Markup::read(std::string_view translation) const {
    const std::string markup =
        escape_all_but(translation, transformed(allowed_, [](const auto& each) {
                           return Tags{each.first, each.second.end_tag};
                       }));
    return transformed(svg::parse_html(markup).children,
                       [&](const Node& node) { return with_own_elements(node, markup); });
}

/// Those of the drawing have its style sheet applied.
Node Markup::with_own_elements(Node node, std::string_view markup) const {
    if (!node.is_element())
        return svg::character_data(std::move(node.text));
    Node element = allowed_.at(wrapper_for(node, markup).start_tag).element;
    for (Node& child : node.children)
        element.children.push_back(with_own_elements(std::move(child), markup));
    return element;
}

std::string with_line_ends_as_spaces(std::string_view text) {
    static const Pattern line_end(R"([ \t]*+\n[ \t\n]*+)");
    return line_end.replace_in(text, [](const Match&) { return " "; });
}

std::string family_kind(std::string_view families) {
    return is_font_for_code(families) ? "monospace" : "";
}

std::string colour_key(std::string_view colour) {
    const auto parsed = parse_css_colour(colour);
    return parsed ? to_css(*parsed) : std::string(colour);
}

} // namespace figrender::drawn
