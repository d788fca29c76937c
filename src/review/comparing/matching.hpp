#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace figrender::review {

/// Which of the two pictures.
enum Age : std::size_t { older, newer };
inline constexpr std::array ages{older, newer};

inline Age other_than(Age age) {
    return age == older ? newer : older;
}

/// Some of the items of each picture, in order.
using Lists = std::array<std::vector<std::size_t>, 2>;
using Pair = std::array<std::size_t, 2>;

/// Pairs off the items of two pictures, in steps that each take only those still free.
class Matching {
public:
    /// Items with equal keys can be paired. One with an empty key cannot.
    using Key = std::function<std::string(Age, std::size_t)>;

    Matching(std::size_t older_count, std::size_t newer_count)
        : partners_{Partners(older_count), Partners(newer_count)} {}

    std::optional<std::size_t> partner_of(Age age, std::size_t item) const {
        return partners_.at(age)[item];
    }

    /// The same for an item and its partner, and for no other.
    std::string identity_of(Age age, std::size_t item) const;

    /// False, and nothing changes, if either has a partner already.
    bool match(std::size_t old_item, std::size_t new_item);

    void separate(Pair pair) {
        for (const Age age : ages)
            partners_.at(age)[pair.at(age)].reset();
    }

    /// Gives each of two older items the other's partner.
    void exchange(std::size_t first, std::size_t second);

    /// As many as it can without changing their order. That tells which of several equal items is
    /// new.
    void match_in_order(const Lists& lists, const Key& key);

    /// Those, and then the rest.
    void match_anywhere(const Lists& lists, const Key& key);

    /// Only those that follow the same pair.
    void match_in_gaps(const Lists& lists, const Key& key);

    /// The same, but where there is a choice, the pairs that are most alike in sum.
    using Likeness = std::function<double(Pair)>;
    void match_alike_in_gaps(const Lists& lists, const Key& key, const Likeness& likeness);

    /// In the order of the older list.
    std::vector<Pair> pairs_in(const Lists& lists) const;

private:
    using Partners = std::vector<std::optional<std::size_t>>;

    Key within_gaps(const Lists& lists, const Key& key) const;

    std::array<Partners, 2> partners_;
};

// These take pairs in the order of their older items.

/// For each, whether it is among the fewest that must move to put the newer items in order too.
std::vector<bool> out_of_turn(const std::vector<Pair>& pairs);

/// The places of each two that stand in each other's place. Two may be given twice.
std::vector<Pair> exchanged_in(const std::vector<Pair>& pairs);

} // namespace figrender::review
