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

Differences compare_contents(const Contents& before, const Contents& after) {
    const Pairing by_place = pair_up(before, after, Exchanges::are_swaps);
    Differences with_swaps = differences_in(by_place);
    if (!by_place.has_exchange)
        return with_swaps;
    // If the arrows have gone with the labels, they were moved.
    const Pairing by_words = pair_up(before, after, Exchanges::are_moves);
    Differences with_moves = differences_in(by_words);
    return edited_arrows(with_moves) < edited_arrows(with_swaps) ? with_moves : with_swaps;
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
