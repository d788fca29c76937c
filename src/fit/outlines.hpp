#pragma once

#include "fit/grid.hpp"
#include "fit/scene.hpp"

namespace figrender::fit {

struct Segment {
    Point from;
    Point to;

    Rect bounds() const { return Rect{from.x, from.y}.joined({to.x, to.y}); }
};

/// How far apart they are. If they meet, it is negative: how far one must move to part them.
double separation(const Rect& box, const Segment& segment);
double separation(const Rect& box, const Rect& other);

std::vector<Segment> segments_of(const Contour& contour, bool is_closed);

/// The lines of a scene, by where they are: the strokes of its shapes, and the edges of their
/// fills.
class Outlines {
public:
    struct Line {
        Segment segment;
        std::size_t shape = 0;
        std::size_t stretch = 0; ///< Lines share it until there is a corner between them.
    };

    /// `scene` must outlive it.
    explicit Outlines(const Scene& scene);

    const Scene& scene() const { return scene_; }

    /// An empty one for the same picture.
    Grid new_grid() const;

    std::vector<const Line*> lines_near(const Rect& area) const;

    /// Painted or not, and in the order of painting.
    std::vector<std::size_t> shapes_near(const Rect& area) const;

    /// Whether it has no outline, and the colour of what lies behind it.
    bool blends_in(std::size_t shape) const { return blends_in_[shape]; }

    /// Whether a line that can be seen runs between two points.
    bool separates(Point a, Point b) const;

private:
    void add_lines(std::size_t index);
    void add_line(const Line& line);
    bool has_colour_behind(std::size_t index) const;

    const Scene& scene_;
    Rect area_;
    Grid line_grid_;
    Grid shape_grid_;
    std::vector<Line> lines_;
    std::vector<bool> blends_in_;
    std::size_t stretches_ = 0;
};

} // namespace figrender::fit
