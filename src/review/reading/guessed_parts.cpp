#include "base/colour.hpp"
#include "base/strings.hpp"
#include "review/reading/parts.hpp"

#include <algorithm>
#include <cmath>

namespace figrender::review {
namespace {

using shapes::Painted;
using svg::Point;
using svg::Rect;

// Distances, in the units of the viewBox.

constexpr double widest_head = 20;
constexpr double reach = 22;        // From the end of a line, past its head, to what it points at.
constexpr double touching = 1;      // An end that lies on a shape.
constexpr double near_node = 2;     // An end with no head, to the border that it stops at.
constexpr double near_head = 3;     // An end, to a head that is its own.
constexpr double near_arrow = 12;   // A label, to an arrow that it belongs to.
constexpr double cost_of_below = 4; // Added for a label under an arrow: a message's stands above.
constexpr double shortest_lifeline = 40;

double distance_to_border(const Rect& rect, Point point) {
    if (!rect.holds(point))
        return distance_to(rect, point);
    return std::min({point.x - rect.x, rect.x + rect.width - point.x, point.y - rect.y,
                     rect.y + rect.height - point.y});
}

bool may_be_head(const Painted& shape) {
    const auto [least, most] = std::minmax(shape.bounds.width, shape.bounds.height);
    if (most > longest_head || least > widest_head)
        return false;
    // An open head is two short, slanted strokes.
    return is_line(shape) ? shape.node->name == "line" && least > 0
                          : is_one_of(shape.node->name, {"polygon", "path"});
}

void merge_looks(Look& look, const Look& more) {
    Traits both;
    std::ranges::set_union(look.style, more.style, std::inserter(both, both.end()));
    look.style = std::move(both);
    look.colours.insert(more.colours.begin(), more.colours.end());
}

Point end_of(const Part& line, std::size_t end) {
    return end == 0 ? line.line.front() : line.line.back();
}

/// The point that the line comes to that end from.
Point approach_to(const Part& line, std::size_t end) {
    return end == 0 ? line.line[1] : line.line[line.line.size() - 2];
}

class Guesser {
public:
    Guesser(Contents& contents, const Looks& looks)
        : contents_(contents), parts_(contents.parts), looks_(looks) {}

    void run(const std::vector<Drawn>& shapes) {
        const Index first_guessed = parts_.size();
        for (const Drawn& drawn : shapes) {
            if (may_be_head(*drawn.shape) && !holds_a_label(drawn.shape->bounds))
                heads_.push_back({drawn});
            else if (is_line(*drawn.shape))
                add_line(drawn);
            else
                add_element(drawn);
        }
        give_captions();
        for (Head& head : heads_)
            attach(head);
        join_continued_lines();
        for (const Part& line : lines_)
            if (is_lifeline(line))
                lifelines_.push_back(line.box);
        for (Part& line : lines_)
            find_ends(line);
        for (Index i = 0; i < first_guessed; ++i)
            if (parts_[i].kind == Part::Kind::arrow && !parts_[i].is_message)
                complete_named_arrow(i);
        for (Part& line : lines_) {
            line.caption = line.kind == Part::Kind::arrow ? label_of(line) : std::nullopt;
            parts_.push_back(std::move(line));
        }
        for (const Head& head : heads_)
            if (!head.is_attached)
                parts_.push_back(part_of(head.drawn, Part::Kind::line));
    }

private:
    struct Head {
        Drawn drawn;
        bool is_attached = false;
    };

    Part part_of(const Drawn& drawn, Part::Kind kind) const {
        const Rect& box = drawn.shape->bounds;
        return {.kind = kind,
                .is_guessed = true,
                .box = box,
                .order = drawn.order,
                .shapes = {{box, looks_.of_shape(*drawn.shape), drawn.shape->contours}}};
    }

    bool holds_a_label(const Rect& box) const {
        return std::ranges::any_of(contents_.loose_labels, [&](Index i) {
            return box.holds(contents_.labels[i].box.centre());
        });
    }

