#include "review/edits.hpp"

#include "base/containers.hpp"
#include "base/strings.hpp"
#include "review/edit_list.hpp"
#include "review/restyling.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace figrender::review {
namespace {

using Action = Edit::Action;
using Thing = Edit::Thing;
using Sides = std::array<Edit::Side, 2>;

Lists indices_up_to(std::size_t older_count, std::size_t newer_count) {
    Lists lists{std::vector<Index>(older_count), std::vector<Index>(newer_count)};
    for (std::vector<Index>& list : lists)
        std::iota(list.begin(), list.end(), 0);
    return lists;
}

class EditFinder {
public:
    explicit EditFinder(const Pairing& pairing)
        : pairing_(pairing), list_(pairing), zoom_(zoom_of(pairing)),
          labels_(pairing.labels.pairs_in(indices_up_to(picture(older).labels.size(), 0))),
          parts_(pairing.parts.pairs_in(indices_up_to(picture(older).parts.size(), 0))) {}

    Differences find() {
        for (const ChangedWords& words : pairing_.changed_words)
            add_changed_words(words);
        for (const Pair labels : labels_)
            compare_labels(labels);
        compare(Thing::shape, {picture(older).background, picture(newer).background},
                {"background", "background"});
        for (const Pair parts : parts_)
            compare_parts(parts);
        compare_turns();
        for (const Age age : ages) {
            add_lone_parts(age);
            for (const std::string& link : picture(age).links)
                if (!picture(other_than(age)).links.contains(link))
                    list_.add_lone(age, Thing::link, {true, link});
        }
        compare_numbers();
        return list_.finish(has_more_);
    }

private:
    const Contents& picture(Age age) const { return *pairing_.pictures.at(age); }

    Edit::Side side_for_part(Age age, Index part) const {
        const Part& own = pairing_.part(age, part);
        return {true, picture(age).name_of(part), "", own.box,
                own.kind == Part::Kind::element ? std::vector<svg::Point>() : own.line};
    }

    Sides sides_for_parts(Pair pair) const {
        return {side_for_part(older, pair[older]), side_for_part(newer, pair[newer])};
    }

    Edit::Side side_for_label(Age age, Index label) const {
        return {true, pairing_.label(age, label).text, "", pairing_.label(age, label).box};
    }

    static Thing thing_for(const Part& part) {
        if (part.kind == Part::Kind::arrow)
            return Thing::arrow;
        return part.caption || !part.is_guessed ? Thing::element : Thing::shape;
    }

    void add(Thing thing, Action action, Sides sides, const std::array<std::string, 2>& details,
             std::optional<Index> owner = std::nullopt) {
        for (const Age age : ages)
            sides.at(age).detail = details.at(age);
        list_.add({thing, action, std::move(sides[older]), std::move(sides[newer])}, owner);
    }

    /// "on a → b", if it is an arrow's label.
    std::string whereabouts_of(Age age, Index label) const {
        for (const Part& part : picture(age).parts)
            if (part.kind == Part::Kind::arrow &&
                (part.caption == label || std::ranges::count(part.labels, label) > 0))
                return "on " + picture(age).course_of(part);
        return {};
    }

    void add_changed_words(const ChangedWords& words) {
        const auto owner = words.owner ? std::optional(words.owner->at(newer)) : std::nullopt;
        const auto& [old, fresh] = words.sides;
        if (words.owner)
            reworded_parts_.insert(words.owner->at(newer));
        if (old && fresh) {
            reworded_labels_.insert({fresh->first, fresh->last});
            return add(Thing::label, Action::reworded,
                       {{{true, old->text, "", old->box}, {true, fresh->text, "", fresh->box}}},
                       {whereabouts_of(older, old->first), whereabouts_of(newer, fresh->first)},
                       owner);
        }
        for (const Age age : ages)
            if (const auto& passage = words.sides.at(age))
                list_.add_lone(age, Thing::label, {true, passage->text, "", passage->box}, owner);
    }

