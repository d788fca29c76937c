#include "review/contents.hpp"

#include "base/strings.hpp"
#include "shapes/paintwork.hpp"

#include <algorithm>
#include <cmath>

namespace figrender::review {
namespace {

using raster::PlacedText;
using shapes::Painted;
using svg::Point;
using svg::Rect;

std::string tidied(std::string_view text) {
    const std::string spaced = replace_all(text, "\u00A0", " ");
    const auto pieces = words(spaced);
    return join({pieces.begin(), pieces.end()}, " ");
}

/// PlantUML writes a line as one `<text>` for each word or style. Nothing unless `text` goes on
/// where `previous` ends; otherwise what lies between them.
std::optional<std::string> joint(const PlacedText& previous, const PlacedText& text) {
    // In ems.
    constexpr double kerning = 0.1;
    constexpr double widest_space = 0.5;
    const Point end = previous.matrix({previous.length, 0});
    const double size = text.matrix.a;
    const double gap = (text.matrix.e - end.x) / size;
    const bool is_on_another_line = std::abs(text.matrix.f - end.y) > size / 2;
    if (size <= 0 || is_on_another_line || gap < -kerning || gap > widest_space)
        return std::nullopt;
    return gap > kerning ? " " : "";
}

/// The C of a class is one letter in a small circle, with the class's name to its right.
bool is_icon(const Label& label, const Label& next, const std::vector<Painted>& paintwork) {
    const Rect& letter = label.box;
    const bool is_beside = next.box.x > letter.x &&
                           std::abs(next.box.centre().y - letter.centre().y) < 2 * letter.height;
    const auto encircles = [&](const Painted& shape) {
        const Rect& circle = shape.bounds;
        const bool is_round =
            shape.node->name == "ellipse" && std::abs(circle.width - circle.height) < 0.1;
        return is_round && circle.holds(letter.centre()) && circle.width < 1.5 * letter.height;
    };
    return label.text.size() == 1 && is_beside && std::ranges::any_of(paintwork, encircles);
}

/// Each line of text, in document order, but not the letters of icons.
std::vector<Label> labels_of(const raster::Picture& picture,
                             const std::vector<Painted>& paintwork) {
    std::vector<Label> lines;
    const PlacedText* previous = nullptr;
    for (const PlacedText& text : picture.texts) {
        if (const auto between = previous ? joint(*previous, text) : std::nullopt)
            lines.back() = {lines.back().text + *between + text.text,
                            lines.back().box.joined(box_of(text))};
        else
            lines.push_back({text.text, box_of(text)});
        previous = &text;
    }
    std::vector<Label> labels;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const Label label{tidied(lines[i].text), lines[i].box};
        const bool is_last = i + 1 == lines.size();
        if (!label.text.empty() && (is_last || !is_icon(label, lines[i + 1], paintwork)))
            labels.push_back(label);
    }
    return labels;
}

// Distances, in the units of the viewBox.
constexpr double largest_head = 26;
constexpr double reach = 22;        // From the end of a line, past its head, to what it points at.
constexpr double same_point = 0.6;  // Two ends of lines, which may have been rounded apart.
constexpr double touching = 1;      // An end that lies on a shape.
constexpr double near_node = 2;     // An end with no head, to the border that it stops at.
constexpr double near_head = 3;     // An end, to a head that is its own.
constexpr double near_arrow = 12;   // A label, to an arrow that it belongs to.
constexpr double cost_of_below = 4; // Added for a label under an arrow: a message's stands above.
constexpr double shortest_lifeline = 40;

double distance_to(const Rect& rect, Point point) {
    return distance(point, rect.nearest_to(point));
}

double distance_to_border(const Rect& rect, Point point) {
    if (!rect.holds(point))
        return distance_to(rect, point);
    return std::min({point.x - rect.x, rect.x + rect.width - point.x, point.y - rect.y,
                     rect.y + rect.height - point.y});
}

bool is_small(const Rect& bounds) {
    return std::max(bounds.width, bounds.height) <= largest_head;
}

/// A line, or several that were drawn one after another and meet.
struct Line {
    std::vector<Point> points;
    bool is_dashed = false;
    bool has_marker = false;
};

class ArrowFinder {
public:
    ArrowFinder(const std::vector<Painted>& paintwork, const std::vector<Label>& labels)
        : labels_(labels) {
        for (const Painted& shape : paintwork) {
            if (shape.kind != Painted::Kind::shape)
                continue;
            const shapes::Contour& first = shape.contours.front();
            const bool is_line = shape.fill == "none" && shape.stroke != "none" &&
                                 shape.contours.size() == 1 && !first.is_closed;
            // An open head is two short strokes.
            const bool is_stroke_of_head =
                shape.node->name == "line" && shape.bounds.width > 0 && shape.bounds.height > 0;
            const bool may_be_head =
                is_line ? is_stroke_of_head : is_one_of(shape.node->name, {"polygon", "path"});
            if (may_be_head && is_small(shape.bounds))
                heads_.push_back(shape.bounds);
            else if (is_line)
                add_line(shape);
            else if (shape.opacity > 0 && (shape.stroke != "none" || shape.node->name != "rect"))
                add_node(shape.bounds);
        }
    }

