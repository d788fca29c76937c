#pragma once

// The labels of edges between boxes. Most find room beside their edge as the figure stands. One
// that does not gets a reservation, which makes the room when the figure is spaced again.

#include "producers/spec/layout/label_placer.hpp"
#include "producers/spec/layout/spacing.hpp"

namespace figrender::spec {

/// How far labels go to keep a figure narrow.
struct Narrowing {
    int width_cost = 1;    ///< How much worse it is to widen the figure than to lengthen it.
    int least_measure = 0; ///< No label is wrapped more narrowly.
};

class BoxEdgeLabels {
public:
    BoxEdgeLabels(const Spec& spec, const Plan& plan, Ruler& ruler, Narrowing narrowing);

    const std::vector<Reservation>& reservations() const { return reservations_; }

    /// Writes the labels into a scene that was spaced with `reservations()`, inside `bounds`. If
    /// some find no room, gives them reservations and returns false: space the figure again.
    bool place(Scene& scene, const std::array<Spacing, 2>& spacing, const Rect& bounds);

private:
    struct Label {
        std::size_t edge = 0;
        std::vector<const Paragraph*> wrappings; ///< From the widest.
        std::optional<std::size_t> reservation;
        const Paragraph* reserved_text = nullptr; ///< The wrapping that the reservation is for.
        std::optional<LabelPlace> place;
        std::size_t thing = 0; ///< What the placer knows that place as.
    };

    void give_reservations(const std::vector<Label*>& unplaced,
                           const std::array<Spacing, 2>& spacing);

    const Plan& plan_;
    int width_cost_;
    std::vector<Label> labels_;
    std::vector<Reservation> reservations_;
    int rounds_ = 0;
};

} // namespace figrender::spec
