#include "review/comparing/shifts.hpp"

#include <algorithm>

namespace figrender::review {
namespace {

/// -1 or 1 if all from `low` to `high` lies on one side of `edge`, and otherwise 0.
int side_of_edge(double edge, double low, double high) {
    return high < edge ? -1 : low > edge ? 1 : 0;
}

bool has_passed_across(const std::array<svg::Rect, 2>& box, const std::array<svg::Rect, 2>& label) {
    const auto passes = [&](double old_edge, double new_edge) {
        return side_of_edge(old_edge, label[older].x, label[older].right()) *
                   side_of_edge(new_edge, label[newer].x, label[newer].right()) <
               0;
    };
    return passes(box[older].x, box[newer].x) || passes(box[older].right(), box[newer].right());
}

bool has_passed_down(const std::array<svg::Rect, 2>& box, const std::array<svg::Rect, 2>& label) {
    const auto passes = [&](double old_edge, double new_edge) {
        const double old_middle = label[older].centre().y;
        const double new_middle = label[newer].centre().y;
        const double spread = label[newer].height / 4;
        return side_of_edge(old_edge, old_middle - spread, old_middle + spread) *
                   side_of_edge(new_edge, new_middle - spread, new_middle + spread) <
               0;
    };
    return passes(box[older].y, box[newer].y) || passes(box[older].bottom(), box[newer].bottom());
}

std::array<svg::Rect, 2> boxes_of(const Pairing& pairing, Pair label) {
    return {pairing.label(older, label[older]).box, pairing.label(newer, label[newer]).box};
}

} // namespace

bool has_shifted_within(const Pairing& pairing, Pair element,
                        const std::array<const Shape*, 2>& shape,
                        const std::vector<Pair>& landmarks) {
    const Part& owner = pairing.part(newer, element[newer]);
    const bool is_cell = shape[newer]->look.outline.ends_with("box");
    const bool is_rule = shape[newer]->look.outline == "line" &&
                         shape[older]->box.height + shape[newer]->box.height == 0;
    const std::array box{shape[older]->box, shape[newer]->box};
    return std::ranges::any_of(landmarks, [&](Pair landmark) {
        // A title slides along as its box widens.
        const bool can_be_passed =
            landmark[newer] != owner.caption && !pairing.label(newer, landmark[newer]).is_icon;
        const std::array label = boxes_of(pairing, landmark);
        return can_be_passed && (((is_cell || is_rule) && has_passed_down(box, label)) ||
                                 (is_cell && has_passed_across(box, label)));
    });
}

bool has_passed_one_of(const std::vector<Pair>& landmarks, const Pairing& pairing,
                       const std::array<svg::Rect, 2>& box) {
    return std::ranges::any_of(landmarks, [&](Pair landmark) {
        return has_passed_across(box, boxes_of(pairing, landmark)) ||
               has_passed_down(box, boxes_of(pairing, landmark));
    });
}

} // namespace figrender::review