    void add_element(const Drawn& drawn) {
        // White with no border is the paper behind a label, which no arrow ends at.
        const bool is_white =
            parse_css_colour(drawn.shape->fill).value_or(Rgba()).rgb() == 0xFFFFFF;
        if (is_stroked(*drawn.shape) || !is_white)
            nodes_.push_back(parts_.size());
        parts_.push_back(part_of(drawn, Part::Kind::element));
    }

    /// A frame round other elements is named at its top, if at all.
    bool lies_deep_in_frame(const Rect& words, Index node) const {
        constexpr double lines_of_heading = 3;
        const Rect& frame = parts_[node].box;
        return words.y - frame.y > lines_of_heading * words.height &&
               std::ranges::any_of(nodes_, [&](Index other) {
                   return frame.grown(-1).encloses(parts_[other].box);
               });
    }

    /// An element is known by its first label that is no stereotype, and not that of an element in
    /// it. A tab in its corner, or a second shape that nearly fills it, is a part of it.
    void give_captions() {

        for (const Index label : contents_.loose_labels) {
            std::vector<Index> holders = nodes_;
            const Rect& words = contents_.labels[label].box;
            std::erase_if(holders, [&](Index node) {
                return !parts_[node].box.holds(words.centre()) ||
                       parts_[node].box.height < std::min(words.width, words.height) / 2;
            });
            if (holders.empty() || contents_.labels[label].text.starts_with("«"))
                continue;
            const Rect inner = parts_[std::ranges::min(holders, {}, [&](Index node) {
                                   return parts_[node].box.width * parts_[node].box.height;
                               })].box;
            holders_[label] = inner;
            for (const Index node : holders) {
                Part& element = parts_[node];
                const bool is_its_tab =
                    svg::distance({inner.x, inner.y}, {element.box.x, element.box.y}) < touching;
                if (!element.caption && !lies_deep_in_frame(words, node) &&
                    (is_its_tab || inner.grown(nearly_the_same).encloses(element.box)))
                    element.caption = label;
            }
        }
    }

    /// Lines that are drawn one after another and meet are one.
    void add_line(const Drawn& drawn) {
        const Painted& shape = *drawn.shape;
        Part line = part_of(drawn, Part::Kind::line);
        line.line = shape.contours.front().points;
        for (std::size_t i = 1; i < shape.contours.size(); ++i)
            shapes::lengthen(line.line, shape.contours[i].points);
        if (Part* const last = lines_.empty() ? nullptr : &lines_.back();
            last && shape.node->name == "line" &&
            last->shapes.front().look.key() == line.shapes.front().look.key() &&
            !has_head_at(last->line.back(), last->order, drawn.order) &&
            shapes::lengthen(last->line, line.line)) {
            last->box = last->shapes.front().box = last->box.joined(line.box);
            return;
        }
        for (std::size_t end = 0; end < line.heads.size(); ++end) {
            line.heads.at(end) = looks_.heads_in_marker(shape.markers.at(end));
            line.shapes.front().look.style.insert(line.heads.at(end).begin(),
                                                  line.heads.at(end).end());
        }
        lines_.push_back(std::move(line));
    }

    /// Whether a head that was drawn between two turns ends a line there.
    bool has_head_at(Point point, std::size_t after, std::size_t before) const {
        return !heads_.empty() && heads_.back().drawn.order > after &&
               heads_.back().drawn.order < before &&
               distance_to(heads_.back().drawn.shape->bounds, point) < touching;
    }

    /// Of the ends that it is near, it belongs to that of the line drawn nearest in turn.
    void attach(Head& head) {
        const Painted& shape = *head.drawn.shape;
        Part* owner = nullptr;
        std::size_t owned_end = 0;
        double least = INFINITY;
        for (Part& line : lines_) {
            for (std::size_t end = 0; end < line.heads.size(); ++end) {
                if (distance_to(shape.bounds, end_of(line, end)) >= near_head)
                    continue;
                const double turns = std::abs(static_cast<double>(head.drawn.order) -
                                              static_cast<double>(line.order));
                const double cost = distance(shape.bounds.centre(), end_of(line, end)) +
                                    turns * (line.order > head.drawn.order ? 2 : 1);
                if (cost < least)
                    std::tie(owner, owned_end, least) = std::tuple(&line, end, cost);
            }
        }
        if (!owner)
            return;
        head.is_attached = true;
        owner->heads.at(owned_end).insert(head_of(shape));
        owner->box = owner->box.joined(shape.bounds);
        Look& look = owner->shapes.front().look;
        look.style.insert(head_of(shape));
        look.colours.merge(looks_.of_shape(shape).colours);
    }

