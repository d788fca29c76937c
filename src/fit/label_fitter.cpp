#include "fit/label_fitter.hpp"

#include "base/containers.hpp"
#include "base/strings.hpp"
#include "text/breaks.hpp"
#include "typeset/html_label.hpp"

#include <fmt/format.h>

#include <limits>
#include <span>

namespace figrender::fit {
namespace {

constexpr double unwrapped = std::numeric_limits<double>::infinity();

/// Each try at wrapping is this much narrower than the last.
constexpr double narrowing = 0.92;

/// How many characters would fit is found to within one part in so many.
constexpr std::size_t roughness = 16;

/// No label is the better for more lines than these, beyond those that it has.
constexpr std::size_t most_lines_added = 12;

/// In ems. What is out of line by less than this is left where it is.
constexpr double unnoticed = 0.05;

/// In ems. Labels that start at one edge and are no further apart are lines of one list.
constexpr double list_spacing = 2;

/// In ems.
constexpr double farthest_shadow = 0.3;

/// Latin in a narrow box is read from the bottom up.
constexpr Matrix turn_left{0, -1, 1, 0};

/// The next width to wrap at. The lines of one paragraph can be made about even at one go.
double next_width(const Block& block, bool is_one_paragraph) {
    double length = 0;
    for (const Rect& line : block.lines)
        length += line.width;
    // Where a word will be broken off is not known, so this leaves some room.
    const double even = length / static_cast<double>(block.lines.size()) + 2 * block.em;
    return std::min(block.extent.width * narrowing, is_one_paragraph ? even : unwrapped);
}

Matrix inverted(const Matrix& matrix) {
    return svg::inverse(matrix).value_or(Matrix());
}

/// A column as one line that runs along x, in the frame of `turn_left`.
Block turned(const Block& column) {
    constexpr double baseline_below_middle = 0.3; // Of Latin, in ems.
    const Rect ink = mapped(column.ink(), inverted(turn_left));
    return {{ink},
            {ink.x, ink.centre().y + baseline_below_middle * column.em, ink.width},
            column.em,
            0.5};
}

} // namespace

LabelFitter::LabelFitter(const Label& label, const Outlines& outlines, const FontSet& fonts,
                         const Languages& languages)
    : label_(label), fonts_(fonts), setter_(place(), fonts, languages.translation),
      turn_(turn_of(place().style())) {
    if (place().showing != Text::Showing::in_place)
        return;
    original_ = measure_original(label.translation ? languages.original : languages.translation);
    if (original_.lines.empty())
        return;
    if (label.translation)
        bordered_boxes_ = Setter(place(), fonts, languages.original).bordered_boxes();
    original_.is_column &= original_.lines.size() > 1;
    if (original_.is_column && label.translation && !has_cjk(svg::text_of(*label.translation))) {
        turn_ = turn_left;
        original_ = turned(original_);
    }
    room_.emplace(outlines, place(), frame(), original_);
}

Block LabelFitter::measure_original(const std::string& language) const {
    const Matrix to_frame = inverted(frame());
    Block whole;
    for (const Text* text : label_.originals)
        whole.add(Setter(*text, fonts_, language)
                      .measure_own()
                      .mapped(to_frame * text->to_picture * turn_of(text->style())));
    return whole;
}

double LabelFitter::em() const {
    return original_.mapped(frame()).em;
}

std::optional<Point> LabelFitter::box_size() const {
    std::optional<Point> size = room_->cell_size();
    if (const Shape* const shape = holder(); shape && !size) {
        const Rect bounds = mapped(shape->bounds, inverted(frame()));
        size = {bounds.width, bounds.height};
    }
    return size ? std::optional(Point{size->x / original_.em, size->y / original_.em}) : size;
}

Rect LabelFitter::bounds() const {
    const Rect drawn =
        chosen_ ? mapped(chosen_->block.ink(), placement_.matrix()) : original_.ink();
    return mapped(drawn.joined(original_.ink()), frame());
}

/// One that does not fit is warned of, and must not make its neighbours fail too.
Neighbour LabelFitter::seen_from(const Matrix& to_frame) const {
    const Matrix matrix = to_frame * place().to_picture * turn_;
    std::vector<Rect> original = original_.mapped(matrix).lines;
    if (!chosen_ || !placement_.fits)
        return {original, original};
    return {chosen_->block.mapped(matrix * placement_.matrix()).lines, std::move(original)};
}

Site LabelFitter::site(const Others& others) const {
    return {original_, *room_, across_, down_, [this, others](const Rect& area) {
                std::vector<Neighbour> neighbours;
                for (const LabelFitter* other : others(mapped(area.grown(original_.em), frame())))
                    if (other != this)
                        neighbours.push_back(other->seen_from(inverted(frame())));
                return neighbours;
            }};
}

/// In this label's frame.
Block LabelFitter::original_of(const LabelFitter& other) const {
    return other.original_.mapped(inverted(frame()) * other.place().to_picture * other.turn_);
}

/// Those whose originals are near enough to this one's to be in one list with it.
std::vector<const LabelFitter*> LabelFitter::within_list_spacing(const Others& others) const {
    const Rect around = original_.ink().grown(list_spacing * original_.em);
    std::vector<const LabelFitter*> found = others(mapped(around, frame()));
    std::erase_if(found, [&](const LabelFitter* other) {
        return separation(around, original_of(*other).ink()) >= 0;
    });
    return found;
}

std::vector<const LabelFitter*> LabelFitter::siblings(const Others& others) const {
    const double slack = unnoticed * original_.em;
    std::vector<const LabelFitter*> found = within_list_spacing(others);
    std::erase_if(found, [&](const LabelFitter* other) {
        const Block block = original_of(*other);
        const auto place_across = [&](const Block& each) {
            return each.extent.x + each.extent.width * original_.anchor;
        };
        const bool lines_up = std::abs(place_across(block) - place_across(original_)) < slack ||
                              std::abs(block.extent.y - original_.extent.y) < slack;
        return other == this || std::abs(block.em - original_.em) > slack ||
               block.anchor != original_.anchor || other->holder() != holder() || !lines_up;
    });
    return found;
}

void LabelFitter::align(const Others& others, bool is_padded_alike) {
    const Rect own = original_.extent;
    const auto starts_alike = [&](const LabelFitter* other) {
        const Block block = original_of(*other);
        return std::abs(block.extent.x - own.x) < unnoticed * original_.em &&
               std::abs(block.extent.width - own.width) > original_.em / 2;
    };
    across_ = room_->across(is_padded_alike ||
                            std::ranges::any_of(within_list_spacing(others), starts_alike));
    down_ = room_->down(across_);
}

bool LabelFitter::is_copy_of(const LabelFitter& other) const {
    const auto words_of = [](const Label& label) {
        return svg::text_of(label.translation ? *label.translation
                                              : *label.originals.front()->node);
    };
    const Rect own = original_.ink();
    const Rect theirs = original_of(other).ink();
    return svg::distance({own.x, own.y}, {theirs.x, theirs.y}) +
                   std::abs(own.width - theirs.width) <
               farthest_shadow * original_.em &&
           label_.translation.has_value() == other.label_.translation.has_value() &&
           place().is_html() == other.place().is_html() &&
           words_of(label_) == words_of(other.label_);
}

void LabelFitter::follow(const LabelFitter& other) {
    placement_ = other.placement_;
    // Each is scaled about its own origin.
    const double shrinking = 1 - scale_at(placement_.step);
    placement_.shift.x += (original_.extent.x - other.original_.extent.x) * shrinking;
    placement_.shift.y += (original_.extent.y - other.original_.extent.y) * shrinking;
    if (const auto& setting = other.chosen_; setting && label_.translation)
        chosen_ = setting->width
                      ? setter_.set(*label_.translation, *setting->width, setting->anchor)
                      : setter_.set_as_html(*label_.translation);
}

/// The narrowest for each number of lines, so that its lines are most alike in length.
std::vector<Setting> LabelFitter::settings_of(const Node& translation) const {
    if (label_.is_scattered)
        return {setter_.set(translation, unwrapped, original_.anchor)};
    if (original_.is_column)
        return {setter_.set(translation, 0, across_.share)};
    std::vector<Setting> settings{setter_.set(translation, unwrapped, across_.share)};
    const std::size_t fewest_lines = settings.front().block.lines.size();
    while (fewest_lines > 0) {
        const double width = next_width(settings.back().block, fewest_lines == 1);
        if (width < original_.em)
            break;
        Setting narrower = setter_.set(translation, width, across_.share);
        // The other lines are to be lined up with a word that is too long.
        if (const double widest = narrower.block.extent.width + unnoticed * original_.em;
            widest > width)
            narrower = setter_.set(translation, widest, across_.share);
        const std::size_t lines = narrower.block.lines.size();
        if (lines > fewest_lines + most_lines_added ||
            narrower.block.extent.width >
                settings.back().block.extent.width - unnoticed * original_.em)
            break;
        if (settings.size() > 1 && settings.back().block.lines.size() == lines)
            settings.pop_back();
        settings.push_back(std::move(narrower));
    }
    // A background is as wide as the width that was asked for.
    for (Setting& setting : std::span(settings).subspan(1))
        if (const Block& block = setting.block; block.has_background)
            if (Setting snug = setter_.set(translation, block.extent.width + unnoticed * block.em,
                                           across_.share);
                snug.block.lines.size() == block.lines.size())
                setting = std::move(snug);
    return settings;
}

/// Whether HTML's own wrapping has left a letter or two alone on a line.
bool LabelFitter::has_stray_line(const Block& block) const {
    const auto [shortest, longest] = std::ranges::minmax(block.lines, {}, &Rect::width);
    return place().is_html() && label_.translation && shortest.width < longest.width / 3 &&
           setter_.set(*label_.translation, unwrapped, 0).block.lines.size() < block.lines.size();
}

/// As the drawing itself would have it, if that keeps the original's alignment and fits.
std::optional<Setting> LabelFitter::as_it_comes(const Site& site) const {
    const Node& translation = *label_.translation;
    if (original_.is_column || turn_.b == turn_left.b)
        return std::nullopt;
    Setting setting = place().is_html() ? setter_.set_as_html(translation)
                                        : setter_.set(translation, unwrapped, original_.anchor);
    if (setting.block.lines.empty())
        return setting;
    const Point shift = site.shift_for(setting.block, 1);
    // Such a label's own boxes say where more lines go.
    const bool places_itself = place().is_html() && !typeset::clips_its_label(translation);
    const bool is_aligned =
        label_.is_scattered ||
        (std::abs(shift.x) < unnoticed * original_.em &&
         (across_.share == original_.anchor || setting.block.lines.size() == 1) &&
         (places_itself || std::abs(shift.y) < unnoticed * original_.em));
    const Crowding crowding = site.crowding_of(setting.block);
    // HTML wraps by itself, with no regard for what is above and below.
    const bool has_grown = setting.block.lines.size() > original_.lines.size();
    if (!is_aligned || crowding.overlap > 0 || crowding.overrun > 0 ||
        (has_grown && crowding.is_tight) || has_stray_line(setting.block))
        return std::nullopt;
    return setting;
}

void LabelFitter::fit(const Others& others, int first_step) {
    const Site where = site(others);
    if (!label_.translation) {
        placement_ = {.step = first_step,
                      .shift = where.shift_for(original_, scale_at(first_step)),
                      .fits = true};
        return;
    }
    if (auto setting = first_step == 0 ? as_it_comes(where) : std::nullopt) {
        // With no ink it takes no room.
        if (setting->block.lines.empty())
            setting->block = original_;
        chosen_ = std::move(setting);
        placement_ = {.fits = true};
        return;
    }
    if (wrappings_.empty())
        wrappings_ = settings_of(*label_.translation);
    if (wrappings_.front().block.lines.empty())
        wrappings_.front().block = original_;
    const Placement found = where.place(wrappings_, first_step);
    if (found.fits || !chosen_ || !placement_.fits) {
        chosen_ = wrappings_[found.setting];
        placement_ = found;
    }
}

std::size_t LabelFitter::excess(const Others& others) const {
    const Site where = site(others);
    const std::string text = svg::text_of(*label_.translation);
    const std::vector<std::size_t> ends = grapheme_ends(text);
    std::size_t fitting = 0;
    for (std::size_t too_many = ends.size(); too_many - fitting > 1 + fitting / roughness;) {
        const std::size_t middle = (fitting + too_many) / 2;
        const std::vector<Setting> settings =
            settings_of(slice(*label_.translation, 0, ends[middle - 1]));
        (settings.front().block.lines.empty() || where.has_room_for(settings) ? fitting
                                                                              : too_many) = middle;
    }
    return ends.size() - fitting;
}

double LabelFitter::room(const Others& others) const {
    const bool can_wrap = !label_.is_scattered;
    return label_.translation ? site(others).most_text(can_wrap) : 0;
}

void LabelFitter::append_matrix(Node& node, const Matrix& matrix) const {
    const auto number = [](double value) { return format_number(value, 4); };
    const std::string written =
        fmt::format("matrix({} {} {} {} {} {})", number(matrix.a), number(matrix.b),
                    number(matrix.c), number(matrix.d), number(matrix.e), number(matrix.f));
    if (written != "matrix(1 0 0 1 0 0)")
        svg::append_transform(node, written);
}

/// It keeps the padding that it had.
void LabelFitter::resize_backing() const {
    const Shape& backing = *room_->backing();
    const Matrix to_backing = inverted(backing.to_picture) * place().to_picture * turn_;
    const Rect old = mapped(backing.bounds, inverted(frame()));
    const Rect before = original_.extent;
    const Rect after = mapped(chosen_->block.extent, placement_.matrix());
    const double scale = scale_at(placement_.step);
    const double padding = std::max(0.0, old.width - before.width) / 2;
    const Rect resized{after.x - padding, after.y - (before.y - old.y) * scale,
                       after.width + 2 * padding,
                       after.height + (old.height - before.height) * scale};
    for (auto& [name, value] : svg::rect_element(mapped(resized, to_backing), {}).attributes)
        backing.node->attributes[name] = value;
}

void LabelFitter::commit() {
    if (!label_.translation) {
        for (const Text* text :
             placement_.step == 0 ? std::vector<const Text*>() : label_.originals) {
            const Matrix to_own = inverted(text->to_picture) * place().to_picture * turn_;
            append_matrix(*text->node, to_own * placement_.matrix() * inverted(to_own));
        }
        return;
    }
    if (chosen_ && room_->backing())
        resize_backing();
    Node node = chosen_ ? chosen_->node : *label_.translation;
    if (chosen_) {
        append_matrix(node, turn_ * placement_.matrix() * inverted(turn_of(place().style())));
        if (!bordered_boxes_.empty()) {
            bordered_boxes_.push_back(std::move(node));
            node = {"g", {{"stroke", "none"}, {"fill-opacity", "1"}}, std::move(bordered_boxes_)};
        }
        if (const std::string_view own = place().node->get("transform"); !own.empty())
            node.attributes["transform"] =
                trim(std::string(own) + ' ' + std::string(node.get("transform")));
    }
    for (const Text* text : label_.originals) {
        // Its tooltips stay, and they come first.
        std::erase_if(text->node->children, [](const Node& child) {
            return !is_one_of(child.name, {"title", "desc"});
        });
        node.children.insert(node.children.begin(), text->node->children.begin(),
                             text->node->children.end());
        *text->node = {"text"};
    }
    *place().node = std::move(node);
}

} // namespace figrender::fit
