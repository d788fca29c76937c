#include "base/strings.hpp"
#include "review/comparing/comparison.hpp"
#include "review/comparing/restyling.hpp"
#include "review/comparing/shifts.hpp"

#include <algorithm>

namespace figrender::review {
namespace {

Edit::Side side_for_shape(const Shape& shape, std::string name) {
    return {.exists = true, .text = std::move(name), .place = shape.box};
}

void compare_shape(Comparison& comparison, Thing thing, const Shape& old, const Shape& fresh,
                   const Sides& sides, Index owner) {
    Look look = fresh.look;
    // The rules of a record turn with the graph.
    const bool is_rule = fresh.box.width * fresh.box.height == 0;
    const Outlines outlines = old.look.outline == fresh.look.outline && !is_rule
                                  ? compare_outlines(old, fresh)
                                  : Outlines::same;
    if (outlines == Outlines::other)
        look.style.insert("another outline");
    comparison.compare_looks(thing, old.look, look, sides, owner);
    if (outlines == Outlines::may_differ || !is_same_place(old.box, fresh.box))
        comparison.note(outlines == Outlines::may_differ ? Rest::unnamed : Rest::layout);
}

/// A cell is known by its own words, and any other shape by its element.
std::string name_of_shape(const Contents& picture, Index element, const Shape& shape) {
    const Part& part = picture.parts[element];
    const auto is_inside = [&](Index label) {
        return shape.box.holds(picture.labels[label].box.centre());
    };
    const auto own = std::ranges::find_if(part.labels, is_inside);
    const bool is_cell = own != part.labels.end() && part.caption && !is_inside(*part.caption) &&
                         !picture.labels[*own].is_icon &&
                         picture.labels[*own].text != picture.labels[*part.caption].text;
    return is_cell ? picture.labels[*own].text + " in " + picture.name_of(element)
                   : picture.name_of(element);
}

svg::Rect place_within(const Part& element, const Shape& shape) {
    return {shape.box.x - element.box.x, shape.box.y - element.box.y, shape.box.width,
            shape.box.height};
}

/// A shape is known by its place in the element, else by the one label that it holds, else by its
/// look.
Matching pair_shapes(const Pairing& pairing, const std::array<const Part*, 2>& elements,
                     const Lists& all) {
    const auto shape = [&](Age age, Index i) -> const Shape& {
        return elements.at(age)->shapes[i];
    };
    const auto kind = [&](Age age, Index i) {
        return shape(age, i).look.outline == "line" ? "line " : "area ";
    };
    const auto place = [&](Age age, Index i) {
        return kind(age, i) + place_key(place_within(*elements.at(age), shape(age, i)));
    };
    const auto label = [&](Age age, Index i) {
        std::vector<Index> held;
        std::ranges::copy_if(elements.at(age)->labels, std::back_inserter(held), [&](Index each) {
            return shape(age, i).box.holds(pairing.label(age, each).box.centre());
        });
        return held.size() == 1 ? kind(age, i) + pairing.labels.identity_of(age, held.front()) : "";
    };
    Matching matching(all[older].size(), all[newer].size());
    matching.match_anywhere(all, place);
    matching.match_anywhere(all, label);
    matching.match_anywhere(all, [&](Age age, Index i) { return shape(age, i).look.key(); });
    matching.match_in_gaps(all, kind);
    return matching;
}

/// The element's labels that have kept their turn.
std::vector<Pair> landmarks_in(const Pairing& pairing, const Part& old) {
    const std::vector<Pair> labels = pairing.labels.pairs_in({old.labels});
    const std::vector<bool> has_moved = out_of_turn(labels);
    std::vector<Pair> landmarks;
    for (std::size_t i = 0; i < labels.size(); ++i)
        if (!has_moved[i])
            landmarks.push_back(labels[i]);
    return landmarks;
}

/// A rule or a cell comes and goes with its words.
bool goes_with_its_words(const Pairing& pairing, Age age, Index element, const Shape& shape) {
    return std::ranges::any_of(pairing.changed_words, [&](const ChangedWords& words) {
        const auto& passage = words.sides.at(age);
        return words.owner && words.owner->at(age) == element && passage &&
               !words.sides.at(other_than(age)) &&
               (shape.look.outline == "line" || shape.box.overlaps(passage->box));
    });
}

void compare_elements(Comparison& comparison, Pair pair) {
    const Pairing& pairing = comparison.pairing;
    const std::array elements{&pairing.part(older, pair[older]), &pairing.part(newer, pair[newer])};
    const Lists all = indices_up_to(elements[older]->shapes.size(), elements[newer]->shapes.size());
    const Matching matching = pair_shapes(pairing, elements, all);
    const std::vector<Pair> landmarks = landmarks_in(pairing, *elements[older]);
    for (const auto [i, j] : matching.pairs_in(all)) {
        const Shape& old = elements[older]->shapes[i];
        const Shape& fresh = elements[newer]->shapes[j];
        const Sides sides{
            side_for_shape(old, name_of_shape(comparison.picture(older), pair[older], old)),
            side_for_shape(fresh, name_of_shape(comparison.picture(newer), pair[newer], fresh))};
        compare_shape(comparison, thing_for(*elements[newer]), old, fresh, sides, pair[newer]);
        const bool has_stayed = is_same_place(place_within(*elements[older], old),
                                              place_within(*elements[newer], fresh));
        if (!has_stayed && has_shifted_within(pairing, pair, {&old, &fresh}, landmarks))
            comparison.add(Thing::shape,
                           is_same_size(old.box, fresh.box) ? Action::moved : Action::resized,
                           sides, {}, pair[newer]);
    }
    for (const Age age : ages) {
        for (const Index i : all.at(age)) {
            if (matching.partner_of(age, i))
                continue;
            const Shape& shape = elements.at(age)->shapes[i];
            Edit::Side side = side_for_shape(shape, '(' + shape.look.outline + ')');
            side.detail = "in " + comparison.picture(age).name_of(pair.at(age));
            if (goes_with_its_words(pairing, age, pair.at(age), shape))
                comparison.note(Rest::layout);
            else
                comparison.add_lone(age, Thing::shape, std::move(side), pair[newer]);
        }
    }
}

/// "circle at Order", for an arrow whose direction does not show in its name.
std::string heads_in_words(const Contents& picture, const Part& arrow) {
    if (arrow.heads[0].empty() || arrow.heads[1].empty() || !arrow.ends[0])
        return {};
    return join({arrow.heads[0].begin(), arrow.heads[0].end()}, ", ") + " at " +
           picture.name_of(*arrow.ends[0]);
}

/// `heads` are those of the newer arrow, at the ends of the older.
bool is_reversed(const std::array<Traits, 2>& old, const std::array<Traits, 2>& heads) {
    const bool has_traded_heads = heads[0] == old[1] && heads[1] == old[0] && heads[0] != heads[1];
    const bool points_one_way =
        heads[0].empty() != heads[1].empty() && old[0].empty() != old[1].empty();
    return has_traded_heads || (points_one_way && heads[0].empty() != old[0].empty());
}

void compare_lines(Comparison& comparison, Pair pair) {
    const Pairing& pairing = comparison.pairing;
    const Part& old = pairing.part(older, pair[older]);
    const Part& fresh = pairing.part(newer, pair[newer]);
    const std::string start = pairing.identity_of_end(older, old, 0);
    const bool is_turned = start == pairing.identity_of_end(newer, fresh, 1) &&
                           start != pairing.identity_of_end(newer, fresh, 0);
    const Sides sides = comparison.sides_for_parts(pair);
    if (is_reversed(old.heads,
                    is_turned ? std::array{fresh.heads[1], fresh.heads[0]} : fresh.heads))
        comparison.add(Thing::arrow, Action::reversed, sides,
                       {heads_in_words(comparison.picture(older), old),
                        heads_in_words(comparison.picture(newer), fresh)});
    comparison.compare_looks(thing_for(fresh), old.shapes.front().look, fresh.shapes.front().look,
                             sides);

    // A line that joins nothing is a picture of something, so its course is not layout.
    const bool is_picture = fresh.kind == Part::Kind::line && is_same_size(old.box, fresh.box);
    if (is_picture && compare_outlines(old.shapes.front(), fresh.shapes.front()) != Outlines::same)
        comparison.note(Rest::unnamed);
    const auto is_near = [](svg::Point a, svg::Point b) { return distance(a, b) < 1; };
    if (!std::ranges::equal(old.line, fresh.line, is_near) ||
        (fresh.line.empty() && !is_same_place(old.box, fresh.box)))
        comparison.note(Rest::layout);
}

/// Whether nearly all that is in both pictures is where it was.
bool is_layout_steady(const Comparison& comparison) {
    constexpr double nearly_all = 0.9;
    const auto staying = std::ranges::count_if(comparison.part_pairs, [&](Pair pair) {
        return is_same_place(comparison.pairing.part(older, pair[older]).box,
                             comparison.pairing.part(newer, pair[newer]).box);
    });
    return static_cast<double>(staying) >=
           nearly_all * static_cast<double>(comparison.part_pairs.size());
}

void add_lone_part(Comparison& comparison, Age age, Index index) {
    const Contents& picture = comparison.picture(age);
    const Part& part = picture.parts[index];
    Edit::Side side = comparison.side_for_part(age, index);
    Thing thing = thing_for(part);
    // Its label came or went with it, and is no edit of its own.
    const auto label =
        part.is_guessed && part.caption
            ? comparison.take_lone_label(age, picture.labels[*part.caption].box.centre())
            : std::nullopt;
    if (part.is_guessed)
        side.words = label ? label->words : "";
    if (label) {
        side.text =
            thing == Thing::arrow ? picture.course_of(part) + ": " + label->text : label->text;
        side.place = side.place.joined(label->place);
    } else if (thing == Thing::element && part.is_guessed) {
        thing = Thing::shape;
        side.detail = "round " + side.text;
        side.text = '(' + part.shapes.front().look.outline + ')';
    } else if (thing == Thing::element && !side.words.empty()) {
        side.text = side.words;
    }
    comparison.add_lone(age, thing, std::move(side));
}

void add_lone_parts(Comparison& comparison, Age age) {
    const bool names_lines = is_layout_steady(comparison);
    for (Index i = 0; i < comparison.picture(age).parts.size(); ++i) {
        const Part& part = comparison.pairing.part(age, i);
        if (comparison.pairing.parts.partner_of(age, i) || (part.is_guessed && part.shapes.empty()))
            continue;
        if (part.kind == Part::Kind::line && !names_lines)
            comparison.note(Rest::layout);
        else
            add_lone_part(comparison, age, i);
    }
    for (const auto& link : comparison.picture(age).links)
        if (const auto& [address, owner] = link;
            !comparison.picture(other_than(age)).links.contains(link))
            comparison.add_lone(age, Thing::link,
                                {true, address, owner.empty() ? "" : "on " + owner});
}

} // namespace

void compare_parts(Comparison& comparison) {
    const Shape& old_paper = comparison.picture(older).background;
    const Shape& paper = comparison.picture(newer).background;
    comparison.compare_looks(
        Thing::shape, old_paper.look, paper.look,
        {side_for_shape(old_paper, "background"), side_for_shape(paper, "background")});
    for (const Pair pair : comparison.part_pairs) {
        if (comparison.pairing.part(newer, pair[newer]).kind == Part::Kind::element)
            compare_elements(comparison, pair);
        else
            compare_lines(comparison, pair);
    }
    for (const Age age : ages)
        add_lone_parts(comparison, age);
}

} // namespace figrender::review
