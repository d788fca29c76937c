#include "base/containers.hpp"
#include "base/diagnostic.hpp"
#include "base/unicode.hpp"
#include "review/comparing/pairing.hpp"

#include <algorithm>

namespace figrender::review {
namespace {

class LabelPairer {
public:
    LabelPairer(Pairing& pairing, const Lists& lists, std::optional<Pair> owner)
        : pairing_(pairing), matching_(pairing.labels), lists_(lists), owner_(owner) {}

    void run(Exchanges exchanges) {
        // How many may have moved in a steady layout.
        constexpr std::size_t one_swap = 2;
        constexpr std::size_t one_in = 5;
        const auto text = [&](Age age, Index label) { return pairing_.label(age, label).text; };
        matching_.match_anywhere(lists_, text);
        const std::vector<Pair> pairs = matching_.pairs_in(lists_);
        const auto has_moved = [&](Pair pair) {
            return !box_of(older, pair[older]).holds(box_of(newer, pair[newer]).centre());
        };
        is_steady_ = static_cast<std::size_t>(std::ranges::count_if(pairs, has_moved)) <=
                     one_swap + pairs.size() / one_in;
        if (exchanges == Exchanges::are_swaps)
            pair_exchanged_by_place(pairs);
        pair_passages();
    }

    void run_by_place() {
        matching_.match_anywhere(lists_, [&](Age age, Index label) {
            return pairing_.label(age, label).text + '\0' + place_key(box_of(age, label));
        });
        is_steady_ = goes_by_place_ = true;
        pair_passages();
    }

private:
    static constexpr double like_enough = 0.5;

    const svg::Rect& box_of(Age age, Index label) const { return pairing_.label(age, label).box; }

    Passage line_of(Age age, Index label) const {
        return {label, label, pairing_.label(age, label).text, box_of(age, label)};
    }

    /// They are drawn in each other's turn, and have not both stayed where they were.
    std::vector<Pair> exchanged_in_turn(const std::vector<Pair>& pairs) const {
        std::vector<Pair> exchanged = exchanged_in(pairs);
        std::erase_if(exchanged, [&](const Pair& places) {
            return std::ranges::any_of(places, [&](std::size_t i) {
                return is_same_place(box_of(older, pairs[i][older]),
                                     box_of(newer, pairs[i][newer]));
            });
        });
        return exchanged;
    }

    /// As when each is dragged to where the other was.
    std::vector<Pair> exchanged_in_place(const std::vector<Pair>& pairs) const {
        const auto lands_on = [&](std::size_t mover, std::size_t place) {
            return box_of(older, pairs[place][older])
                .holds(box_of(newer, pairs[mover][newer]).centre());
        };
        std::vector<std::size_t> movers;
        for (std::size_t i = 0; i < pairs.size(); ++i)
            if (!lands_on(i, i))
                movers.push_back(i);

        std::vector<Pair> exchanged;
        for (std::size_t i = 0; i < movers.size(); ++i)
            for (std::size_t j = i + 1; j < movers.size(); ++j)
                if (lands_on(movers[i], movers[j]) && lands_on(movers[j], movers[i]))
                    exchanged.push_back({movers[i], movers[j]});
        return exchanged;
    }

    void pair_exchanged_by_place(const std::vector<Pair>& pairs) {
        std::vector<Pair> exchanged = exchanged_in_turn(pairs);
        if (!owner_ && is_steady_)
            append(exchanged, exchanged_in_place(pairs));
        std::set<std::size_t> done;
        for (const auto [i, j] : exchanged) {
            if (done.contains(i) || done.contains(j) ||
                pairing_.label(older, pairs[i][older]).text ==
                    pairing_.label(older, pairs[j][older]).text)
                continue;
            done.insert({i, j});
            matching_.exchange(pairs[i][older], pairs[j][older]);
            pairing_.has_exchange |= !owner_;
            for (const auto& [old, fresh] : {std::pair(i, j), {j, i}})
                pairing_.changed_words.push_back(
                    {{line_of(older, pairs[old][older]), line_of(newer, pairs[fresh][newer])},
                     owner_});
        }
    }

    std::vector<Passage> unmatched_passages(Age age) const {
        std::vector<Passage> passages;
        for (const Index label : lists_.at(age)) {
            if (matching_.partner_of(age, label))
                continue;
            const Passage line = line_of(age, label);
            Passage* const last = passages.empty() ? nullptr : &passages.back();
            if (last && last->last + 1 == label &&
                continues_below(box_of(age, last->last), line.box))
                *last = {last->first, label, last->text + '\n' + line.text,
                         last->box.joined(line.box)};
            else
                passages.push_back(line);
        }
        return passages;
    }

