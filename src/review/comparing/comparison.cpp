#include "review/comparing/comparison.hpp"

#include "review/comparing/restyling.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace figrender::review {
namespace {

Edit::Side& side_of(Edit& edit, Age age) {
    return age == older ? edit.before : edit.after;
}

/// How far the label nearest to `point`, of those in both pictures, lies from its partner.
svg::Point shift_near(const Pairing& pairing, Age age, svg::Point point) {
    svg::Point shift;
    double least = INFINITY;
    for (Index i = 0; i < pairing.pictures.at(age)->labels.size(); ++i) {
        const svg::Rect& here = pairing.label(age, i).box;
        const double away = distance(here.centre(), point);
        if (const auto partner = pairing.labels.partner_of(age, i); partner && away < least) {
            const svg::Rect& there = pairing.label(other_than(age), *partner).box;
            shift = {there.x - here.x, there.y - here.y};
            least = away;
        }
    }
    return shift;
}

void name_swaps(std::vector<Edit>& edits) {
    std::set<std::pair<std::u32string, std::u32string>> rewordings;
    for (const Edit& edit : edits)
        if (edit.action == Action::reworded && !changes_only_spaces(edit))
            rewordings.emplace(letters_of(edit.before.text), letters_of(edit.after.text));
    for (Edit& edit : edits) {
        if (edit.action == Action::reworded &&
            rewordings.contains({letters_of(edit.after.text), letters_of(edit.before.text)}))
            edit.action = Action::swapped;
        else if (edit.action == Action::reworded)
            edit.before.detail = edit.after.detail = "";
    }
}

} // namespace

Comparison::Comparison(const Pairing& paired)
    : pairing(paired),
      label_pairs(paired.labels.pairs_in(indices_up_to(picture(older).labels.size(), 0))),
      part_pairs(paired.parts.pairs_in(indices_up_to(picture(older).parts.size(), 0))),
      zoom(zoom_of(paired)) {}

Edit::Side Comparison::side_for_part(Age age, Index part) const {
    const Part& own = pairing.part(age, part);
    return {.exists = true,
            .text = picture(age).name_of(part),
            .place = own.box,
            .line = own.line,
            .words = picture(age).words_of(own)};
}

Sides Comparison::sides_for_parts(Pair pair) const {
    return {side_for_part(older, pair[older]), side_for_part(newer, pair[newer])};
}

Sides Comparison::sides_for_labels(Pair pair) const {
    Sides sides;
    for (const Age age : ages) {
        const Label& label = pairing.label(age, pair.at(age));
        sides.at(age) = {
            .exists = true, .text = label.text, .place = label.box, .words = label.text};
    }
    return sides;
}

void Comparison::add(Thing thing, Action action, Sides sides, const Details& details,
                     std::optional<Index> owner) {
    for (const Age age : ages)
        sides.at(age).detail = details.at(age);
    add_once({thing, action, std::move(sides[older]), std::move(sides[newer])}, owner);
}

void Comparison::compare_looks(Thing thing, const Look& before, const Look& after,
                               const Sides& sides, std::optional<Index> owner) {
    if (const auto restyling = restyling_between(before, after, zoom))
        add(thing, restyling->action, sides, restyling->details, owner);
    if (before.outline == after.outline && before.finish != after.finish)
        note(Rest::unnamed);
}

/// One note or cylinder is several shapes, each within the first and with no other words.
bool Comparison::repeats_last(const Edit& edit) const {
    const auto is_shape = [](const Edit& each) {
        return each.thing == Thing::shape || each.thing == Thing::element;
    };
    if (found_.edits.empty() || !is_shape(edit) || !is_shape(found_.edits.back()))
        return false;
    const Edit& last = found_.edits.back();
    const auto side = edit.after.exists ? &Edit::after : &Edit::before;
    const bool is_nameless_or_same =
        edit.thing == Thing::shape || (edit.*side).text == (last.*side).text;
    const bool says_the_same = edit.before.exists != edit.after.exists
                                   ? edit.thing == Thing::shape
                                   : is_nameless_or_same &&
                                         edit.before.detail == last.before.detail &&
                                         edit.after.detail == last.after.detail;
    return last.action == edit.action && says_the_same &&
           (last.*side).place.grown(1).encloses((edit.*side).place);
}

void Comparison::add_once(Edit edit, std::optional<Index> owner) {
    for (const Edit::Side* side : {&edit.before, &edit.after})
        if (side->exists)
            found_.places.push_back(side->place);
    if (repeats_last(edit))
        return;
    if (owner) {
        const std::string words = describe(edit) + describe(edit.before) + describe(edit.after);
        if (const auto [said, is_new] = said_.try_emplace({*owner, words}, found_.edits.size());
            !is_new) {
            found_.edits[said->second].before.repeats.push_back(edit.before.place);
            found_.edits[said->second].after.repeats.push_back(edit.after.place);
            return;
        }
    }
    found_.edits.push_back(std::move(edit));
}

void Comparison::add_lone(Age age, Thing thing, Edit::Side side, std::optional<Index> owner) {
    Edit edit{thing, age == older ? Action::removed : Action::added};
    Edit::Side& absent = side_of(edit, other_than(age));
    const auto there = [&](svg::Point point) {
        const svg::Point shift = shift_near(pairing, age, point);
        return svg::Point{point.x + shift.x, point.y + shift.y};
    };
    const svg::Point centre = there(side.place.centre());
    absent.place = {centre.x - side.place.width / 2, centre.y - side.place.height / 2,
                    side.place.width, side.place.height};
    if (!side.line.empty())
        absent.line = {there(side.line.front()), there(side.line.back())};
    side_of(edit, age) = std::move(side);
    add_once(std::move(edit), owner);
}

std::optional<Edit::Side> Comparison::take_lone_label(Age age, svg::Point point) {
    const auto found = std::ranges::find_if(found_.edits, [&](Edit& edit) {
        return edit.thing == Thing::label && !side_of(edit, other_than(age)).exists &&
               side_of(edit, age).exists && side_of(edit, age).place.holds(point);
    });
    // It is left empty, so that the others keep their places.
    return found == found_.edits.end() ? std::nullopt
                                       : std::optional(std::exchange(side_of(*found, age), {}));
}

Differences Comparison::finish() {
    std::erase_if(found_.edits,
                  [](const Edit& edit) { return !edit.before.exists && !edit.after.exists; });
    name_swaps(found_.edits);
    std::ranges::stable_sort(found_.edits, {}, [](const Edit& edit) { return edit.after.place.y; });
    return std::move(found_);
}

bool changes_only_spaces(const Edit& edit) {
    return edit.action == Action::reworded &&
           letters_of(edit.before.text) == letters_of(edit.after.text);
}

Thing thing_for(const Part& part) {
    if (part.kind == Part::Kind::arrow)
        return Thing::arrow;
    return part.caption || !part.is_guessed ? Thing::element : Thing::shape;
}

Lists indices_up_to(std::size_t older_count, std::size_t newer_count) {
    Lists lists{std::vector<Index>(older_count), std::vector<Index>(newer_count)};
    for (std::vector<Index>& list : lists)
        std::iota(list.begin(), list.end(), 0);
    return lists;
}

} // namespace figrender::review