    /// Where a line stops in the open, the one that starts there carries it on. Several may merge
    /// so.
    void join_continued_lines() {
        constexpr int most_pieces = 16; // They may form a ring.
        const std::vector<Part> pieces = lines_;
        std::set<std::size_t> continuations; // By their turns.
        for (Part& line : lines_) {
            if (continuations.contains(line.order) || line.shapes.front().contours.size() > 1)
                continue;
            for (int i = 0;
                 i < most_pieces && line.heads[1].empty() && !node_at(line.line.back(), touching);
                 ++i) {
                const auto next = std::ranges::find_if(pieces, [&](const Part& piece) {
                    return piece.order > line.order && piece.heads[0].empty() &&
                           piece.shapes.front().contours.size() == 1 &&
                           distance(piece.line.front(), line.line.back()) < touching / 2;
                });
                if (next == pieces.end() || !shapes::lengthen(line.line, next->line))
                    break;
                continuations.insert(next->order);
                line.heads[1] = next->heads[1];
                line.box = line.box.joined(next->box);
                merge_looks(line.shapes.front().look, next->shapes.front().look);
            }
        }
        std::erase_if(lines_, [&](const Part& line) { return continuations.contains(line.order); });
    }

    bool is_on_another_line(const Part& own, Point point) const {
        const auto passes = [&](Point from, Point to) {
            return (from.x == to.x || from.y == to.y) &&
                   distance_to(shapes::bounds_of(std::vector{from, to}), point) < touching;
        };
        return std::ranges::any_of(lines_, [&](const Part& line) {
            return &line != &own && line.box.grown(touching).holds(point) &&
                   std::ranges::adjacent_find(line.line, passes) != line.line.end();
        });
    }

    /// It is upright, and hangs from a name down to the same name or to nothing.
    bool is_lifeline(const Part& line) const {
        if (line.line.size() != 2 || line.box.width != 0 || line.box.height < shortest_lifeline)
            return false;
        const auto top = label_at(line.line.front());
        const auto bottom = label_at(line.line.back());
        const bool looks_like_one =
            !line.shapes.front().look.style.empty() && !joins_two_nodes(line);
        return top && (looks_like_one || !bottom ||
                       contents_.labels[*top].text == contents_.labels[*bottom].text);
    }

    void find_ends(Part& line) {
        const bool has_head = !line.heads[0].empty() || !line.heads[1].empty();
        if (!has_head && (!joins_two_nodes(line) || is_lifeline(line)))
            return;
        line.is_message = lifeline_at(line, 0) || lifeline_at(line, 1);
        line.ends = {element_at(line, 0), element_at(line, 1)};
        // A rule across a class may happen to end beside an icon.
        if (line.line.size() > 2 || !line.ends[0] || line.ends[0] != line.ends[1])
            line.kind = Part::Kind::arrow;
    }

    /// `element_at` may add a part, so this holds no reference to one across it.
    void complete_named_arrow(Index arrow) {
        const Part named = parts_[arrow];
        for (std::size_t end = 0; end < named.ends.size(); ++end) {
            const auto element = named.ends.at(end) ? named.ends.at(end) : element_at(named, end);
            parts_[arrow].ends.at(end) = element;
        }
    }

    /// A message may stop short of it, at a bar that stands on it.
    const Rect* lifeline_at(const Part& line, std::size_t end) const {
        const Point point = end_of(line, end);
        const auto away = [&](const Rect& lifeline) { return distance_to(lifeline, point); };
        const auto nearest = std::ranges::min_element(lifelines_, {}, away);
        if (nearest == lifelines_.end() || away(*nearest) > reach ||
            approach_to(line, end).x == point.x)
            return nullptr;
        const auto node = node_at(point, touching);
        return !node || !parts_[*node].caption ? &*nearest : nullptr;
    }

