#include "base/containers.hpp"
#include "review/comparing/comparison.hpp"

#include <algorithm>

namespace figrender::review {
namespace {

/// The smallest that is in both pictures, since a new frame has not moved what it holds.
std::optional<Index> lasting_container_of(const Pairing& pairing, Age age, Index part) {
    auto container = pairing.part(age, part).container;
    while (container && !pairing.parts.partner_of(age, *container))
        container = pairing.part(age, *container).container;
    return container;
}

/// A lane has its heading above it.
std::string name_of_frame(const Contents& picture, Index frame) {
    const Part& part = picture.parts[frame];
    if (part.caption || !part.is_guessed || picture.labels.empty())
        return picture.name_of(frame);
    const auto away = [&](const Label& label) {
        return distance(label.box.centre(), {part.box.centre().x, part.box.y});
    };
    return std::ranges::min(picture.labels, {}, away).text;
}

/// Whether it has gone into or out of a group or a frame.
bool compare_containers(Comparison& comparison, Pair pair) {
    const Pairing& pairing = comparison.pairing;
    Details identities;
    Details details;
    for (const Age age : ages) {
        const Part& part = pairing.part(age, pair.at(age));
        if (part.is_guessed && !part.is_message && !part.caption)
            return false;
        if (const auto container = lasting_container_of(pairing, age, pair.at(age))) {
            identities.at(age) = pairing.parts.identity_of(age, *container);
            details.at(age) = "in " + name_of_frame(comparison.picture(age), *container);
        }
    }
    const bool has_moved =
        identities[older] != identities[newer] && details[older] != details[newer];
    if (has_moved)
        comparison.add(thing_for(pairing.part(newer, pair[newer])), Action::moved,
                       comparison.sides_for_parts(pair), details);
    return has_moved;
}

/// A loose label or a message, whose turn is part of what the picture says.
struct Turn {
    Pair order;
    Thing thing;
    Pair items;
};

/// In the newer picture, the labels for which the arrows say where they belong.
std::set<Index> labels_tied_by_arrows(const Comparison& comparison) {
    const Pairing& pairing = comparison.pairing;
    std::set<Index> tied;
    for (const Part& part : comparison.picture(newer).parts)
        for (const auto end : part.ends)
            if (const auto caption = end ? pairing.part(newer, *end).caption : std::nullopt)
                tied.insert(*caption);
    for (const Pair pair : comparison.part_pairs) {
        const Part& old = pairing.part(older, pair[older]);
        const auto caption = pairing.part(newer, pair[newer]).caption;
        if (old.kind == Part::Kind::arrow && old.caption && caption &&
            pairing.labels.partner_of(older, *old.caption) == caption)
            tied.insert(*caption);
    }
    return tied;
}

std::vector<Turn> turns_in(const Comparison& comparison, const std::vector<Pair>& messages) {
    const Pairing& pairing = comparison.pairing;
    std::vector<Turn> turns = transformed(messages, [&](Pair pair) {
        return Turn{
            {pairing.part(older, pair[older]).order, pairing.part(newer, pair[newer]).order},
            Thing::arrow,
            pair};
    });
    const std::set<Index> tied = labels_tied_by_arrows(comparison);
    for (const Pair pair : pairing.labels.pairs_in({comparison.picture(older).loose_labels}))
        if (!tied.contains(pair[newer]))
            turns.push_back(
                {{pairing.label(older, pair[older]).order, pairing.label(newer, pair[newer]).order},
                 Thing::label,
                 pair});
    std::ranges::stable_sort(turns, {}, [](const Turn& turn) { return turn.order[older]; });
    return turns;
}

void compare_turns(Comparison& comparison, const std::vector<Turn>& turns) {
    const auto sides_of = [&](const Turn& turn) {
        return turn.thing == Thing::arrow ? comparison.sides_for_parts(turn.items)
                                          : comparison.sides_for_labels(turn.items);
    };
    const auto what_precedes = [&](const Turn& turn, Age age) {
        const Turn* previous = nullptr;
        for (const Turn& other : turns)
            if (other.order.at(age) < turn.order.at(age) &&
                (!previous || other.order.at(age) > previous->order.at(age)))
                previous = &other;
        return previous ? "after " + sides_of(*previous).at(age).text : "first";
    };
    const std::vector<bool> has_moved = out_of_turn(transformed(turns, &Turn::order));
    for (std::size_t i = 0; i < turns.size(); ++i) {
        if (!has_moved[i])
            continue;
        // In a drawing, it may only have been brought to the front.
        if (const Sides sides = sides_of(turns[i]);
            !is_same_place(sides[older].place, sides[newer].place))
            comparison.add(turns[i].thing, Action::moved, sides,
                           {what_precedes(turns[i], older), what_precedes(turns[i], newer)});
    }
}

} // namespace

void compare_arrangement(Comparison& comparison) {
    std::vector<Pair> messages; // Those still in their frames.
    for (const Pair pair : comparison.part_pairs)
        if (!compare_containers(comparison, pair) &&
            comparison.pairing.part(older, pair[older]).is_message &&
            comparison.pairing.part(newer, pair[newer]).is_message)
            messages.push_back(pair);
    const std::size_t earlier_edits = comparison.edits().size();
    compare_turns(comparison, turns_in(comparison, messages));
    if (messages.empty())
        compare_places(comparison);
    else
        compare_sequences(comparison, messages, comparison.edits().size() > earlier_edits);
}

} // namespace figrender::review
