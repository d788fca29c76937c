#include "css/colours.hpp"

#include "base/colour.hpp"
#include "base/pattern.hpp"
#include "base/strings.hpp"
#include "css/colour_spaces.hpp"
#include "css/declarations.hpp"

#include <algorithm>
#include <cmath>

namespace figrender::css {
namespace {

using Words = std::vector<std::string_view>;

struct Colour {
    const ColourSpace* space = find_colour_space("srgb");
    Channels channels{};
    double alpha = 1;

    Channels in(const ColourSpace& other) const { return convert(channels, *space, other); }
};

/// What a screen cannot show is clipped, as browsers do.
Rgba clipped(const Colour& colour) {
    const auto shown = [](double part) {
        return std::isnan(part) ? 0 : std::clamp(part, 0.0, 1.0);
    };
    const auto [red, green, blue] = colour.in(*find_colour_space("srgb"));
    return {shown(red), shown(green), shown(blue), shown(colour.alpha)};
}

/// As Chromium has them.
std::optional<Rgba> system_colour(std::string_view name, bool is_dark) {
    static const std::map<std::string_view, std::pair<unsigned, unsigned>> colours{
        {"buttonface", {0xEFEFEF, 0x6B6B6B}},  {"buttontext", {0x000000, 0xFFFFFF}},
        {"canvas", {0xFFFFFF, 0x121212}},      {"canvastext", {0x000000, 0xFFFFFF}},
        {"field", {0xFFFFFF, 0x3B3B3B}},       {"fieldtext", {0x000000, 0xFFFFFF}},
        {"graytext", {0x808080, 0x808080}},    {"linktext", {0x0000EE, 0x9E9EFF}},
        {"mark", {0xFFFF00, 0xFFFF00}},        {"window", {0xFFFFFF, 0x121212}},
        {"windowtext", {0x000000, 0xFFFFFF}},  {"activetext", {0xFF0000, 0xFF0000}},
        {"visitedtext", {0x551A8B, 0xD0ADF0}}, {"marktext", {0x000000, 0x000000}},
        {"buttonborder", {0x000000, 0xFFFFFF}}};
    const auto found = colours.find(name);
    if (found == colours.end())
        return std::nullopt;
    return Rgba::of(is_dark ? found->second.second : found->second.first);
}

/// A number, a percentage of `whole`, or an angle.
std::optional<double> amount_of(std::string_view word, double whole) {
    if (word == "none")
        return 0;
    if (const auto degrees = parse_angle(word))
        return degrees;
    const auto number = take_number(word);
    return number && word == "%" ? std::optional(*number * whole / 100) : std::nullopt;
}

/// How far round to go from one hue to another, by one of `color-mix()`'s methods.
double turn_between(double from, double to, std::string_view method) {
    const double increasing = std::fmod(std::fmod(to - from, 360) + 360, 360);
    if (method == "increasing")
        return increasing;
    if (method == "decreasing")
        return increasing == 0 ? 0 : increasing - 360;
    const bool goes_up = (increasing <= 180) != (method == "longer") || (increasing == 0);
    const double whole_turn = increasing == 0 && method == "longer" ? 360 : 0;
    return goes_up ? increasing + whole_turn : increasing - 360;
}

bool is_grey(const Colour& colour) {
    return colour.in(*find_colour_space("oklch"))[1] < 0.001;
}

Colour mixed(const Colour& first, const Colour& second, double share, const ColourSpace& space,
             std::string_view hue_method) {
    Colour mix{&space, {}, std::lerp(first.alpha, second.alpha, share)};
    const Channels from = first.in(space);
    const Channels to = second.in(space);
    // The more opaque colour weighs more. A grey has no hue of its own.
    const double weight = mix.alpha > 0 ? second.alpha * share / mix.alpha : share;
    for (std::size_t i = 0; i < from.size(); ++i) {
        if (!space.is_hue(i))
            mix.channels[i] = std::lerp(from[i], to[i], weight);
        else if (is_grey(first) || is_grey(second))
            mix.channels[i] = is_grey(first) ? to[i] : from[i];
        else
            mix.channels[i] = from[i] + share * turn_between(from[i], to[i], hue_method);
    }
    return mix;
}

class ColourReader {
public:
    explicit ColourReader(const ColourContext& context, int depth = 0)
        : context_(context), depth_(depth) {}

    /// `text` is in lower case.
    std::optional<Colour> read(std::string_view text) const {
        constexpr int deepest = 16;
        const auto call = parse_call(text);
        if (!call)
            return read_word(text);
        if (depth_ > deepest)
            return std::nullopt;
        const ColourReader inner(context_, depth_ + 1);
        return call->name == "color-mix" ? inner.read_mix(call->arguments)
                                         : inner.read_channels(*call);
    }

private:
    std::optional<Colour> read_word(std::string_view word) const {
        if (word == "transparent")
            return Colour{.alpha = 0};
        auto plain = parse_css_colour(word == "currentcolor" ? context_.current : word);
        plain = plain ? plain : system_colour(word, context_.is_dark);
        if (!plain)
            return std::nullopt;
        return Colour{.channels = {plain->red, plain->green, plain->blue}, .alpha = plain->alpha};
    }

