#include "review/comparing/edits.hpp"

#include "review/comparing/comparison.hpp"

#include <algorithm>

namespace figrender::review {
namespace {

Differences differences_in(const Pairing& pairing) {
    Comparison comparison(pairing);
    compare_labels(comparison);
    compare_parts(comparison);
    compare_arrangement(comparison);
    return comparison.finish();
}

std::ptrdiff_t edited_arrows(const Differences& differences) {
    return std::ranges::count(differences.edits, Thing::arrow, &Edit::thing);
}

Differences compare_by_words(const Contents& before, const Contents& after) {
    const Pairing as_swaps = pair_up(before, after, Exchanges::are_swaps);
    Differences with_swaps = differences_in(as_swaps);
    if (!as_swaps.has_exchange)
        return with_swaps;
    // If the arrows have gone with the labels, they were moved.
    const Pairing as_moves = pair_up(before, after, Exchanges::are_moves);
    Differences with_moves = differences_in(as_moves);
    return edited_arrows(with_moves) < edited_arrows(with_swaps) ? with_moves : with_swaps;
}

/// As in a drawing that is edited by hand.
bool have_shapes_stayed(const Contents& before, const Contents& after) {
    constexpr int few = 2;
    const auto is_shape = [](const Part& part) {
        return part.kind == Part::Kind::element && !part.shapes.empty();
    };
    std::set<std::string> places;
    for (const Part& part : after.parts)
        if (is_shape(part))
            places.insert(place_key(part.box));
    int stayed = 0;
    int left = 0;
    int left_with_border = 0; // One with none may be a label's paper, and grow with its words.
    for (const Part& part : before.parts) {
        if (!is_shape(part))
            continue;
        const bool has_left = !places.contains(place_key(part.box));
        ++(has_left ? left : stayed);
        left_with_border += has_left && part.shapes.front().look.size > 0 ? 1 : 0;
    }
    return stayed > 1 && stayed >= left && left_with_border <= few;
}

std::ptrdiff_t edits_beyond_words(const Differences& differences) {
    return std::ranges::count_if(differences.edits, [](const Edit& edit) {
        return edit.action != Action::reworded && edit.action != Action::swapped &&
               (edit.action != Action::moved || edit.thing != Thing::label);
    });
}

/// As when a step is put into a column of equal boxes, and each after it takes the next one's
/// place.
bool have_words_moved_along(const Differences& differences) {
    std::set<std::u32string> gone;
    std::set<std::u32string> come;
    for (const Edit& edit : differences.edits) {
        if (changes_only_spaces(edit))
            continue;
        if (edit.action == Action::reworded || edit.action == Action::removed)
            gone.insert(letters_of(edit.before.words));
        if (edit.action == Action::reworded || edit.action == Action::added)
            come.insert(letters_of(edit.after.words));
    }
    return std::ranges::any_of(
        gone, [&](const std::u32string& words) { return !words.empty() && come.contains(words); });
}

/// Words that are written into other shapes would seem to take the arrows and the looks with them.
Differences compare_contents(const Contents& before, const Contents& after) {
    Differences by_words = compare_by_words(before, after);
    if (edits_beyond_words(by_words) == 0 || !have_shapes_stayed(before, after))
        return by_words;
    const Differences in_place = differences_in(pair_up(before, after, Exchanges::are_rewordings));
    const bool explains_more = edits_beyond_words(in_place) < edits_beyond_words(by_words);
    return explains_more && !have_words_moved_along(in_place) ? in_place : by_words;
}

/// PlantUML does not name some elements in some layouts, such as the states within a state.
bool has_lost_a_name(const std::vector<Edit>& edits) {
    return std::ranges::any_of(edits, [&](const Edit& element) {
        return element.thing == Thing::element && element.before.exists != element.after.exists &&
               std::ranges::any_of(edits, [&](const Edit& label) {
                   return label.thing == Thing::label && label.before.text == element.after.text &&
                          label.after.text == element.before.text;
               });
    });
}

} // namespace

Differences differences_between(const raster::Picture& before, const raster::Picture& after) {
    if (has_names(before.root) && has_names(after.root))
        if (Differences by_names = compare_contents(contents_of(before), contents_of(after));
            !has_lost_a_name(by_names.edits))
            return by_names;
    return compare_contents(contents_of(before, false), contents_of(after, false));
}

std::string_view name_of(Thing thing) {
    constexpr std::array names{"label", "element", "shape", "arrow", "link", "description"};
    return names.at(static_cast<std::size_t>(thing));
}

std::string_view name_of(Action action) {
    constexpr std::array names{"added",   "removed",  "reworded",   "swapped",  "moved",
                               "resized", "reversed", "renumbered", "restyled", "recoloured"};
    return names.at(static_cast<std::size_t>(action));
}

std::string describe(const Edit& edit) {
    return std::string(name_of(edit.thing)) + ' ' + std::string(name_of(edit.action));
}

std::string describe(const Edit::Side& side) {
    const bool adds_nothing = side.detail.empty() || side.text == '(' + side.detail + ')';
    return adds_nothing ? side.text : side.text + " (" + side.detail + ')';
}

} // namespace figrender::review
