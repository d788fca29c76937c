#include "fit/room.hpp"

#include <limits>
#include <span>

namespace figrender::fit {
namespace {

constexpr double far = std::numeric_limits<double>::infinity();

// All of these are in ems.
constexpr double margin = 0.12;      ///< Between a label and anything else.
constexpr double easy_margin = 0.25; ///< From a line, where there is room for it.
constexpr double spacing = 0.28;     ///< Between two labels: about that between two lines.
constexpr double easy_spacing =
    0.55; ///< From another label, which is not to be read as its next line.
constexpr double side_margin = 0.1;   ///< More at the ends of its lines, where the eye wants more.
constexpr double deepest_graze = 0.3; ///< A line that is deeper in a label crosses it.
constexpr double snug_padding = 0.6; ///< Of a backing. With more it is one only if it hides a line.
constexpr double widest_padding = 1.5;
constexpr double farthest_side = 40; ///< Of a room that a label could be centred in.
constexpr double beside = 1;         ///< As near as this, a label belongs to what it is next to.
constexpr double rounding = 1e-3;

Rect widened(const Rect& line, double by) {
    return {line.x - by, line.y, line.width + 2 * by, line.height};
}

template <typename Outline>
double least_separation(const std::vector<Rect>& lines, double em, const Outline& outline) {
    double least = far;
    for (const Rect& line : lines)
        least = std::min(least, separation(widened(line, side_margin * em), outline));
    return least;
}

/// How deep a segment lies in the space between two lines.
double depth_between(const std::vector<Rect>& lines, const Segment& segment) {
    double deepest = 0;
    for (std::size_t i = 1; i < lines.size(); ++i) {
        const Rect& upper = lines[i - 1];
        const double left = std::max(upper.x, lines[i].x);
        const Rect space{left, upper.bottom(), std::min(upper.right(), lines[i].right()) - left,
                         lines[i].y - upper.bottom()};
        if (space.width > 0 && space.height > 0)
            deepest = std::max(deepest, -separation(space, segment));
    }
    return deepest;
}

bool is_closed(const Shape& shape) {
    return !shape.fill.empty() || shape.contours.front().is_closed;
}

bool holds(const Rect& outer, const Rect& inner) {
    return outer.holds({inner.x, inner.y}) && outer.holds({inner.right(), inner.bottom()});
}

/// The share before the place on which all lines agree, if they agree on only one.
std::optional<double> anchor_of_lines(const Block& block) {
    std::optional<double> best;
    double least = far;
    double second = far;
    for (const double share : {0.0, 0.5, 1.0}) {
        const auto place = [&](const Rect& line) { return line.x + line.width * share; };
        const auto [low, high] = std::ranges::minmax(block.lines, {}, place);
        const double spread = place(high) - place(low);
        second = std::min(second, std::max(least, spread));
        if (spread < least) {
            least = spread;
            best = share;
        }
    }
    return second > 2 * least + block.em / 4 ? best : std::nullopt;
}

} // namespace

Crowding Room::Walls::crowding(const std::vector<Rect>& lines, double limit) const {
    Rect all = lines.front();
    for (const Rect& line : lines)
        all = all.joined(line);
    all = widened(all, side_margin * em_);

    Crowding found;
    const auto count = [&](const auto& wall) {
        if (separation(all, wall.outline) >= std::max(wall.easy_gap, 0.0))
            return false;
        const double gap = least_separation(lines, em_, wall.outline);
        (wall.is_crossed ? found.overrun : found.overlap) +=
            std::max(0.0, (wall.gap - gap) / em_ - rounding);
        found.contact = std::max(found.contact, std::min(-gap / em_, deepest_graze));
        found.is_tight |= !wall.is_crossed && gap < wall.easy_gap - rounding * em_;
        return true;
    };
    for (auto wall = lines_.begin(); wall != lines_.end() && found.overlap <= limit; ++wall)
        if (count(*wall) && !wall->may_pass_between_lines)
            found.overlap += depth_between(lines, wall->outline) / em_;
    for (auto wall = labels_.begin(); wall != labels_.end() && found.overlap <= limit; ++wall)
        count(*wall);
    return found;
}

Room::Room(const Outlines& outlines, const Text& place, const Matrix& frame, Block original)
    : outlines_(outlines), place_(place), to_picture_(frame),
      to_frame_(svg::inverse(frame).value_or(Matrix())), original_(std::move(original)),
      ink_(original_.ink()), core_{ink_.x + ink_.width / 4, ink_.y + ink_.height / 4,
                                   ink_.width / 2, ink_.height / 2} {
    find_backing();
    find_holder();
    find_lines_under();
}

const Shape* Room::holder() const {
    return holder_ ? &outlines_.scene().shapes[*holder_] : nullptr;
}

const Shape* Room::backing() const {
    return backing_ ? &outlines_.scene().shapes[*backing_] : nullptr;
}

Segment Room::in_frame(const Segment& segment) const {
    return {to_frame_(segment.from), to_frame_(segment.to)};
}

bool Room::hides_a_line(std::size_t shape) const {
    return std::ranges::any_of(
        outlines_.lines_near(mapped(core_, to_picture_)), [&](const Outlines::Line* line) {
            return line->shape < shape && outlines_.scene().shapes[line->shape].stroke_width > 0 &&
                   separation(core_, in_frame(line->segment)) < 0;
        });
}

void Room::find_backing() {
    for (const std::size_t index : outlines_.shapes_near(mapped(ink_, to_picture_))) {
        const Shape& shape = outlines_.scene().shapes[index];
        const Rect bounds = mapped(shape.bounds, to_frame_);
        if (!shape.node || index >= place_.shapes_before || shape.stroke_width > 0 ||
            shape.fill.empty() || !holds(bounds, core_))
            continue;
        const auto pads_by = [&](double ems) {
            // Its tool may have measured the text with a wider font.
            return holds(widened(ink_.grown(ems * original_.em), ink_.width / 10), bounds);
        };
        const bool is_unseen = shape.is_in_mask || outlines_.blends_in(index);
        if (pads_by(snug_padding) ? is_unseen || hides_a_line(index)
                                  : pads_by(widest_padding) && is_unseen && hides_a_line(index))
            backing_ = index;
    }
}

void Room::find_holder() {
    const Point centre = to_picture_(ink_.centre());
    const Rect core = mapped(core_, to_picture_);
    const auto area = [](const Shape& shape) { return shape.bounds.width * shape.bounds.height; };
    for (const std::size_t index : outlines_.shapes_near({centre.x, centre.y})) {
        const Shape& shape = outlines_.scene().shapes[index];
        if (index == backing_ || !shape.is_painted() || !is_closed(shape) ||
            !holds(shape.bounds, core) || !shapes::fills(shape.contours, centre, true))
            continue;
        // Even a shape that cannot be seen ends where the line that it hides comes out.
        if (outlines_.blends_in(index) && (backing_ || !hides_a_line(index)))
            continue;
        if (!holder_ || area(shape) <= area(*holder()))
            holder_ = index;
        if (shape.is_opaque && index < place_.shapes_before &&
            holds(shape.bounds, mapped(ink_, to_picture_)))
            ground_ = index;
    }
}

void Room::find_lines_under() {
    const bool is_covered = backing_ || original_.has_background;
    // What is covered may pass anywhere between the top and the bottom.
    const Rect middle = is_covered ? Rect{core_.x, ink_.y, core_.width, ink_.height} : core_;
    std::map<std::size_t, std::set<std::size_t>> by_shape;
    for (const Outlines::Line* line : outlines_.lines_near(mapped(ink_, to_picture_))) {
        const Segment segment = in_frame(line->segment);
        const bool is_in_ink =
            least_separation(original_.lines, 0, segment) < -deepest_graze * original_.em / 2;
        if (line->shape != holder_ && separation(middle, segment) < 0 &&
            (is_covered || (is_in_ink && !is_closed(outlines_.scene().shapes[line->shape])))) {
            by_shape[line->shape].insert(line->stretch);
            const Rect way = segment.bounds();
            if (!(line->shape < ground_))
                (way.width > way.height ? is_on_level_line_ : is_on_upright_line_) = true;
        }
    }
    for (auto& [shape, stretches] : by_shape) {
        if (stretches.size() > 1 && outlines_.scene().shapes[shape].contours.size() > 1)
            shapes_under_.insert(shape);
        stretches_under_.merge(stretches);
    }
}

bool Room::counts(const Outlines::Line& line) const {
    const bool is_hidden =
        line.shape < ground_ || (outlines_.blends_in(line.shape) &&
                                 line.shape < place_.shapes_before && line.shape != holder_);
    return !is_hidden && line.shape != backing_ && !shapes_under_.contains(line.shape) &&
           !stretches_under_.contains(line.stretch);
}

/// `reach` is half the width of its stroke.
Room::Walls::Wall<Segment> Room::wall_for(const Segment& segment, double reach,
                                          bool can_be_crossed) const {
    const double em = original_.em;
    const double gap = least_separation(original_.lines, em, segment);
    return {segment, std::min(gap, reach + margin * em), std::min(gap, reach + easy_margin * em),
            can_be_crossed && gap < -(deepest_graze + side_margin) * em,
            gap < 0 || depth_between(original_.lines, segment) > 0};
}

std::vector<Room::Walls::Wall<Segment>> Room::lines_within(const Rect& area) const {
    std::vector<Walls::Wall<Segment>> walls;
    const auto add = [&](const Segment& in_picture, double reach, bool can_be_crossed) {
        if (const Segment segment = in_frame(in_picture); separation(area, segment) < reach)
            walls.push_back(wall_for(segment, reach, can_be_crossed));
    };
    const double scale = std::hypot(to_frame_.a, to_frame_.b);
    for (const Outlines::Line* line : outlines_.lines_near(mapped(area, to_picture_))) {
        const Shape& shape = outlines_.scene().shapes[line->shape];
        const bool would_cover = line->shape >= place_.shapes_before && !shape.fill.empty();
        if (counts(*line))
            add(line->segment, shape.stroke_width * scale / 2,
                line->shape != holder_ && !would_cover);
    }
    const std::size_t first_cutting = walls.size();
    Clip all{.outer = place_.clip};
    if (const auto& edge = outlines_.scene().edge)
        all.contours.push_back({edge->corners()});
    for (const Clip* clip = &all; clip; clip = clip->outer.get())
        for (const Contour& contour : clip->contours)
            for (const Segment& segment : segments_of(contour, true))
                add(segment, 0, false);
    // That the original is cut off is no reason for its translation to be.
    for (auto& wall : std::span(walls).subspan(first_cutting))
        if (wall.gap < -(deepest_graze + side_margin) * original_.em)
            wall.gap = wall.easy_gap = 0;
    return walls;
}

Room::Walls Room::walls_within(const Rect& area, const std::vector<Neighbour>& neighbours) const {
    const double em = original_.em;
    const Rect reach = area.grown((easy_spacing + side_margin) * em);
    Walls walls;
    walls.em_ = em;
    walls.lines_ = lines_within(reach);
    for (const Neighbour& neighbour : neighbours) {
        double gap = far;
        for (const Rect& line : neighbour.original_lines)
            gap = std::min(gap,
                           least_separation(original_.lines, em, widened(line, side_margin * em)));
        for (const Rect& line : neighbour.lines)
            if (const Rect wide = widened(line, side_margin * em); separation(reach, wide) < 0)
                walls.labels_.push_back({wide, std::min(gap, spacing * em),
                                         std::min(gap, easy_spacing * em),
                                         gap < -(deepest_graze + 2 * side_margin) * em});
    }
    return walls;
}

Room::Gaps Room::gaps(double Point::*along, double Point::*other) const {
    const Point centre = ink_.centre();
    Point start = centre;
    Point end = centre;
    const double half = Point{ink_.width, ink_.height}.*along / 2;
    start.*along -= half + farthest_side * original_.em;
    end.*along += half + farthest_side * original_.em;
    Gaps found{far, far};
    for (const auto& wall : lines_within(Segment{start, end}.bounds().grown(rounding))) {
        const auto [from, to] = wall.outline;
        if (wall.is_crossed || (from.*other < centre.*other) == (to.*other < centre.*other))
            continue;
        const double offset = std::lerp(from.*along, to.*along,
                                        (centre.*other - from.*other) / (to.*other - from.*other)) -
                              centre.*along;
        double& gap = offset < 0 ? found.before : found.after;
        gap = std::min(gap, std::abs(offset) - half);
    }
    return found;
}

/// Of a text frame around it, or an icon or an arrow just above or below.
std::optional<double> Room::centre_of_shape_nearby(double tolerance) const {
    const Rect around = ink_.grown(beside * original_.em);
    std::optional<double> nearest;
    for (const std::size_t index : outlines_.shapes_near(mapped(around, to_picture_))) {
        const Rect bounds = mapped(outlines_.scene().shapes[index].bounds, to_frame_);
        const double offset = std::abs(bounds.centre().x - ink_.centre().x);
        const bool starts_alike =
            std::abs(bounds.x - ink_.x) < std::max(offset, margin * original_.em);
        if (index != backing_ && separation(around, bounds) < 0 && offset < tolerance &&
            !starts_alike) {
            tolerance = offset;
            nearest = bounds.centre().x;
        }
    }
    return nearest;
}

Alignment Room::across(bool shares_left_edge) const {
    const double em = original_.em;
    const auto by_share = [&](double share) {
        return Alignment{share, original_.extent.x + original_.extent.width * share};
    };
    // The font that is drawn may be wider or narrower than the one that the author saw.
    const double tolerance = em / 4 + (original_.anchor == 0 ? ink_.width / 16 : 0);
    const auto [before, after] = gaps(&Point::x, &Point::y);
    const bool is_in_middle = std::abs(before - after) / 2 < tolerance;
    if (original_.anchor != 0)
        return {original_.anchor, by_share(original_.anchor).at,
                (is_in_middle || is_on_upright_line_) && original_.anchor != 1};

    const std::optional<double> of_lines = anchor_of_lines(original_);
    if (of_lines ? *of_lines != 0.5 : shares_left_edge)
        return by_share(of_lines.value_or(0));
    if (is_in_middle)
        return {0.5, ink_.centre().x + (after - before) / 2, true};
    if (const auto centre = centre_of_shape_nearby(tolerance))
        return {0.5, *centre};
    const bool leans_right = after < beside * em && before > 2 * beside * em;
    return by_share(of_lines.value_or(leans_right ? 1 : 0));
}

std::optional<Point> Room::cell_size() const {
    const Gaps across = gaps(&Point::x, &Point::y);
    const Gaps down = gaps(&Point::y, &Point::x);
    if (!(std::abs(across.before - across.after) < original_.em &&
          std::abs(down.before - down.after) < original_.em))
        return std::nullopt;
    return Point{across.before + ink_.width + across.after, down.before + ink_.height + down.after};
}

std::optional<double> Room::left_padding() const {
    const double gap = gaps(&Point::x, &Point::y).before - (ink_.x - original_.extent.x);
    return original_.anchor == 0 && gap < 2 * beside * original_.em
               ? std::optional(gap / original_.em)
               : std::nullopt;
}

Alignment Room::down(const Alignment& across) const {
    const double em = original_.em;
    const auto [above, below] = gaps(&Point::y, &Point::x);
    const bool is_in_middle = std::abs(above - below) / 2 < em / 3;
    // Near only one line, it grows away from that.
    const bool is_nearer_one =
        std::abs(above - below) > beside * em && std::min(above, below) < beside * em;
    // An item of a list grows downward, and its first line stays by its bullet.
    const double usual_share = across.share == 0 && !is_in_middle ? 0 : 0.5;
    const double share = is_on_level_line_ ? 0.5
                         : !is_nearer_one  ? usual_share
                         : above < below   ? 0
                                           : 1;
    return {share, original_.extent.y + original_.extent.height * share,
            is_in_middle || is_on_level_line_};
}

} // namespace figrender::fit
