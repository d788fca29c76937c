#pragma once

#include "fit/fit.hpp"
#include "fit/placement.hpp"

namespace figrender::fit {

/// One label on its way into the picture. Any of it may throw InputError, as typesetting does.
class LabelFitter {
public:
    /// Finds the other labels that may lie in an area of the picture.
    using Others = std::function<std::vector<const LabelFitter*>(const Rect&)>;

    /// `label` must outlive it.
    LabelFitter(const Label& label, const Outlines& outlines, const FontSet& fonts,
                const Languages& languages);

    /// Whether it is seen in one place, and so needs room and takes it.
    bool has_place() const { return room_.has_value(); }

    const Shape* holder() const { return room_->holder(); }
    bool is_in_cell() const { return room_->cell_size().has_value(); }
    const Placement& placement() const { return placement_; }

    /// In the picture's units.
    double em() const;
    Rect bounds() const;

    /// In ems. Nothing if it stands free.
    std::optional<Point> box_size() const;

    /// Reads the original's alignment, which all else needs.
    /// `is_padded_alike` says that left-aligned labels are as far from the sides of their boxes.
    void align(const Others& others, bool is_padded_alike);
    const Alignment& across() const { return across_; }
    std::optional<double> left_padding() const { return room_->left_padding(); }

    /// Whether it has the words of `other` in the same place, as a halo or a shadow does.
    bool is_copy_of(const LabelFitter& other) const;

    /// Sets and places it as `other` is, of which it is a copy.
    void follow(const LabelFitter& other);

    /// Those of its size that are next to it in a list or a row.
    std::vector<const LabelFitter*> siblings(const Others& others) const;

    /// Places the translation, no larger than at `first_step`. A label that has none only shrinks.
    /// If that would spoil a label that fits, nothing changes.
    void fit(const Others& others, int first_step);

    /// See Outcome.
    std::size_t excess(const Others& others) const;

    /// See `measure_rooms`.
    double room(const Others& others) const;

    /// Puts the result in the tree.
    void commit();

private:
    const Text& place() const { return *label_.originals.front(); }

    /// From the units in which its lines run along x to the picture's.
    Matrix frame() const { return place().to_picture * turn_; }

    Block measure_original(const std::string& language) const;
    Block original_of(const LabelFitter& other) const;
    std::vector<const LabelFitter*> within_list_spacing(const Others& others) const;
    Site site(const Others& others) const;
    Neighbour seen_from(const Matrix& to_frame) const;
    std::vector<Setting> settings_of(const Node& translation) const;
    std::optional<Setting> as_it_comes(const Site& site) const;
    bool has_stray_line(const Block& block) const;
    void resize_backing() const;
    void append_matrix(Node& node, const Matrix& matrix) const;

    const Label& label_;
    const FontSet& fonts_;
    Setter setter_;
    std::vector<Node> bordered_boxes_; ///< Of the original, if it is translated.
    Matrix
        turn_; ///< From the frame, in which lines run along x, to the units of the first original.
    Block original_;
    std::optional<Room> room_;
    Alignment across_;
    Alignment down_;

    std::vector<Setting> wrappings_; ///< Made when they are first needed.
    std::optional<Setting> chosen_;
    Placement placement_{.fits = true};
};

} // namespace figrender::fit
