#include "css/selector.hpp"

#include "base/strings.hpp"
#include "css/declarations.hpp"

#include <algorithm>

namespace figrender::css {
namespace {

enum SpecificityPart { ids, classes, types };

std::string take_identifier(std::string_view& text) {
    std::string identifier;
    while (!text.empty()) {
        const char c = text.front();
        if (c == '\\' && text.size() > 1)
            text.remove_prefix(1);
        else if (!is_ascii_letter(c) && !is_ascii_digit(c) && c != '-' && c != '_' &&
                 static_cast<unsigned char>(c) < 0x80)
            break;
        identifier += text.front();
        text.remove_prefix(1);
    }
    return identifier;
}

bool has_word(std::string_view list, std::string_view word) {
    return std::ranges::count(words(list), word) > 0;
}

bool value_matches(char sign, std::string_view value, std::string_view wanted) {
    switch (sign) {
    case '~':
        return has_word(value, wanted);
    case '|':
        return value == wanted || value.starts_with(std::string(wanted) + '-');
    case '^':
        return !wanted.empty() && value.starts_with(wanted);
    case '$':
        return !wanted.empty() && value.ends_with(wanted);
    case '*':
        return !wanted.empty() && contains(value, wanted);
    default:
        return value == wanted;
    }
}

/// What stands between `[` and `]`.
std::function<bool(const Element&)> attribute_test(std::string_view text) {
    text = trim(text);
    const std::string name = replace_all(take_identifier(text), "xlink:", "");
    if (trim(text).empty())
        return [name](const Element& element) { return element.node->has(name); };
    const char sign = trim(text).front();
    text = trim(text.substr(text.find('=') + 1));
    const std::string wanted(trim(take_until(text, ascii_space), "\"'"));
    const bool ignores_case = trim(text) == "i";
    return [=](const Element& element) {
        const std::string_view value = element.node->get(name);
        return element.node->has(name) &&
               (ignores_case ? value_matches(sign, to_lower(value), to_lower(wanted))
                             : value_matches(sign, value, wanted));
    };
}

std::string_view direction_of(const Element& element) {
    for (const Element* holder = &element; holder; holder = holder->parent)
        if (holder->node->has("dir"))
            return holder->node->get("dir");
    return "ltr";
}

/// `2n+1` as its step and offset.
std::optional<std::pair<long, long>> parse_series(std::string_view text) {
    const std::string series = replace_all(replace_all(to_lower(text), " ", ""), "+", "");
    if (is_one_of(series, {"odd", "even"}))
        return std::pair(2, series == "odd" ? 1 : 0);
    const auto parts = split(series, 'n');
    const auto step = parts.size() == 1  ? 0
                      : parts[0].empty() ? 1
                      : parts[0] == "-"  ? -1
                                         : parse_integer(parts[0]);
    const auto offset = parts.back().empty() ? 0 : parse_integer(parts.back());
    return step && offset ? std::optional(std::pair<long, long>(*step, *offset)) : std::nullopt;
}

/// `:first-child`, `:nth-last-of-type(2)` and their like.
std::optional<std::function<bool(const Element&)>> position_test(std::string_view name,
                                                                 std::string_view argument) {
    const auto series = name.starts_with("nth-") ? parse_series(argument) : std::pair(0L, 1L);
    if (!series)
        return std::nullopt;
    const auto position = name.ends_with("-child") ? &Element::among_all : &Element::among_its_type;
    const bool is_only = name.starts_with("only-");
    const bool is_backward = contains(name, "last-");
    return [=, step = series->first, offset = series->second](const Element& element) {
        const auto [forward, backward] = element.*position;
        const long beyond = (is_backward ? backward : forward) - offset;
        return (step == 0 ? beyond == 0 : beyond % step == 0 && beyond / step >= 0) &&
               (!is_only || backward == 1);
    };
}

} // namespace

std::deque<Element> list_elements(Node& root) {
    std::deque<Element> elements{{&root}};
    for (std::size_t next = 0; next < elements.size(); ++next) {
        const Element& parent = elements[next];
        const std::size_t first = elements.size();
        std::map<std::string_view, int> counts;
        int count = 0;
        for (Node& child : parent.node->children)
            if (child.is_element())
                elements.push_back({&child,
                                    &parent,
                                    elements.size() > first ? &elements.back() : nullptr,
                                    {++count},
                                    {++counts[child.name]}});
        for (std::size_t i = first; i < elements.size(); ++i) {
            Element& child = elements[i];
            child.among_all.backward = count + 1 - child.among_all.forward;
            child.among_its_type.backward =
                counts[child.node->name] + 1 - child.among_its_type.forward;
        }
    }
    return elements;
}

bool Selector::matches(const Element& element) const {
    Tried tried;
    return matches_up_to(compounds_.size() - 1, element, tried);
}

bool Selector::matches_up_to(std::size_t last, const Element& element, Tried& tried) const {
    const Compound& compound = compounds_[last];
    if (!std::ranges::all_of(compound.tests, [&](const Test& test) { return test(element); }))
        return false;
    if (last == 0)
        return true;
    const bool goes_up = compound.combinator == ' ' || compound.combinator == '>';
    const bool goes_on = compound.combinator == ' ' || compound.combinator == '~';
    const auto step = goes_up ? &Element::parent : &Element::previous;
    for (const Element* other = element.*step; other && tried.emplace(last, other).second;
         other = goes_on ? other->*step : nullptr)
        if (matches_up_to(last - 1, *other, tried))
            return true;
    return false;
}

std::vector<std::string> Selector::keys_of(const Node& element) {
    std::vector<std::string> keys{"", std::string(element.local_name()),
                                  '#' + std::string(element.get("id"))};
    for (const std::string_view name : words(element.get("class")))
        keys.push_back('.' + std::string(name));
    return keys;
}

std::optional<Selector> Selector::parse(std::string_view text, int depth) {
    constexpr std::size_t most_compounds = 32;
    constexpr int deepest = 4;
    constexpr std::string_view between = " \t\r\n>+~";
    Selector selector;
    for (text = trim(text);
         !text.empty() && selector.compounds_.size() < most_compounds && depth < deepest;) {
        const std::string_view sign = text.substr(0, text.find_first_not_of(between));
        text.remove_prefix(sign.size());
        if (trim(sign).size() > 1 || text.empty())
            return std::nullopt;
        Compound compound{trim(sign).empty() ? ' ' : trim(sign).front()};
        selector.key_.clear();
        while (!text.empty() && !contains(between, text.substr(0, 1))) {
            auto test = selector.take_test(text, depth);
            if (!test)
                return std::nullopt;
            compound.tests.push_back(std::move(*test));
        }
        selector.compounds_.push_back(std::move(compound));
    }
    return text.empty() && !selector.compounds_.empty() ? std::optional(std::move(selector))
                                                        : std::nullopt;
}

std::optional<Selector::Test> Selector::take_test(std::string_view& text, int depth) {
    if (const std::string type = take_identifier(text); !type.empty()) {
        ++specificity_[types];
        key_ = type;
        return [type](const Element& element) { return element.node->local_name() == type; };
    }
    const char kind = text.front();
    text.remove_prefix(1);
    if (kind == '*')
        return [](const Element&) { return true; };
    if (kind == '[') {
        ++specificity_[classes];
        return attribute_test(take_until(text, "]"));
    }
    const bool is_pseudo_element = kind == ':' && text.starts_with(':');
    text.remove_prefix(is_pseudo_element ? 1 : 0);
    const std::string name = take_identifier(text);
    if (name.empty() || !contains("#.:", {&kind, 1}))
        return std::nullopt;
    if (kind != ':') {
        ++specificity_[kind == '#' ? ids : classes];
        key_ = kind + name;
        return [kind, name](const Element& element) {
            return kind == '#' ? element.node->get("id") == name
                               : has_word(element.node->get("class"), name);
        };
    }
    std::string_view argument;
    if (text.starts_with('('))
        argument = take_until(text = text.substr(1), ")");
    return pseudo_class(is_pseudo_element ? "before" : to_lower(name), argument, depth);
}

std::optional<Selector::Test> Selector::pseudo_class(const std::string& name,
                                                     std::string_view argument, int depth) {
    const auto constant = [](bool result) { return [result](const Element&) { return result; }; };
    if (is_one_of(name, {"is", "where", "not"})) {
        const auto test = any_of(argument, name != "where", depth + 1);
        return test && name == "not" ? Test(std::not_fn(*test)) : test;
    }
    ++specificity_[classes];
    if (name == "root")
        return [](const Element& element) { return element.parent == nullptr; };
    if (name == "empty")
        return [](const Element& element) { return element.node->children.empty(); };
    if (is_one_of(name, {"link", "any-link"}))
        return [](const Element& element) {
            return element.node->local_name() == "a" && element.node->has("href");
        };
    if (name == "dir")
        return [wanted = to_lower(trim(argument))](const Element& element) {
            return direction_of(element) == wanted;
        };
    if (name.ends_with("-child") || name.ends_with("-of-type"))
        return position_test(name, argument);
    if (is_one_of(name, {"hover", "active"}) || name.starts_with("focus")) {
        is_interactive_ = true;
        return constant(depth == 0);
    }
    // States that no part of a picture is in, and parts that it does not have.
    if (name.starts_with('-') || is_one_of(name, {"before", "after", "visited", "target", "checked",
                                                  "disabled", "placeholder-shown"}))
        return constant(false);
    return std::nullopt;
}

std::optional<Selector::Test> Selector::any_of(std::string_view list, bool adds_specificity,
                                               int depth) {
    std::vector<Selector> choices;
    Specificity highest{};
    for (const std::string_view text : split_outside_brackets(list, ",")) {
        auto choice = parse(text, depth);
        if (!choice)
            return std::nullopt;
        highest = std::max(highest, choice->specificity_);
        choices.push_back(std::move(*choice));
    }
    for (const SpecificityPart part : {ids, classes, types})
        specificity_[part] += adds_specificity ? highest[part] : 0;
    return [choices](const Element& element) {
        return std::ranges::any_of(choices,
                                   [&](const Selector& choice) { return choice.matches(element); });
    };
}

} // namespace figrender::css
