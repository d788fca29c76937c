#pragma once

// Edge labels. Most find room beside their edge as the figure stands. One that does not gets a
// berth, which makes the room when the figure is spaced again.

#include "spec/ruler.hpp"
#include "spec/spacing.hpp"

namespace figrender::spec {

/// How far labels go to keep a figure narrow.
struct Thrift {
    int width_cost = 1;    ///< How much worse it is to widen the figure than to lengthen it.
    int least_measure = 0; ///< No label is wrapped more narrowly.
};

class Labels {
public:
    Labels(const Spec& spec, const Plan& plan, Ruler& ruler, Thrift thrift);

    const std::vector<Berth>& berths() const { return berths_; }

    /// Writes the labels into a scene that was spaced with `berths()`, inside `bounds`. If some
    /// find no room, gives them berths and returns false: space the figure again.
    bool place(Scene& scene, const std::array<Spacing, 2>& spacing, const Rect& bounds);

private:
    struct Placement {
        Rect rect;
        const Paragraph* text = nullptr;
        Align align = Align::centre;
    };

    struct Label {
        std::size_t edge = 0;
        std::vector<const Paragraph*> wrappings; ///< From the widest.
        std::optional<std::size_t> berth;
        std::optional<Placement> placement;
    };

    class Seeker;

    void give_berths(const std::vector<Label*>& homeless, const std::array<Spacing, 2>& spacing);

    const Plan& plan_;
    int width_cost_;
    std::vector<Label> labels_;
    std::vector<Berth> berths_;
    std::vector<const Paragraph*> berth_texts_;
    int rounds_ = 0;
};

} // namespace figrender::spec
