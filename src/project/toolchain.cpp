#include "project/toolchain.hpp"

#include "base/strings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender {
namespace {

std::vector<int> numbers_of(std::string_view version) {
    std::vector<int> numbers;
    for (std::string_view part : split(version, '.'))
        numbers.push_back(
            parse_integer(part.substr(0, part.find_first_not_of("0123456789"))).value_or(0));
    return numbers;
}

} // namespace

std::vector<std::string> toolchain_changes(const Toolchain& before, const Toolchain& after) {
    std::vector<std::string> changes;
    for (const auto& [part, version] : after)
        if (before.contains(part) && !is_same_release(part, before.at(part), version))
            changes.push_back(fmt::format("{} went from {} to {}",
                                          part == "revision" ? "figrender's render revision" : part,
                                          before.at(part), version));
    return changes;
}

std::vector<std::string> releases_like(std::string_view tool, const std::string& version) {
    // conda-forge's build, Debian 13's and Debian 12's. They are all 2.42 with small fixes.
    std::vector<std::string> alike{"2.42.3", "2.42.4", "2.43.0"};
    if (tool == "graphviz" && std::count(alike.begin(), alike.end(), version) > 0)
        return alike;
    return {version};
}

bool is_same_release(std::string_view tool, const std::string& version, const std::string& other) {
    return releases_like(tool, version) == releases_like(tool, other);
}

bool is_older(std::string_view version, std::string_view other) {
    return numbers_of(version) < numbers_of(other);
}

std::vector<int> distance_between(std::string_view version, std::string_view other) {
    std::vector<int> distance = numbers_of(version);
    std::vector<int> others = numbers_of(other);
    others.resize(distance.size());
    std::ranges::transform(distance, others, distance.begin(),
                           [](int a, int b) { return std::abs(a - b); });
    return distance;
}

} // namespace figrender
