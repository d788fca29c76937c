#include "review/comparing/comparison.hpp"

#include <algorithm>

namespace figrender::review {
namespace {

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

bool is_tab_of_frame(const Contents& picture, const Part& shape) {
    return std::ranges::any_of(picture.parts, [&](const Part& frame) {
        return frame.box.width > shape.box.width &&
               svg::distance({frame.box.x, frame.box.y}, {shape.box.x, shape.box.y}) < 1;
    });
}

/// A note is about the participants that it lies over, or else the nearest.
void compare_note(Comparison& comparison, Pair note, const std::vector<Pair>& participants) {
    Details details;
    std::array<std::vector<Pair>, 2> about;
    for (const Age age : ages) {
        const Part& part = comparison.pairing.part(age, note.at(age));
        if (!part.is_guessed || !part.caption || part.shapes.empty() ||
            part.shapes.front().look.outline != "outline" ||
            is_tab_of_frame(comparison.picture(age), part))
            return;
        const auto away = [&](Pair each) {
            return distance_to(
                part.box, {comparison.pairing.part(age, each.at(age)).box.centre().x, part.box.y});
        };
        const double least = away(std::ranges::min(participants, {}, away));
        std::ranges::copy_if(participants, std::back_inserter(about.at(age)),
                             [&](Pair each) { return away(each) == least; });
        details.at(age) = "at " + comparison.picture(age).name_of(about.at(age).front().at(age));
    }
    if (std::ranges::find_first_of(about[older], about[newer]) == about[older].end())
        comparison.add(Thing::element, Action::moved, comparison.sides_for_parts(note), details);
}

/// How far down each dashed rule lies, between the sections of a frame or round it.
std::vector<double> section_rules_of(const Contents& picture) {
    std::vector<double> rules;
    for (const Part& part : picture.parts)
        if (part.kind == Part::Kind::line && !part.shapes.front().look.style.empty())
            for (std::size_t i = 1; i < part.line.size(); ++i)
                if (part.line[i].y == part.line[i - 1].y)
                    rules.push_back(part.line[i].y);
    return rules;
}

void compare_sections(Comparison& comparison, const std::vector<Pair>& messages) {
    const std::array rules{section_rules_of(comparison.picture(older)),
                           section_rules_of(comparison.picture(newer))};
    if (rules[older].size() != rules[newer].size())
        return;
    for (const Pair message : messages) {
        const auto section = [&](Age age) {
            const double level = comparison.pairing.part(age, message.at(age)).line.front().y;
            return std::ranges::count_if(rules.at(age), [&](double rule) { return rule < level; });
        };
        if (section(older) != section(newer))
            comparison.add(Thing::arrow, Action::moved, comparison.sides_for_parts(message),
                           {"", "in another section"});
    }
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

void compare_sequences(Comparison& comparison, const std::vector<Pair>& messages,
                       bool has_new_order) {
    std::vector<Pair> participants;
    std::ranges::copy_if(comparison.part_pairs, std::back_inserter(participants), [&](Pair pair) {
        return !comparison.pairing.part(newer, pair[newer]).name.empty();
    });
    for (const Pair pair : comparison.part_pairs) {
        if (!has_new_order)
            compare_bar(comparison, pair, messages);
        if (!participants.empty())
            compare_note(comparison, pair, participants);
    }
    if (!has_new_order)
        compare_sections(comparison, messages);
    compare_numbers(comparison, messages);
}

} // namespace figrender::review
