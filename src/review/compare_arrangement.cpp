#include "base/containers.hpp"
#include "review/comparison.hpp"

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
            details.at(age) = "in " + comparison.picture(age).name_of(*container);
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
    for (const Pair pair : comparison.parts) {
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
    const std::vector<bool> has_moved =
        out_of_turn(transformed(turns, [](const Turn& turn) { return turn.order[newer]; }));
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

/// A bar on a lifeline says when its participant is active, by the messages that it spans.
void compare_bar(Comparison& comparison, Pair bar, const std::vector<Pair>& messages) {
    constexpr double widest_bar = 12;
    constexpr double touching = 2;
    std::array<std::vector<Pair>, 2> spanned;
    Details details;
    for (const Age age : ages) {
        const Part& part = comparison.pairing.part(age, bar.at(age));
        if (!part.is_guessed || part.kind != Part::Kind::element || part.shapes.empty() ||
            part.box.width > widest_bar)
            return;
        std::ranges::copy_if(messages, std::back_inserter(spanned.at(age)), [&](Pair message) {
            const double level = comparison.pairing.part(age, message.at(age)).line.back().y;
            return part.box.grown(touching).holds({part.box.x, level});
        });
        if (!spanned.at(age).empty())
            details.at(age) =
                "from " + comparison.picture(age).name_of(spanned.at(age).front().at(age)) +
                " to " + comparison.picture(age).name_of(spanned.at(age).back().at(age));
    }
    if (spanned[older] != spanned[newer])
        comparison.add(Thing::shape, Action::moved, comparison.sides_for_parts(bar), details);
}

void compare_numbers(Comparison& comparison, const std::vector<Pair>& messages) {
    // New numbers are no news once a message has come, gone or moved.
    const bool are_expected = std::ranges::any_of(comparison.edits(), [](const Edit& edit) {
        return edit.thing == Thing::arrow &&
               (edit.action == Action::moved || edit.before.exists != edit.after.exists);
    });
    for (const Pair pair : messages) {
        const Details numbers{comparison.pairing.part(older, pair[older]).number,
                              comparison.pairing.part(newer, pair[newer]).number};
        if (numbers[older] != numbers[newer] && are_expected)
            comparison.note(Rest::layout);
        else if (numbers[older] != numbers[newer])
            comparison.add(Thing::arrow, Action::renumbered, comparison.sides_for_parts(pair),
                           numbers);
    }
}

} // namespace

void compare_arrangement(Comparison& comparison) {
    std::vector<Pair> messages; // Those still in their frames.
    for (const Pair pair : comparison.parts)
        if (!compare_containers(comparison, pair) &&
            comparison.pairing.part(newer, pair[newer]).is_message)
            messages.push_back(pair);
    const std::size_t earlier_edits = comparison.edits().size();
    compare_turns(comparison, turns_in(comparison, messages));
    // A message that has moved takes its place on other bars.
    if (comparison.edits().size() == earlier_edits && !messages.empty())
        for (const Pair pair : comparison.parts)
            compare_bar(comparison, pair, messages);
    compare_numbers(comparison, messages);
}

} // namespace figrender::review
