#include "producers/graphviz/reading/settings.hpp"

#include "base/strings.hpp"
#include "producers/graphviz/reading/dot.hpp"

namespace figrender::graphviz {
namespace {

std::optional<std::string> encoding_for(const std::string& charset) {
    const std::string name = to_lower(charset);
    // As in a browser: where the two differ, Latin-1 has only control characters.
    if (is_one_of(name, {"latin-1", "latin1", "l1", "iso-8859-1", "iso_8859-1", "iso8859-1",
                         "iso-ir-100"}))
        return "windows-1252";
    if (is_one_of(name, {"big-5", "big5"}))
        return "big5";
    return std::nullopt;
}

/// Whether dot takes its seed from the clock. It does for any word that the layout does not know,
/// and fdp knows neither `self` nor `regular`.
bool starts_by_chance(std::string_view start, const Graph& graph) {
    if (start.starts_with("self") || start.starts_with("regular"))
        return graph.setting("layout").starts_with("fdp");
    constexpr std::string_view random = "random";
    const std::string_view seed = start.substr(start.starts_with(random) ? random.size() : 0);
    return !start.empty() && (seed.empty() || !is_ascii_digit(seed.front()));
}

} // namespace

std::optional<std::string> encoding_declared_in(std::string_view bytes) {
    for (const Graph& graph : parse_dot(bytes).graphs)
        if (auto encoding = encoding_for(graph.setting("charset")))
            return encoding;
    return std::nullopt;
}

std::string with_fixed_settings(std::string_view source) {
    std::vector<Replacement> replacements;
    for (const Graph& graph : parse_dot(source).graphs) {
        for (const auto& [name, value, subject] : graph.attributes) {
            if (name == "charset" && encoding_for(value.value()))
                replacements.push_back({value.written, R"("utf-8")"});
            else if (name == "start" && starts_by_chance(value.value(), graph))
                replacements.push_back({value.written, R"("random1")"});
            else if (name == "imagepath")
                replacements.push_back({value.written, R"("")"});
        }
    }
    return with_replacements(source, replacements);
}

} // namespace figrender::graphviz
