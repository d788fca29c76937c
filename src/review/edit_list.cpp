#include "review/edit_list.hpp"

#include <algorithm>
#include <cmath>

namespace figrender::review {
namespace {

using Action = Edit::Action;
using Thing = Edit::Thing;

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
    std::set<std::pair<std::string, std::string>> rewordings;
    for (const Edit& edit : edits)
        if (edit.action == Action::reworded)
            rewordings.emplace(edit.before.text, edit.after.text);
    for (Edit& edit : edits) {
        if (edit.action == Action::reworded &&
            rewordings.contains({edit.after.text, edit.before.text}))
            edit.action = Action::swapped;
        else if (edit.action == Action::reworded)
            edit.before.detail = edit.after.detail = "";
    }
}

} // namespace

/// One note or cylinder is several shapes, each within the first.
bool EditList::repeats_last(const Edit& edit) const {
    const auto is_shape = [](const Edit& each) {
        return each.thing == Thing::shape || each.thing == Thing::element;
    };
    if (found_.edits.empty() || !is_shape(edit))
        return false;
    const Edit& last = found_.edits.back();
    const auto side = edit.after.exists ? &Edit::after : &Edit::before;
    const bool says_the_same =
        edit.before.exists != edit.after.exists
            ? edit.thing == Thing::shape
            : edit.before.detail == last.before.detail && edit.after.detail == last.after.detail;
    return is_shape(last) && last.action == edit.action && says_the_same &&
           (last.*side).place.grown(1).encloses((edit.*side).place);
}

void EditList::add(Edit edit, std::optional<Index> owner) {
    for (const Edit::Side* side : {&edit.before, &edit.after})
        if (side->exists)
            found_.places.push_back(side->place);
    const std::string words = describe(edit) + describe(edit.before) + describe(edit.after);
    if ((!owner || said_.emplace(*owner, words).second) && !repeats_last(edit))
        found_.edits.push_back(std::move(edit));
}

void EditList::add_lone(Age age, Thing thing, Edit::Side side, std::optional<Index> owner) {
    Edit edit{thing, age == older ? Action::removed : Action::added};
    Edit::Side& absent = side_of(edit, other_than(age));
    const auto there = [&](svg::Point point) {
        const svg::Point shift = shift_near(pairing_, age, point);
        return svg::Point{point.x + shift.x, point.y + shift.y};
    };
    const svg::Point centre = there(side.place.centre());
    absent.place = {centre.x - side.place.width / 2, centre.y - side.place.height / 2,
                    side.place.width, side.place.height};
    if (!side.line.empty())
        absent.line = {there(side.line.front()), there(side.line.back())};
    side_of(edit, age) = std::move(side);
    add(std::move(edit), owner);
}

std::optional<Edit::Side> EditList::take_lone_label(Age age, svg::Point point) {
    const auto found = std::ranges::find_if(found_.edits, [&](Edit& edit) {
        return edit.thing == Thing::label && !side_of(edit, other_than(age)).exists &&
               side_of(edit, age).place.holds(point);
    });
    if (found == found_.edits.end())
        return std::nullopt;
    Edit::Side side = std::move(side_of(*found, age));
    found_.edits.erase(found);
    return side;
}

Differences EditList::finish(bool has_more) {
    name_swaps(found_.edits);
    std::ranges::stable_sort(found_.edits, {}, [](const Edit& edit) { return edit.after.place.y; });
    found_.has_more = has_more;
    return std::move(found_);
}

} // namespace figrender::review