    /// The pair that comes next in that direction, or nothing at the end of the list.
    std::optional<std::string> neighbour_of(Age age, Index label, int direction) const {
        const std::vector<Index>& list = lists_.at(age);
        const auto place = std::ranges::lower_bound(list, label);
        if (direction < 0 ? place == list.begin() : place + 1 == list.end())
            return std::nullopt;
        return matching_.identity_of(age, *(place + direction));
    }

    /// Half the letters in common is enough. So is the same place, or the same neighbour before or
    /// after.
    double likeness(const Passage& old, const Passage& fresh) const {
        const std::array signs{
            neighbour_of(older, old.first, -1) == neighbour_of(newer, fresh.first, -1),
            neighbour_of(older, old.last, 1) == neighbour_of(newer, fresh.last, 1),
            is_steady_ && is_in_place_of(old, fresh)};
        const double more_than_words = goes_by_place_ && is_in_place_of(old, fresh) ? 2 : 0;
        return likeness_of(old.text, fresh.text) + more_than_words +
               like_enough * static_cast<double>(std::ranges::count(signs, true));
    }

    static bool is_in_place_of(const Passage& old, const Passage& fresh) {
        return old.box.holds(fresh.box.centre()) || fresh.box.holds(old.box.centre());
    }

    void pair_passages() {
        constexpr std::size_t most_compared = 10'000;
        const std::array passages{unmatched_passages(older), unmatched_passages(newer)};
        const bool are_many = passages[older].size() * passages[newer].size() > most_compared;
        std::multimap<double, Pair, std::greater<>> likely;
        for (std::size_t i = 0; i < passages[older].size(); ++i)
            for (std::size_t j = 0; j < passages[newer].size(); ++j)
                if (!are_many || i == j || is_in_place_of(passages[older][i], passages[newer][j]))
                    if (const double score = likeness(passages[older][i], passages[newer][j]);
                        score >= like_enough)
                        likely.emplace(score, Pair{i, j});

        Matching reworded(passages[older].size(), passages[newer].size());
        for (const auto& [score, pair] : likely) {
            if (!reworded.match(pair[older], pair[newer]))
                continue;
            const Passage& old = passages[older][pair[older]];
            const Passage& fresh = passages[newer][pair[newer]];
            matching_.match(old.first, fresh.first);
            matching_.match(old.last, fresh.last);
            const bool is_one_line = old.first == old.last && fresh.first == fresh.last;
            if (is_one_line ? old.text != fresh.text
                            : letters_of(old.text) != letters_of(fresh.text))
                pairing_.changed_words.push_back({{old, fresh}, owner_});
        }
        for (const Age age : ages) {
            for (std::size_t i = 0; i < passages.at(age).size(); ++i) {
                if (!reworded.partner_of(age, i))
                    pairing_.changed_words.emplace_back(ChangedWords{.owner = owner_})
                        .sides.at(age) = passages.at(age)[i];
            }
        }
    }

    Pairing& pairing_;
    Matching& matching_;
    const Lists& lists_;
    std::optional<Pair> owner_;
    bool goes_by_place_ = false;
    bool is_steady_ = false; ///< Few labels have moved, so a place is not shared by chance.
};

} // namespace

void pair_labels(Pairing& pairing, const Lists& labels, std::optional<Pair> owner,
                 Exchanges exchanges) {
    LabelPairer pairer(pairing, labels, owner);
    if (exchanges == Exchanges::are_rewordings)
        pairer.run_by_place();
    else
        pairer.run(exchanges);
}

std::u32string letters_of(std::string_view text) {
    std::u32string letters = to_code_points(text);
    std::erase_if(letters, [](char32_t letter) { return letter == ' ' || letter == '\n'; });
    return letters;
}

double likeness_of(std::string_view text, std::string_view other) {
    constexpr std::size_t enough_letters = 400;
    const std::u32string a = letters_of(text).substr(0, enough_letters);
    const std::u32string b = letters_of(other).substr(0, enough_letters);
    return a == b ? 1
                  : 1 - static_cast<double>(edit_distance(a, b)) /
                            static_cast<double>(std::max(a.size(), b.size()));
}

} // namespace figrender::review
