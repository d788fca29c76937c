#include "review/comparing/comparison.hpp"
#include "review/comparing/shifts.hpp"

#include <algorithm>

namespace figrender::review {
namespace {

/// The smallest element at the tip of a note's pointer.
std::optional<Index> target_of_note(const Contents& picture, const Part& note) {
    constexpr double reach = 6;
    const auto tip =
        note.caption && !note.shapes.empty() ? tip_of_pointer(note.shapes.front()) : std::nullopt;
    std::optional<Index> target;
    for (Index i = 0; tip && i < picture.parts.size(); ++i) {
        const Part& part = picture.parts[i];
        const bool is_there = part.kind == Part::Kind::element && part.caption &&
                              part.caption != note.caption && distance_to(part.box, *tip) < reach &&
                              !part.box.encloses(note.box);
        if (is_there && (!target || picture.parts[*target].box.encloses(part.box)))
            target = i;
    }
    return target;
}

void compare_pointer(Comparison& comparison, Pair note) {
    const Contents& before = comparison.picture(older);
    const Contents& after = comparison.picture(newer);
    const auto old = target_of_note(before, before.parts[note[older]]);
    const auto fresh = target_of_note(after, after.parts[note[newer]]);
    if (old && fresh && comparison.pairing.parts.partner_of(older, *old) != fresh &&
        before.name_of(*old) != after.name_of(*fresh))
        comparison.add(Thing::element, Action::moved, comparison.sides_for_parts(note),
                       {"at " + before.name_of(*old), "at " + after.name_of(*fresh)});
}

/// The end that a label stands at, as a multiplicity does.
std::optional<std::size_t> end_with(const Part& arrow, const Label& label) {
    constexpr double near = 20;
    constexpr double clearly = 2; // How many times further the other end must be.
    const std::array away{distance_to(label.box, arrow.line.front()),
                          distance_to(label.box, arrow.line.back())};
    const std::size_t end = away[0] < away[1] ? 0 : 1;
    return away.at(end) < near && away.at(1 - end) > clearly * away.at(end) &&
                   away.at(1 - end) > near
               ? std::optional(end)
               : std::nullopt;
}

void compare_labels_of_ends(Comparison& comparison, Pair arrow) {
    const Pairing& pairing = comparison.pairing;
    const Part& old = pairing.part(older, arrow[older]);
    const Part& fresh = pairing.part(newer, arrow[newer]);
    for (const Pair label : pairing.labels.pairs_in({old.labels})) {
        const auto was = end_with(old, pairing.label(older, label[older]));
        const auto is = end_with(fresh, pairing.label(newer, label[newer]));
        if (was && is && old.ends.at(*was) && fresh.ends.at(*is) &&
            pairing.identity_of_end(older, old, *was) != pairing.identity_of_end(newer, fresh, *is))
            comparison.add(Thing::label, Action::moved, comparison.sides_for_labels(label),
                           {"at " + comparison.picture(older).name_of(*old.ends.at(*was)),
                            "at " + comparison.picture(newer).name_of(*fresh.ends.at(*is))});
    }
}

/// The fields of a record, or the members of a class.
void compare_order_of_lines(Comparison& comparison, Pair element) {
    const std::vector<Pair> lines =
        comparison.pairing.labels.pairs_in({comparison.pairing.part(older, element[older]).labels});
    const std::vector<bool> has_moved = out_of_turn(lines);
    for (std::size_t i = 0; i < lines.size(); ++i)
        if (has_moved[i])
            comparison.add(Thing::label, Action::moved, comparison.sides_for_labels(lines[i]), {},
                           element[newer]);
}

/// A bar of a chart is read against the labels of its axes, which stay where they are.
void compare_bars(Comparison& comparison) {
    const Pairing& pairing = comparison.pairing;
    std::vector<Pair> axes = comparison.label_pairs;
    std::erase_if(axes, [&](Pair label) {
        return !is_same_place(pairing.label(older, label[older]).box,
                              pairing.label(newer, label[newer]).box);
    });
    if (axes.size() * 2 < comparison.label_pairs.size())
        return;
    std::multiset<Index> ends;
    for (const Part& part : comparison.picture(newer).parts)
        for (const auto end : part.ends)
            if (end)
                ends.insert(*end);
    for (const Pair pair : comparison.part_pairs) {
        const Part& old = pairing.part(older, pair[older]);
        const Part& fresh = pairing.part(newer, pair[newer]);
        if (!fresh.is_guessed || fresh.kind != Part::Kind::element || fresh.shapes.empty() ||
            !fresh.shapes.front().look.outline.ends_with("box") ||
            is_same_place(old.box, fresh.box))
            continue;
        // A step moves with its arrows and grows with its words, and a frame grows with what it
        // holds.
        const bool keeps_size = is_same_size(old.box, fresh.box);
        const bool has_other_words =
            comparison.picture(older).words_of(old) != comparison.picture(newer).words_of(fresh);
        const bool is_step = keeps_size ? ends.contains(pair[newer])
                                        : ends.count(pair[newer]) > 2 || has_other_words;
        const bool is_frame =
            std::ranges::any_of(comparison.picture(newer).parts, [&](const Part& part) {
                return fresh.box.grown(-1).encloses(part.box);
            });
        if (!is_step && !is_frame && has_passed_one_of(axes, pairing, {old.box, fresh.box}))
            comparison.add(thing_for(fresh), keeps_size ? Action::moved : Action::resized,
                           comparison.sides_for_parts(pair), {});
    }
}

} // namespace

void compare_places(Comparison& comparison) {
    for (const Pair pair : comparison.part_pairs) {
        if (comparison.pairing.part(newer, pair[newer]).kind == Part::Kind::element) {
            compare_pointer(comparison, pair);
            compare_order_of_lines(comparison, pair);
        } else {
            compare_labels_of_ends(comparison, pair);
        }
    }
    compare_bars(comparison);
}

} // namespace figrender::review
