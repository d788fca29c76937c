#include "review/matching.hpp"

#include <algorithm>
#include <cstdint>
#include <map>

namespace figrender::review {
namespace {

std::vector<std::size_t> free_items(const Partners& partners) {
    std::vector<std::size_t> items;
    for (std::size_t i = 0; i < partners.size(); ++i)
        if (!partners[i])
            items.push_back(i);
    return items;
}

} // namespace

bool Matching::match(std::size_t first, std::size_t second) {
    if (partners[0][first] || partners[1][second])
        return false;
    partners[0][first] = second;
    partners[1][second] = first;
    return true;
}

void Matching::match_equal(const std::vector<std::string>& first,
                           const std::vector<std::string>& second) {
    // The longest common subsequence tells which of several equal items is the new one.
    constexpr std::size_t largest_table = 16'000'000;
    const std::vector<std::size_t> a = free_items(partners[0]);
    const std::vector<std::size_t> b = free_items(partners[1]);
    if (a.size() * b.size() <= largest_table) {
        std::vector longest(a.size() + 1, std::vector<std::uint16_t>(b.size() + 1));
        for (std::size_t i = a.size(); i-- > 0;)
            for (std::size_t j = b.size(); j-- > 0;)
                longest[i][j] = first[a[i]] == second[b[j]]
                                    ? longest[i + 1][j + 1] + 1
                                    : std::max(longest[i + 1][j], longest[i][j + 1]);
        for (std::size_t i = 0, j = 0; i < a.size() && j < b.size();) {
            if (first[a[i]] == second[b[j]])
                match(a[i++], b[j++]);
            else
                ++(longest[i + 1][j] >= longest[i][j + 1] ? i : j);
        }
    }

    std::multimap<std::string_view, std::size_t> waiting;
    for (const std::size_t j : free_items(partners[1]))
        waiting.emplace(second[j], j);
    for (const std::size_t i : free_items(partners[0]))
        if (const auto moved = waiting.extract(first[i]))
            match(i, moved.mapped());
}

} // namespace figrender::review
