#pragma once

#include "review/comparing/edits.hpp"
#include "review/comparing/pairing.hpp"

namespace figrender::review {

using Action = Edit::Action;
using Thing = Edit::Thing;
using Sides = std::array<Edit::Side, 2>;
using Details = std::array<std::string, 2>;

/// Two pictures that have been paired, and the edits found so far, each said once.
class Comparison {
public:
    explicit Comparison(const Pairing& paired);

    const Pairing& pairing;
    const std::vector<Pair> label_pairs;
    const std::vector<Pair> part_pairs;
    const double zoom; ///< See `zoom_of`.

    const Contents& picture(Age age) const { return *pairing.pictures.at(age); }
    Edit::Side side_for_part(Age age, Index part) const;
    Sides sides_for_parts(Pair pair) const;
    Sides sides_for_labels(Pair pair) const;

    /// `owner` is a part of the newer picture. It may draw one thing twice, as a participant does.
    void add(Thing thing, Action action, Sides sides, const Details& details,
             std::optional<Index> owner = std::nullopt);

    /// For a thing that is only in the picture of that age.
    void add_lone(Age age, Thing thing, Edit::Side side, std::optional<Index> owner = std::nullopt);

    /// Adds an edit if the two differ in a way that has a name, and otherwise notes any difference.
    void compare_looks(Thing thing, const Look& before, const Look& after, const Sides& sides,
                       std::optional<Index> owner = std::nullopt);

    /// Removes the edit that has added or removed the label at `point`, and gives its side.
    std::optional<Edit::Side> take_lone_label(Age age, svg::Point point);

    void note(Rest rest) { found_.rest = std::max(found_.rest, rest); }
    const std::vector<Edit>& edits() const { return found_.edits; }
    Differences finish();

private:
    void add_once(Edit edit, std::optional<Index> owner);
    bool repeats_last(const Edit& edit) const;

    Differences found_;
    std::map<std::pair<Index, std::string>, std::size_t> said_; ///< By owner and words, the edit.
};

/// By its letters, such a rewording would seem to be its own counterpart.
bool changes_only_spaces(const Edit& edit);

Thing thing_for(const Part& part);

/// 0, 1, 2 and so on, for each picture.
Lists indices_up_to(std::size_t older_count, std::size_t newer_count);

// The steps of a comparison, in their order.

/// Words, and how they are set.
void compare_labels(Comparison& comparison);

/// The looks of elements and arrows, and which have come or gone.
void compare_parts(Comparison& comparison);

/// What lies in what, and what comes after what.
void compare_arrangement(Comparison& comparison);

// `compare_arrangement` ends with one of these two.

/// For a diagram of messages: its bars, notes, sections and numbers. If some have changed their
/// turn, much else has shifted with them.
void compare_sequences(Comparison& comparison, const std::vector<Pair>& messages,
                       bool has_new_order);

/// For any other picture: what a note points at, and the places that mean something.
void compare_places(Comparison& comparison);

} // namespace figrender::review
