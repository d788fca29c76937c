#include "review/comparing/matching.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace figrender::review {
namespace {

struct Candidate {
    std::size_t item = 0;
    std::size_t key = 0; ///< A number for each different one.
};

using Candidates = std::array<std::vector<Candidate>, 2>;

/// The free items whose key is in both lists.
Candidates candidates_in(const Lists& lists, const Matching::Key& key, const Matching& matching) {
    std::map<std::string, std::size_t> numbers;
    std::vector<std::array<bool, 2>> is_in;
    Candidates candidates;
    for (const Age age : ages) {
        for (const std::size_t item : lists.at(age)) {
            std::string own = matching.partner_of(age, item) ? "" : key(age, item);
            if (own.empty())
                continue;
            const std::size_t number =
                numbers.emplace(std::move(own), numbers.size()).first->second;
            is_in.resize(numbers.size());
            is_in[number].at(age) = true;
            candidates.at(age).push_back({item, number});
        }
    }
    for (const Age age : ages)
        std::erase_if(candidates.at(age),
                      [&](const Candidate& each) { return !is_in[each.key].at(other_than(age)); });
    return candidates;
}

/// The pairs of places in two lists that keep their order and are worth most in sum. None if the
/// lists are too long to try.
std::vector<Pair> best_alignment(std::size_t rows, std::size_t columns,
                                 const Matching::Likeness& worth) {
    constexpr std::size_t largest_table = 8'000'000;
    if (rows * columns > largest_table)
        return {};
    std::vector best(rows + 1, std::vector<double>(columns + 1));
    for (std::size_t i = rows; i-- > 0;)
        for (std::size_t j = columns; j-- > 0;)
            best[i][j] =
                std::max({best[i + 1][j + 1] + worth({i, j}), best[i + 1][j], best[i][j + 1]});
    std::vector<Pair> pairs;
    for (std::size_t i = 0, j = 0; i < rows && j < columns;) {
        if (const double own = worth({i, j}); own > 0 && best[i + 1][j + 1] + own >= best[i][j])
            pairs.push_back({i++, j++});
        else
            ++(best[i + 1][j] >= best[i][j + 1] ? i : j);
    }
    return pairs;
}

} // namespace

std::string Matching::identity_of(Age age, std::size_t item) const {
    const auto in_newer = age == newer ? item : partner_of(older, item);
    return in_newer ? std::to_string(*in_newer) : "old " + std::to_string(item);
}

bool Matching::match(std::size_t old_item, std::size_t new_item) {
    if (partners_[older][old_item] || partners_[newer][new_item])
        return false;
    partners_[older][old_item] = new_item;
    partners_[newer][new_item] = old_item;
    return true;
}

void Matching::exchange(std::size_t first, std::size_t second) {
    std::swap(partners_[older][first], partners_[older][second]);
    for (const std::size_t item : {first, second})
        partners_[newer][partners_[older][item].value()] = item;
}

void Matching::match_in_order(const Lists& lists, const Key& key) {
    auto [a, b] = candidates_in(lists, key, *this);
    const auto [first_a, first_b] =
        std::ranges::mismatch(a, b, {}, &Candidate::key, &Candidate::key);
    for (auto i = a.begin(), j = b.begin(); i != first_a; ++i, ++j)
        match(i->item, j->item);
    a.erase(a.begin(), first_a);
    b.erase(b.begin(), first_b);
    for (; !a.empty() && !b.empty() && a.back().key == b.back().key; a.pop_back(), b.pop_back())
        match(a.back().item, b.back().item);
    const Candidates rest{std::move(a), std::move(b)};
    for (const auto [i, j] : best_alignment(rest[older].size(), rest[newer].size(), [&](Pair pair) {
             return rest[older][pair[older]].key == rest[newer][pair[newer]].key ? 1 : 0;
         }))
        match(rest[older][i].item, rest[newer][j].item);
}

