#pragma once

#include "fit/outlines.hpp"
#include "fit/setting.hpp"

#include <set>

namespace figrender::fit {

/// How a translation lines up with its original, along one axis.
struct Alignment {
    double share = 0.5;    ///< Of the label that comes before `at`.
    double at = 0;         ///< A place in its Block::extent.
    bool is_fixed = false; ///< It is in the middle of its room, or on its edge, and may not slide.
};

/// Another label, in the frame of this one.
struct Neighbour {
    std::vector<Rect> lines;
    std::vector<Rect> original_lines;
};

/// How a translation lies in its room. Depths are in ems.
struct Crowding {
    double overlap = 0;    ///< With what it must keep clear of. It fits if this is 0.
    double overrun = 0;    ///< Further across lines that the original crossed.
    double contact = 0;    ///< With those that the original touched, which it had better not.
    bool is_tight = false; ///< Nearer to something than looks well, and than the original was.
};

/// What lies around a label, and how near to it the original came. A translation may come as near.
/// Everything is in the label's frame.
class Room {
public:
    /// The part of a room that one translation could reach.
    class Walls {
    public:
        /// Stops counting once the overlap is more than `limit`.
        Crowding crowding(const std::vector<Rect>& lines, double limit) const;

    private:
        friend Room;

        template <typename Outline>
        struct Wall {
            Outline outline;
            double gap = 0;      ///< To keep from it. Negative if the original overlapped it.
            double easy_gap = 0; ///< Better still.
            bool is_crossed = false;
            bool may_pass_between_lines = false;
        };

        double em_ = 0;
        std::vector<Wall<Segment>> lines_;
        std::vector<Wall<Rect>> labels_;
    };

    /// `original` has at least one line.
    Room(const Outlines& outlines, const Text& place, const Matrix& frame, Block original);

    /// Where the original lies, which may show more than it states. `shares_left_edge` says that
    /// other labels start where it does, or as far from the sides of their boxes.
    Alignment across(bool shares_left_edge) const;
    Alignment down(const Alignment& across) const;

    /// In ems, from a line that is near on its left, if it is placed by its left end.
    std::optional<double> left_padding() const;

    /// The smallest shape that holds the original. Null if it stands free.
    const Shape* holder() const;

    /// The size of the space between the lines on its four sides, if it lies in the middle of that.
    /// The cell of a table, or a box that is sketched line by line, is no one shape.
    std::optional<Point> cell_size() const;

    /// A rectangle that is there only to clear a space for the original. Null if there is none.
    const Shape* backing() const;

    Walls walls_within(const Rect& area, const std::vector<Neighbour>& neighbours) const;

private:
    /// From the original's ink to the nearest line on each side along one axis.
    struct Gaps {
        double before = 0;
        double after = 0;
    };

    bool hides_a_line(std::size_t shape) const;
    void find_backing();
    void find_holder();
    void find_lines_under();
    Segment in_frame(const Segment& segment) const;
    bool counts(const Outlines::Line& line) const;
    Walls::Wall<Segment> wall_for(const Segment& segment, double reach, bool can_be_crossed) const;
    std::vector<Walls::Wall<Segment>> lines_within(const Rect& area) const;
    Gaps gaps(double Point::*along, double Point::*other) const;
    std::optional<double> centre_of_shape_nearby(double tolerance) const;

    const Outlines& outlines_;
    const Text& place_;
    Matrix to_picture_;
    Matrix to_frame_;
    Block original_;
    Rect ink_;
    Rect core_; ///< The middle of `ink_`.
    std::optional<std::size_t> backing_;
    std::optional<std::size_t> holder_;
    std::optional<std::size_t>
        ground_; ///< The last opaque shape under it, which hides the earlier.

    // What runs under the original: the edge that it labels, or the hatching of its box.
    std::set<std::size_t> stretches_under_;
    std::set<std::size_t> shapes_under_;
    bool is_on_level_line_ = false;
    bool is_on_upright_line_ = false;
};

} // namespace figrender::fit
