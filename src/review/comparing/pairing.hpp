#pragma once

// Which label and which part of one picture is which of the other.

#include "review/comparing/matching.hpp"
#include "review/reading/contents.hpp"

namespace figrender::review {

/// Lines of one label, whose words are not in the other picture.
struct Passage {
    Index first = 0;
    Index last = 0;
    std::string text;
    svg::Rect box;
};

/// One side is empty if the words were added or removed.
struct ChangedWords {
    std::array<std::optional<Passage>, 2> sides;
    std::optional<Pair> owner;
};

struct Pairing {
    std::array<const Contents*, 2> pictures;
    Matching labels;
    Matching parts;
    std::vector<ChangedWords> changed_words;

    /// Whether two loose labels were paired by their places, and not by their words.
    bool has_exchange = false;

    const Label& label(Age age, Index index) const { return pictures.at(age)->labels[index]; }
    const Part& part(Age age, Index index) const { return pictures.at(age)->parts[index]; }

    /// Equal for one end of an arrow in both pictures.
    std::string identity_of_end(Age age, const Part& arrow, std::size_t end) const;
};

/// Two loose labels that are in each other's place were either swapped, or moved with what they
/// name. As rewordings, every label is paired by its place, whatever its words and their wrapping.
enum class Exchanges { are_swaps, are_moves, are_rewordings };

Pairing pair_up(const Contents& before, const Contents& after, Exchanges exchanges);

/// Pairs the labels of one part, or the loose ones, and adds to `changed_words`.
void pair_labels(Pairing& pairing, const Lists& labels, std::optional<Pair> owner,
                 Exchanges exchanges);

bool is_same_place(const svg::Rect& a, const svg::Rect& b);
bool is_same_size(const svg::Rect& a, const svg::Rect& b);

/// For pairing things by their places.
std::string place_key(const svg::Rect& box);

/// Without white space, since a line may only have wrapped elsewhere.
std::u32string letters_of(std::string_view text);

/// From 0 to 1, by the letters that must change.
double likeness_of(std::string_view text, std::string_view other);

} // namespace figrender::review
