#include "base/strings.hpp"
#include "base/unicode.hpp"
#include "producers/spec/reading/parse.hpp"
#include "producers/spec/reading/texts.hpp"

#include <fmt/format.h>

namespace figrender::spec {
namespace {

std::string without_digits(std::string text) {
    std::erase_if(text, is_ascii_digit);
    return text;
}

/// `a` beside `b`, and `sm0` beside `sm1`, are how people name things.
bool differ_by_a_letter(const std::string& a, const std::string& b) {
    const std::u32string first = to_code_points(a);
    const std::u32string second = to_code_points(b);
    const std::size_t distance = edit_distance(first, second);
    const bool are_swapped = distance == 2 && std::ranges::is_permutation(first, second);
    return std::max(first.size(), second.size()) >= 3 && without_digits(a) != without_digits(b) &&
           (distance == 1 || are_swapped);
}

bool are_neighbours(const Area& a, const Area& b) {
    return a.overlaps({b.columns.grown(1), b.rows}) || a.overlaps({b.columns, b.rows.grown(1)});
}

/// Whether the spec names it only once.
bool is_bare(const Spec& spec, std::size_t index) {
    const Box& box = spec.boxes[index];
    const auto names_it = [&](const Edge& edge) {
        return (!edge.from.is_group && edge.from.index == index) ||
               (!edge.to.is_group && edge.to.index == index);
    };
    return !box.has_entry && box.area.count() == 1 && std::ranges::none_of(spec.edges, names_it) &&
           std::ranges::none_of(spec.cell_edges, names_it);
}

} // namespace

Diagnostics formulas_without_markup(const Spec& spec) {
    for (const Text* text : all_texts(spec))
        for (const Phrase& phrase : text->phrases)
            if (!spec.has_markup && contains(phrase.text, "</latex>"))
                return {diagnose(Severity::warning, phrase.position,
                                 "this formula is drawn as it is written",
                                 "add `markup: true` to the figure")};
    return {};
}

Diagnostics suspect_ids(const Spec& spec) {
    Diagnostics warnings;
    for (std::size_t i = 0; i < spec.boxes.size(); ++i) {
        if (!is_bare(spec, i))
            continue;
        const Box& box = spec.boxes[i];
        for (std::size_t j = 0; j < spec.boxes.size(); ++j) {
            const Box& other = spec.boxes[j];
            // Of two that are both bare, the later is blamed.
            if (!are_neighbours(box.area, other.area) || !differ_by_a_letter(box.id, other.id) ||
                (j > i && is_bare(spec, j)))
                continue;
            warnings.push_back(diagnose(
                Severity::warning, box.title.in(0).position,
                fmt::format("'{}' is one letter away from '{}' beside it, and is a box of its own",
                            box.id, other.id),
                fmt::format("did you mean '{}'? If not, give '{}' an entry in `boxes`", other.id,
                            box.id)));
            break;
        }
    }
    return warnings;
}

} // namespace figrender::spec