    void compare_labels(Pair pair) {
        constexpr double rounding = 0.002;
        const Label& old = pairing_.label(older, pair[older]);
        const Label& fresh = pairing_.label(newer, pair[newer]);
        const bool is_reworded = old.text != fresh.text;
        has_more_ |= !reworded_labels_.contains(pair[newer]) && !is_same_place(old.box, fresh.box);
        // New words may have been fitted in a smaller size, and have other markup.
        Look look = fresh.look;
        if (is_reworded)
            look = {fresh.look.colours, "", old.look.style, old.look.size};
        auto restyling = compare_looks(old.look, look, zoom_);
        if (!is_reworded && old.glyph_measure * fresh.glyph_measure > 0 &&
            std::abs(old.glyph_measure - fresh.glyph_measure) > rounding * old.glyph_measure)
            restyling = {Action::restyled,
                         {restyling ? restyling->details[older] : "",
                          restyling ? restyling->details[newer] : "another font, weight or slant"}};
        if (restyling)
            add(Thing::label, restyling->action,
                {side_for_label(older, pair[older]), side_for_label(newer, pair[newer])},
                restyling->details, owner_of(pair[newer]));
    }

    std::optional<Index> owner_of(Index label) const {
        for (Index i = 0; i < picture(newer).parts.size(); ++i)
            if (std::ranges::count(pairing_.part(newer, i).labels, label) > 0)
                return i;
        return std::nullopt;
    }

    void compare(Thing thing, const std::array<Shape, 2>& shapes,
                 const std::array<std::string, 2>& names,
                 std::optional<Index> owner = std::nullopt) {
        if (const auto restyling = compare_looks(shapes[older].look, shapes[newer].look, zoom_))
            add(thing, restyling->action,
                {{{true, names[older], "", shapes[older].box},
                  {true, names[newer], "", shapes[newer].box}}},
                restyling->details, owner);
    }

    void compare_parts(Pair pair) {
        const Part& old = pairing_.part(older, pair[older]);
        const Part& fresh = pairing_.part(newer, pair[newer]);
        if (fresh.kind == Part::Kind::element) {
            compare_shapes(pair);
        } else {
            has_more_ |= !std::ranges::equal(old.line, fresh.line, [](svg::Point a, svg::Point b) {
                return distance(a, b) < 1;
            }) || (fresh.line.empty() && !is_same_place(old.box, fresh.box));
            compare_lines(pair);
        }
        compare_containers(pair);
    }

    void compare_lines(Pair pair) {
        const Part& old = pairing_.part(older, pair[older]);
        const Part& fresh = pairing_.part(newer, pair[newer]);
        const bool is_turned =
            pairing_.identity_of_end(older, old, 0) == pairing_.identity_of_end(newer, fresh, 1) &&
            pairing_.identity_of_end(older, old, 0) != pairing_.identity_of_end(newer, fresh, 0);
        const std::array heads{fresh.heads.at(is_turned ? 1 : 0),
                               fresh.heads.at(is_turned ? 0 : 1)};
        const auto restyling =
            compare_looks(old.shapes.front().look, fresh.shapes.front().look, zoom_);
        const bool has_traded_heads =
            restyling
                ? heads[0].empty() == old.heads[1].empty() &&
                      heads[1].empty() == old.heads[0].empty() &&
                      heads[0].empty() != heads[1].empty()
                : heads[0] == old.heads[1] && heads[1] == old.heads[0] && heads[0] != heads[1];
        if (has_traded_heads || restyling)
            add(thing_for(fresh), has_traded_heads ? Action::reversed : restyling->action,
                sides_for_parts(pair), restyling.value_or(Restyling()).details);
    }

    void compare_shapes(Pair pair) {
        const std::array parts{&pairing_.part(older, pair[older]),
                               &pairing_.part(newer, pair[newer])};
        const auto shape = [&](Age age, Index i) -> const Shape& {
            return parts.at(age)->shapes[i];
        };
        const std::array names{picture(older).name_of(pair[older]),
                               picture(newer).name_of(pair[newer])};
        const Lists all = indices_up_to(parts[older]->shapes.size(), parts[newer]->shapes.size());
        // In an element that has kept its size, such as a grid, each shape is known by its place.
        const auto within = [&](Age age, Index i) {
            const auto [x, y, width, height] = shape(age, i).box;
            return svg::Rect{x - parts.at(age)->box.x, y - parts.at(age)->box.y, width, height};
        };
        const bool keeps_size =
            is_same_place({0, 0, parts[older]->box.width, parts[older]->box.height},
                          {0, 0, parts[newer]->box.width, parts[newer]->box.height});
        Matching matching(all[older].size(), all[newer].size());
        if (keeps_size)
            matching.match_anywhere(all,
                                    [&](Age age, Index i) { return place_key(within(age, i)); });
        matching.match_anywhere(all, [&](Age age, Index i) { return shape(age, i).look.key(); });
        matching.match_in_gaps(all, [](Age, Index) { return "any"; });

        const bool is_reworded = reworded_parts_.contains(pair[newer]);
        for (const auto [i, j] : matching.pairs_in(all)) {
            has_more_ |= !is_same_place(shape(older, i).box, shape(newer, j).box);
            compare(thing_for(*parts[newer]), {shape(older, i), shape(newer, j)}, names,
                    pair[newer]);
        }
        for (const Age age : ages) {
            for (const Index i : all.at(age)) {
                // A rule or a cell comes and goes with its words.
                if (!matching.partner_of(age, i) && is_reworded)
                    has_more_ = true;
                else if (!matching.partner_of(age, i))
                    list_.add_lone(age, Thing::shape,
                                   {true, '(' + shape(age, i).look.outline + ')',
                                    "in " + names.at(age), shape(age, i).box},
                                   pair[newer]);
            }
        }
    }