void Matching::match_anywhere(const Lists& lists, const Key& key) {
    match_in_order(lists, key);
    const Candidates left = candidates_in(lists, key, *this);
    std::multimap<std::size_t, std::size_t> waiting;
    for (const auto [item, number] : left[newer])
        waiting.emplace(number, item);
    for (const auto [item, number] : left[older])
        if (const auto moved = waiting.extract(number))
            match(item, moved.mapped());
}

void Matching::match_in_gaps(const Lists& lists, const Key& key) {
    match_in_order(lists, within_gaps(lists, key));
}

void Matching::match_alike_in_gaps(const Lists& lists, const Key& key, const Likeness& likeness) {
    const Candidates candidates = candidates_in(lists, within_gaps(lists, key), *this);
    std::map<std::size_t, Lists> by_key;
    for (const Age age : ages)
        for (const auto [item, number] : candidates.at(age))
            by_key[number].at(age).push_back(item);
    for (const auto& group : by_key) {
        const Lists& items = group.second;
        const auto worth = [&](Pair pair) {
            return 1 + likeness({items[older][pair[older]], items[newer][pair[newer]]});
        };
        for (const auto [i, j] : best_alignment(items[older].size(), items[newer].size(), worth))
            match(items[older][i], items[newer][j]);
    }
}

Matching::Key Matching::within_gaps(const Lists& lists, const Key& key) const {
    // A pair that is itself out of turn marks no gap.
    const std::vector<Pair> pairs = pairs_in(lists);
    const std::vector<bool> has_moved = out_of_turn(pairs);
    std::array<std::map<std::size_t, std::size_t>, 2> gaps_after;
    for (std::size_t i = 0; i < pairs.size(); ++i)
        for (const Age age : ages)
            if (!has_moved[i])
                gaps_after.at(age)[pairs[i].at(age)] = i + 1;
    return [key, gaps_after](Age age, std::size_t item) {
        const std::string own = key(age, item);
        const auto next = gaps_after.at(age).upper_bound(item);
        const std::size_t gap = next == gaps_after.at(age).begin() ? 0 : std::prev(next)->second;
        return own.empty() ? own : std::to_string(gap) + ' ' + own;
    };
}

std::vector<Pair> Matching::pairs_in(const Lists& lists) const {
    std::vector<Pair> pairs;
    for (const std::size_t item : lists[older])
        if (const auto partner = partner_of(older, item))
            pairs.push_back({item, *partner});
    return pairs;
}

/// Those that stay are the longest run that rises.
std::vector<bool> out_of_turn(const std::vector<Pair>& pairs) {
    std::vector<std::size_t> last_of_run; // For each length, the place of the least end.
    std::vector<std::optional<std::size_t>> previous(pairs.size());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        const auto run = std::ranges::upper_bound(
            last_of_run, pairs[i][newer], {}, [&](std::size_t last) { return pairs[last][newer]; });
        if (run != last_of_run.begin())
            previous[i] = *std::prev(run);
        if (run == last_of_run.end())
            last_of_run.push_back(i);
        else
            *run = i;
    }
    std::vector<bool> has_moved(pairs.size(), true);
    for (auto i = last_of_run.empty() ? std::nullopt : std::optional(last_of_run.back()); i;
         i = previous[*i])
        has_moved[*i] = false;
    return has_moved;
}

std::vector<Pair> exchanged_in(const std::vector<Pair>& pairs) {
    std::vector<std::size_t> sorted(pairs.size());
    std::iota(sorted.begin(), sorted.end(), 0);
    std::ranges::stable_sort(sorted, {}, [&](std::size_t i) { return pairs[i][newer]; });
    std::vector<Pair> exchanged;
    for (std::size_t i = 0; i < sorted.size(); ++i)
        if (sorted[i] > i && sorted[sorted[i]] == i)
            exchanged.push_back({i, sorted[i]});
        else if (i > 0 &&
                 sorted[i] + 1 == sorted[i - 1]) // Neighbours, which another move has shifted.
            exchanged.push_back({sorted[i], sorted[i - 1]});
    return exchanged;
}

} // namespace figrender::review