    std::vector<Arrow> find() {
        std::vector<Arrow> arrows;
        for (Line& line : lines_) {
            const double at_start = distance_to_head(line.points.front());
            const double at_end = line.has_marker ? 0 : distance_to_head(line.points.back());
            if (is_lifeline(line)) {
                lifelines_.push_back(shapes::bounds_of(line.points));
            } else if (std::min(at_start, at_end) < near_head || joins_two_nodes(line)) {
                if (at_start < std::min(at_end, near_head))
                    std::ranges::reverse(line.points);
                arrows.push_back({line.points, line.is_dashed});
            }
        }
        for (Arrow& arrow : arrows) {
            arrow.from = name_at(tip_beyond(arrow.points[1], arrow.points.front()));
            arrow.to =
                name_at(tip_beyond(arrow.points[arrow.points.size() - 2], arrow.points.back()));
            arrow.label = label_of(arrow);
        }
        // A rule across a class may happen to end beside an icon.
        std::erase_if(arrows, [](const Arrow& arrow) {
            return arrow.points.size() == 2 && arrow.from && arrow.from == arrow.to;
        });
        return arrows;
    }

private:
    struct Node {
        Rect bounds;
        std::size_t name = 0;
    };

    void add_line(const Painted& shape) {
        const std::vector<Point>& points = shape.contours.front().points;
        if (!lines_.empty() && shape.node->name == "line" &&
            lines_.back().is_dashed == shape.is_dashed()) {
            std::vector<Point>& chain = lines_.back().points;
            for (const auto& [near, far] :
                 {std::pair(points.front(), points.back()), {points.back(), points.front()}})
                if (distance(chain.back(), near) < same_point)
                    return chain.push_back(far);
        }
        lines_.push_back({points, shape.is_dashed(), shape.node->has("marker-end")});
    }

    /// A node is called by its first label that is not a stereotype.
    void add_node(const Rect& bounds) {
        const auto name = std::ranges::find_if(labels_, [&](const Label& label) {
            return bounds.holds(label.box.centre()) && !label.text.starts_with("«");
        });
        if (name != labels_.end())
            nodes_.push_back({bounds, static_cast<std::size_t>(name - labels_.begin())});
    }

    double distance_to_head(Point end) const {
        double least = INFINITY;
        for (const Rect& head : heads_)
            least = std::min(least, distance_to(head, end));
        return least;
    }

    /// A line may stop at the foot of its head.
    Point tip_beyond(Point before, Point end) const {
        for (const Rect& head : heads_) {
            const Point on{head.centre().x - end.x, head.centre().y - end.y};
            const bool lies_ahead = on.x * (end.x - before.x) + on.y * (end.y - before.y) > 0;
            if (lies_ahead && distance_to(head, end) < touching)
                return {end.x + 2 * on.x, end.y + 2 * on.y};
        }
        return end;
    }