    /// The smallest that is in both pictures, since a new frame has not moved what it holds.
    std::optional<Index> lasting_container_of(Age age, Index part) const {
        auto container = pairing_.part(age, part).container;
        while (container && !pairing_.parts.partner_of(age, *container))
            container = pairing_.part(age, *container).container;
        return container;
    }

    void compare_containers(Pair pair) {
        std::array<std::string, 2> identities;
        std::array<std::string, 2> details;
        for (const Age age : ages) {
            if (const auto container = lasting_container_of(age, pair.at(age))) {
                identities.at(age) = pairing_.parts.identity_of(age, *container);
                details.at(age) = "in " + picture(age).name_of(*container);
            }
        }
        const Part& fresh = pairing_.part(newer, pair[newer]);
        const bool could_tell = !fresh.is_guessed || fresh.is_message ||
                                (fresh.caption && pairing_.part(older, pair[older]).caption);
        if (identities[older] != identities[newer] && details[older] != details[newer] &&
            could_tell) {
            add(thing_for(fresh), Action::moved, sides_for_parts(pair), details);
            moved_parts_.insert(pair[newer]);
        }
    }

    /// A loose label or a message, whose turn is part of what the picture says.
    struct Turn {
        Pair order;
        Thing thing;
        Pair items;
    };

    std::vector<Turn> turns() const {
        // The arrows say where such a label belongs.
        std::set<Index> tied;
        for (const Part& part : picture(newer).parts)
            for (const auto end : part.ends)
                if (const auto caption = end ? pairing_.part(newer, *end).caption : std::nullopt)
                    tied.insert(*caption);
        std::vector<Turn> turns;
        for (const Pair pair : parts_) {
            const Part& old = pairing_.part(older, pair[older]);
            const Part& fresh = pairing_.part(newer, pair[newer]);
            if (fresh.is_message)
                turns.push_back({{old.order, fresh.order}, Thing::arrow, pair});
            if (fresh.kind == Part::Kind::arrow && old.caption && fresh.caption &&
                pairing_.labels.partner_of(older, *old.caption) == fresh.caption)
                tied.insert(*fresh.caption);
        }
        for (const Pair pair : pairing_.labels.pairs_in({picture(older).loose_labels}))
            if (!tied.contains(pair[newer]))
                turns.push_back({{pairing_.label(older, pair[older]).order,
                                  pairing_.label(newer, pair[newer]).order},
                                 Thing::label,
                                 pair});
        std::ranges::stable_sort(turns, {}, [](const Turn& turn) { return turn.order[older]; });
        return turns;
    }

    void compare_turns() {
        const std::vector<Turn> all = turns();
        const auto sides_of = [&](const Turn& turn) {
            return turn.thing == Thing::arrow ? sides_for_parts(turn.items)
                                              : Sides{side_for_label(older, turn.items[older]),
                                                      side_for_label(newer, turn.items[newer])};
        };
        const auto what_precedes = [&](const Turn& turn, Age age) {
            const Turn* previous = nullptr;
            for (const Turn& other : all)
                if (other.order.at(age) < turn.order.at(age) &&
                    (!previous || other.order.at(age) > previous->order.at(age)))
                    previous = &other;
            return previous ? "after " + sides_of(*previous).at(age).text : "first";
        };
        const std::vector<bool> has_moved =
            out_of_turn(transformed(all, [](const Turn& turn) { return turn.order[newer]; }));
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (!has_moved[i] ||
                (all[i].thing == Thing::arrow && moved_parts_.contains(all[i].items[newer])))
                continue;
            // In a drawing, it may only have been brought to the front.
            if (const Sides sides = sides_of(all[i]);
                !is_same_place(sides[older].place, sides[newer].place))
                add(all[i].thing, Action::moved, sides,
                    {what_precedes(all[i], older), what_precedes(all[i], newer)});
        }
    }