    /// An end on a lifeline is at what stands at its top. A label that stands alone becomes an
    /// element.
    std::optional<Index> element_at(const Part& line, std::size_t end) {
        const Rect* const lifeline = lifeline_at(line, end);
        const Point point =
            lifeline ? Point{lifeline->x, lifeline->y - touching} : end_of(line, end);
        if (!lifeline && !node_at(point, near_node) &&
            (line.is_message || is_on_another_line(line, point)))
            return std::nullopt;
        if (const auto node = node_at(
                point, reach, lifeline ? std::nullopt : std::optional(approach_to(line, end))))
            return node;
        const auto label = label_at(point);
        if (!label)
            return std::nullopt;
        const auto [element, is_new] = lone_labels_.emplace(*label, parts_.size());
        if (is_new)
            parts_.push_back({.is_guessed = true,
                              .box = contents_.labels[*label].box,
                              .order = contents_.labels[*label].order,
                              .caption = label});
        return element->second;
    }

    /// The one whose border is nearest. Size counts a little, so that a node wins over its group,
    /// and one that lies behind the end counts as further off.
    std::optional<Index> node_at(Point end, double within,
                                 std::optional<Point> from = std::nullopt) const {
        constexpr double cost_of_size = 0.02;
        std::optional<Index> best;
        double least = INFINITY;
        for (const Index node : nodes_) {
            const Rect& box = parts_[node].box;
            const double away = distance_to_border(box, end);
            const Point near = box.nearest_to(end);
            const bool is_behind =
                from &&
                (near.x - end.x) * (end.x - from->x) + (near.y - end.y) * (end.y - from->y) < 0;
            const double cost =
                away * (is_behind ? 3 : 1) + std::sqrt(box.width * box.height) * cost_of_size;
            if (away <= within && cost < least)
                std::tie(best, least) = std::tuple(node, cost);
        }
        return best;
    }

    bool joins_two_nodes(const Part& line) const {
        const auto start = node_at(line.line.front(), near_node);
        const auto end = node_at(line.line.back(), near_node);
        return start && end && !parts_[*start].box.grown(touching).holds(line.line.back()) &&
               !parts_[*end].box.grown(touching).holds(line.line.front());
    }

    template <typename Distance>
    std::optional<Index> nearest_label(double within, const Distance& distance_of) const {
        std::optional<Index> nearest;
        for (const Index label : contents_.loose_labels)
            if (const double away = distance_of(label); away < within)
                std::tie(nearest, within) = std::tuple(label, away);
        return nearest;
    }

    std::optional<Index> label_at(Point end) const {
        if (const auto node = node_at(end, reach); node && parts_[*node].caption)
            return parts_[*node].caption;
        return nearest_label(2 * reach,
                             [&](Index i) { return distance_to(contents_.labels[i].box, end); });
    }

    /// The nearest that is no element's own.
    std::optional<Index> label_of(const Part& arrow) const {
        return nearest_label(near_arrow, [&](Index i) {
            const Rect& box = contents_.labels[i].box;
            double least = INFINITY;
            if (distance_to(arrow.box.grown(box.width + box.height), box.centre()) > 0 ||
                (holders_.contains(i) && !holders_.at(i).encloses(arrow.box)) ||
                lone_labels_.contains(i))
                return least;
            for (std::size_t j = 1; j < arrow.line.size(); ++j) {
                const Point nearest =
                    shapes::bounds_of(std::vector{arrow.line[j - 1], arrow.line[j]})
                        .nearest_to(box.centre());
                least = std::min(least, distance_to(box, nearest) +
                                            (box.y > nearest.y ? cost_of_below : 0));
            }
            return least;
        });
    }

    Contents& contents_;
    std::vector<Part>& parts_;
    const Looks& looks_;
    std::vector<Part> lines_;
    std::vector<Head> heads_;
    std::vector<Index> nodes_;           ///< The elements that an arrow can end at.
    std::map<Index, Rect> holders_;      ///< For each label, the smallest node that it lies in.
    std::map<Index, Index> lone_labels_; ///< With the element made for each.
    std::vector<Rect> lifelines_;
};

} // namespace

void add_guessed_parts(Contents& contents, const std::vector<Drawn>& shapes, const Looks& looks) {
    Guesser(contents, looks).run(shapes);
}

} // namespace figrender::review
