#include "base/containers.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "review/comparing/comparison.hpp"
#include "review/comparing/restyling.hpp"

#include <algorithm>

namespace figrender::review {
namespace {

std::optional<Index> owner_of(const Contents& picture, Index label) {
    for (Index i = 0; i < picture.parts.size(); ++i)
        if (const Part& part = picture.parts[i];
            std::ranges::count(part.labels, label) > 0 ||
            (part.kind == Part::Kind::arrow && part.caption == label))
            return i;
    return std::nullopt;
}

/// "on a → b" or "in Cart". Empty if nothing has it.
std::string whereabouts_of(const Contents& picture, Index label) {
    const auto owner = owner_of(picture, label);
    if (!owner)
        return {};
    const Part& part = picture.parts[*owner];
    return part.kind == Part::Kind::arrow ? "on " + picture.course_of(part)
                                          : "in " + picture.name_of(*owner);
}

/// Its lines as one label.
Label label_for(const Passage& passage, const Contents& picture) {
    Label whole{passage.text, passage.box};
    for (Index i = passage.first; i <= passage.last; ++i) {
        const Label& line = picture.labels[i];
        whole.look.colours.insert(line.look.colours.begin(), line.look.colours.end());
        whole.look.style = std::max(whole.look.style, line.look.style);
        whole.look.size = std::max(whole.look.size, line.look.size);
        append(whole.glyphs, line.glyphs);
    }
    return whole;
}

/// Where the words differ, the letters that they share must have glyphs that they share.
bool has_another_font(const Label& old, const Label& fresh) {
    constexpr std::ptrdiff_t enough_letters = 3; // Fewer may all be in ligatures.
    if (old.glyphs.empty() || fresh.glyphs.empty())
        return false;
    if (old.text == fresh.text)
        return old.glyphs != fresh.glyphs;
    const std::u32string letters = to_code_points(old.text);
    const std::u32string others = to_code_points(fresh.text);
    const auto is_shared = [&](char32_t letter) {
        return letter > ' ' && others.find(letter) != std::u32string::npos;
    };
    return std::ranges::count_if(std::set(letters.begin(), letters.end()), is_shared) >=
               enough_letters &&
           std::ranges::find_first_of(old.glyphs, fresh.glyphs) == old.glyphs.end();
}

void compare_setting(Comparison& comparison, const Label& old, const Label& fresh,
                     std::optional<Index> owner) {
    const Sides sides{{{.exists = true, .text = old.text, .place = old.box},
                       {.exists = true, .text = fresh.text, .place = fresh.box}}};
    Look look = fresh.look;
    if (has_another_font(old, fresh))
        look.style.insert("another font, weight or slant");
    // A translation is made smaller to fit, down to this share.
    constexpr double smallest_fit = 0.69;
    if (old.text != fresh.text &&
        std::min(look.size, old.look.size) > smallest_fit * std::max(look.size, old.look.size))
        look.size = old.look.size;
    comparison.compare_looks(Thing::label, old.look, look, sides, owner);
}

void add_changed_words(Comparison& comparison, const ChangedWords& words) {
    const auto owner = words.owner ? std::optional(words.owner->at(newer)) : std::nullopt;
    const auto side_for = [](const Passage& passage) {
        return Edit::Side{
            .exists = true, .text = passage.text, .place = passage.box, .words = passage.text};
    };
    const auto& [old, fresh] = words.sides;
    if (old && fresh) {
        const Contents& before = comparison.picture(older);
        const Contents& after = comparison.picture(newer);
        comparison.add(Thing::label, Action::reworded, {side_for(*old), side_for(*fresh)},
                       {whereabouts_of(before, old->first), whereabouts_of(after, fresh->first)},
                       owner);
        return compare_setting(comparison, label_for(*old, before), label_for(*fresh, after),
                               owner);
    }
    for (const Age age : ages) {
        if (const auto& passage = words.sides.at(age)) {
            Edit::Side side = side_for(*passage);
            side.detail = whereabouts_of(comparison.picture(age), passage->first);
            comparison.add_lone(age, Thing::label, std::move(side), owner);
        }
    }
}

/// If the lines have grown with the text, it is the scale that has changed, and that is layout.
void compare_size_of_all_text(Comparison& comparison) {

    const auto has_grown_too = [&](Pair pair) {
        const std::vector<Shape>& old = comparison.pairing.part(older, pair[older]).shapes;
        const std::vector<Shape>& fresh = comparison.pairing.part(newer, pair[newer]).shapes;
        return !old.empty() && !fresh.empty() && old.front().look.size > 0 &&
               is_about(old.front().look.size * comparison.zoom, fresh.front().look.size);
    };
    if (is_about(comparison.zoom, 1) || std::ranges::any_of(comparison.part_pairs, has_grown_too))
        return;
    const auto side = [&](Age age) {
        return Edit::Side{
            .exists = true, .text = "most text", .place = comparison.picture(age).background.box};
    };
    comparison.add(Thing::label, Action::restyled, {side(older), side(newer)},
                   {"", format_number(comparison.zoom, 2) + " times as large"});
}

void compare_description(Comparison& comparison, const std::string& old, const std::string& fresh) {
    if (old == fresh)
        return;
    const Action action = old.empty()     ? Action::added
                          : fresh.empty() ? Action::removed
                                          : Action::reworded;
    comparison.add(Thing::description, action, {{{!old.empty(), old}, {!fresh.empty(), fresh}}},
                   {});
}

} // namespace

void compare_labels(Comparison& comparison) {
    for (const ChangedWords& words : comparison.pairing.changed_words)
        add_changed_words(comparison, words);
    for (const Pair pair : comparison.label_pairs) {
        const Label& old = comparison.pairing.label(older, pair[older]);
        const Label& fresh = comparison.pairing.label(newer, pair[newer]);
        if (old.text != fresh.text)
            continue;
        if (!is_same_place(old.box, fresh.box))
            comparison.note(Rest::layout);
        if (old.look.key() != fresh.look.key() || old.look.size != fresh.look.size ||
            old.glyphs != fresh.glyphs)
            compare_setting(comparison, old, fresh,
                            owner_of(comparison.picture(newer), pair[newer]));
    }
    compare_size_of_all_text(comparison);
    const auto& descriptions = comparison.picture(newer).descriptions;
    for (std::size_t i = 0; i < descriptions.size(); ++i)
        compare_description(comparison, comparison.picture(older).descriptions.at(i),
                            descriptions.at(i));
}

} // namespace figrender::review