    /// New numbers are no news once a message has come, gone or moved.
    void compare_numbers() {
        const bool is_expected = std::ranges::any_of(list_.edits(), [](const Edit& edit) {
            return edit.thing == Thing::arrow &&
                   (edit.action == Action::moved || edit.before.exists != edit.after.exists);
        });
        for (const Pair pair : parts_) {
            const std::array numbers{pairing_.part(older, pair[older]).number,
                                     pairing_.part(newer, pair[newer]).number};
            if (numbers[older] != numbers[newer] && is_expected)
                has_more_ = true;
            else if (numbers[older] != numbers[newer])
                add(Thing::arrow, Action::renumbered, sides_for_parts(pair), numbers);
        }
    }

    /// Whether nearly all that is in both pictures is where it was.
    bool is_layout_steady() const {
        const auto stays = [&](Pair pair) {
            return is_same_place(pairing_.part(older, pair[older]).box,
                                 pairing_.part(newer, pair[newer]).box);
        };
        return static_cast<double>(std::ranges::count_if(parts_, stays)) >=
               0.9 * static_cast<double>(parts_.size());
    }

    void add_lone_parts(Age age) {
        const bool names_lines = is_layout_steady();
        for (Index i = 0; i < picture(age).parts.size(); ++i) {
            const Part& part = pairing_.part(age, i);
            if (pairing_.parts.partner_of(age, i) || (part.is_guessed && part.shapes.empty()))
                continue;
            if (part.kind == Part::Kind::line && !names_lines) {
                has_more_ = true;
                continue;
            }
            Edit::Side side = side_for_part(age, i);
            Thing thing = thing_for(part);
            // Its label came or went with it, and is no edit of its own.
            const auto label =
                part.is_guessed && part.caption
                    ? list_.take_lone_label(age, pairing_.label(age, *part.caption).box.centre())
                    : std::nullopt;
            if (label) {
                side.text = thing == Thing::arrow
                                ? picture(age).course_of(part) + ": " + label->text
                                : label->text;
                side.place = side.place.joined(label->place);
            } else if (thing == Thing::element && part.is_guessed) {
                thing = Thing::shape;
                side = {true, '(' + part.shapes.front().look.outline + ')',
                        part.caption ? "round " + side.text : "", side.place};
            } else if (thing == Thing::element && !part.labels.empty()) {
                side.text = picture(age).words_of(part);
            }
            list_.add_lone(age, thing, std::move(side));
        }
    }

    const Pairing& pairing_;
    EditList list_;
    double zoom_;
    std::vector<Pair> labels_;
    std::vector<Pair> parts_;

    // In the newer picture:
    std::set<Index> reworded_labels_;
    std::set<Index> reworded_parts_;
    std::set<Index> moved_parts_;
    bool has_more_ = false;
};

std::ptrdiff_t edited_arrows(const Differences& differences) {
    return std::ranges::count(differences.edits, Thing::arrow, &Edit::thing);
}

Differences compare_contents(const Contents& before, const Contents& after) {
    const Pairing by_place = pair_up(before, after, Exchanges::are_swaps);
    Differences with_swaps = EditFinder(by_place).find();
    if (!by_place.has_exchange)
        return with_swaps;
    // If the arrows have gone with the labels, they were moved.
    const Pairing by_words = pair_up(before, after, Exchanges::are_moves);
    Differences with_moves = EditFinder(by_words).find();
    return edited_arrows(with_moves) < edited_arrows(with_swaps) ? with_moves : with_swaps;
}

/// PlantUML does not name some elements in some layouts, such as the states within a state.
bool has_lost_a_name(const std::vector<Edit>& edits) {
    return std::ranges::any_of(edits, [&](const Edit& element) {
        return element.thing == Thing::element &&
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
    constexpr std::array names{"label", "element", "shape", "arrow", "link"};
    return names.at(static_cast<std::size_t>(thing));
}

std::string_view name_of(Action action) {
    constexpr std::array names{"added",    "removed",    "reworded", "swapped",   "moved",
                               "reversed", "renumbered", "restyled", "recoloured"};
    return names.at(static_cast<std::size_t>(action));
}

std::string describe(const Edit& edit) {
    return std::string(name_of(edit.thing)) + ' ' + std::string(name_of(edit.action));
}

std::string describe(const Edit::Side& side) {
    return side.detail.empty() ? side.text : side.text + " (" + side.detail + ')';
}

} // namespace figrender::review