    /// `oklch(70% 0.1 250 / 0.5)`, `color(display-p3 1 0 0)`, `rgb(from red r g b / 50%)`
    std::optional<Colour> read_channels(const Call& call) const {
        Words words = split_outside_brackets(call.arguments, " \t\r\n,/");
        std::optional<Colour> origin;
        if (words.size() > 2 && words.front() == "from") {
            origin = read(words[1]);
            if (!origin)
                return std::nullopt;
            words.erase(words.begin(), words.begin() + 2);
        }
        const bool names_its_space = call.name == "color" && !words.empty();
        const bool is_old_name = is_one_of(call.name, {"rgba", "hsla"});
        Colour colour{find_colour_space(names_its_space ? words.front()
                                        : is_old_name   ? call.name.substr(0, 3)
                                                        : call.name)};
        if (names_its_space)
            words.erase(words.begin());
        if (!colour.space || words.size() < 3 || words.size() > 4)
            return std::nullopt;
        colour.alpha = origin ? origin->alpha : 1;
        for (std::size_t i = 0; i < words.size(); ++i) {
            const bool is_alpha = i == colour.channels.size();
            auto amount = amount_of(words[i], is_alpha ? 1 : colour.space->whole.at(i));
            if (!amount && origin)
                amount = part_of(*origin, *colour.space, words[i]);
            if (!amount)
                return std::nullopt;
            (is_alpha ? colour.alpha : colour.channels.at(i)) = *amount;
        }
        return colour;
    }

    static std::optional<double> part_of(const Colour& origin, const ColourSpace& space,
                                         std::string_view name) {
        if (name == "alpha")
            return origin.alpha;
        const std::size_t channel = space.channel_names.find(name);
        if (name.size() != 1 || channel == std::string_view::npos)
            return std::nullopt;
        return origin.in(space).at(channel);
    }

    /// `in oklch longer hue, red 30%, blue`
    std::optional<Colour> read_mix(std::string_view arguments) const {
        Words parts = split_outside_brackets(arguments, ",");
        if (parts.size() == 2)
            parts.insert(parts.begin(), "in oklab");
        const Words method = parts.size() == 3 ? words(parts.front()) : Words();
        const ColourSpace* const space = method.size() > 1 ? find_colour_space(method[1]) : nullptr;
        if (!space)
            return std::nullopt;
        std::array<std::optional<Colour>, 2> colours;
        std::array<std::optional<double>, 2> shares;
        for (std::size_t i = 0; i < colours.size(); ++i) {
            for (const std::string_view word : split_outside_brackets(parts[i + 1], ascii_space)) {
                if (word.ends_with('%'))
                    shares.at(i) = amount_of(word, 1);
                else
                    colours.at(i) = read(word);
            }
        }
        const double first = shares[0].value_or(1 - shares[1].value_or(0.5));
        const double total = first + shares[1].value_or(1 - first);
        if (!colours[0] || !colours[1] || total <= 0)
            return std::nullopt;
        Colour mix = mixed(*colours[0], *colours[1], 1 - first / total, *space,
                           method.size() > 2 ? method[2] : "shorter");
        mix.alpha *= std::min(total, 1.0);
        return mix;
    }

    const ColourContext& context_;
    int depth_;
};

/// Of a property whose whole value is one colour or a keyword.
std::optional<std::string> resolve_word(std::string_view written, const ColourContext& context) {
    const std::string word = to_lower(trim(written));
    if (const auto colour = system_colour(word, context.is_dark))
        return to_css(*colour);

    const bool depends_on_the_reader = word.starts_with("highlight") ||
                                       word.starts_with("accentcolor") ||
                                       word.starts_with("selecteditem");
    return depends_on_the_reader ? std::nullopt : std::optional(std::string(written));
}

} // namespace

bool takes_colours(std::string_view property) {
    return is_one_of(property, {"fill", "stroke", "color", "filter", "background"}) ||
           property.ends_with("-color") || property.starts_with("border");
}

bool stands_for_no_colour(std::string_view value) {
    return is_one_of(trim(value), {"undefined", "null", "default"}) || contains(value, "NaN%") ||
           contains(value, "NaN,");
}

std::optional<std::string> resolve_colours(std::string_view property, std::string_view value,
                                           const ColourContext& context) {
    static const Pattern function(
        R"((?i)(?<![\w-])(?:color(?:-mix)?|(?:ok)?l(?:ab|ch)|hwb|rgba?|hsla?)\()");
    static const Pattern plain(
        R"((?i)^(?:rgb|hsl)a?\((?:\s*-?[\d.]++%?\s*,){2,3}\s*[\d.]++%?\s*\)$)");
    const bool is_one_colour = is_one_of(
        property, {"fill", "stroke", "color", "stop-color", "flood-color", "background-color"});
    if (!contains(value, "("))
        return is_one_colour ? resolve_word(value, context) : std::string(value);
    if (contains(value, "data:"))
        return std::string(value);

    std::string resolved;
    while (const Match start = function.find(value)) {
        resolved += value.substr(0, start_in(value, start[0]));
        const std::string_view from_call = value.substr(start_in(value, start[0]));
        value = from_call.substr(start[0].size());
        take_until(value, ")");
        const std::string_view call = from_call.substr(0, from_call.size() - value.size());
        if (plain.find(call))
            resolved += call;
        else if (const auto colour = ColourReader(context).read(to_lower(call)))
            resolved += to_css(clipped(*colour));
        else
            return std::nullopt;
    }
    return resolved += value;
}

} // namespace figrender::css