    /// It is upright, and hangs from one name down to the same name or to nothing.
    bool is_lifeline(const Line& line) const {
        const Rect bounds = shapes::bounds_of(line.points);
        const bool is_upright = line.points.size() == 2 && bounds.width == 0;
        if (!is_upright || distance_to_head(line.points.front()) < touching ||
            distance_to_head(line.points.back()) < touching)
            return false;
        const auto top = name_at(line.points.front());
        const auto bottom = name_at(line.points.back());
        const bool looks_like_one =
            line.is_dashed && bounds.height > shortest_lifeline && !joins_two_nodes(line);
        return top && (looks_like_one || !bottom || labels_[*top].text == labels_[*bottom].text);
    }

    /// The one whose border is nearest. Size counts a little, so that a node wins over its group.
    const Node* node_at(Point end, double within) const {
        const Node* best = nullptr;
        const auto remoteness = [&](const Node& node) {
            return distance_to_border(node.bounds, end) +
                   std::sqrt(node.bounds.width * node.bounds.height) / 50;
        };
        for (const Node& node : nodes_)
            if (distance_to_border(node.bounds, end) <= within &&
                (!best || remoteness(node) < remoteness(*best)))
                best = &node;
        return best;
    }

    bool joins_two_nodes(const Line& line) const {
        const Node* const start = node_at(line.points.front(), near_node);
        const Node* const end = node_at(line.points.back(), near_node);
        return start && end && !start->bounds.grown(touching).holds(line.points.back()) &&
               !end->bounds.grown(touching).holds(line.points.front());
    }

    template <typename Distance>
    std::optional<std::size_t> nearest_label(double within, const Distance& distance_of) const {
        std::optional<std::size_t> nearest;
        for (std::size_t i = 0; i < labels_.size(); ++i) {
            if (const double away = distance_of(i); away < within) {
                within = away;
                nearest = i;
            }
        }
        return nearest;
    }

    /// An end on a lifeline is named by what stands at its top.
    std::optional<std::size_t> name_at(Point end) const {
        const auto away = [&](const Rect& lifeline) { return distance_to(lifeline, end); };
        if (const auto lifeline = std::ranges::min_element(lifelines_, {}, away);
            lifeline != lifelines_.end() && away(*lifeline) < reach)
            end = {lifeline->x, lifeline->y};
        if (const Node* node = node_at(end, reach))
            return node->name;
        return nearest_label(2 * reach,
                             [&](std::size_t i) { return distance_to(labels_[i].box, end); });
    }

    /// The nearest that is no node's name.
    std::optional<std::size_t> label_of(const Arrow& arrow) const {
        const Rect area = shapes::bounds_of(arrow.points);
        return nearest_label(near_arrow, [&](std::size_t i) {
            const Rect& box = labels_[i].box;
            double least = INFINITY;
            if (distance_to(area.grown(box.width + box.height), box.centre()) > 0 ||
                std::ranges::count(nodes_, i, &Node::name) > 0)
                return least;
            for (std::size_t j = 1; j < arrow.points.size(); ++j) {
                const Rect piece =
                    shapes::bounds_of(std::vector{arrow.points[j - 1], arrow.points[j]});
                const Point nearest = piece.nearest_to(box.centre());
                least = std::min(least, distance_to(box, nearest) +
                                            (box.y > nearest.y ? cost_of_below : 0));
            }
            return least;
        });
    }

    const std::vector<Label>& labels_;
    std::vector<Line> lines_;
    std::vector<Rect> heads_;
    std::vector<Node> nodes_;
    std::vector<Rect> lifelines_;
};

} // namespace

Contents contents_of(const raster::Picture& picture) {
    const std::vector<Painted> paintwork = shapes::paintwork_of(picture.root);
    Contents contents{labels_of(picture, paintwork)};
    contents.arrows = ArrowFinder(paintwork, contents.labels).find();
    return contents;
}

} // namespace figrender::review
