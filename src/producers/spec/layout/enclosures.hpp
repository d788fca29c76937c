#pragma once

// The outlines and labels of bands and groups.

#include "producers/spec/layout/ruler.hpp"
#include "producers/spec/layout/spacing.hpp"

namespace figrender::spec {

class Enclosures {
public:
    /// `measure` is that of the text in one column.
    Enclosures(const Spec& spec, const Plan& plan, Ruler& ruler, int measure);

    /// Sizes their paddings and tabs, and the gutters beside them.
    void add_wishes(Axis axis, AxisWishes& wishes) const;

    std::vector<Enclosure> draw(const Borders& tracks) const;

private:
    Size tab_size(std::size_t group) const; ///< Nothing if it has no label.

    const Spec& spec_;
    const Grid& grid_;
    const Lanes& lanes_;
    std::vector<const Paragraph*> labels_;
};

} // namespace figrender::spec
