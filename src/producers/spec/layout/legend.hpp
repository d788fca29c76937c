#pragma once

#include "producers/spec/layout/ruler.hpp"

namespace figrender::spec {

/// A swatch and a text for each style that has a `legend`.
class LegendContent {
public:
    LegendContent(const Spec& spec, Ruler& ruler, int measure);

    int entries() const { return static_cast<int>(entries_.size()); }
    Size size(int columns) const { return draw({}, columns).rect.high; }
    Panel draw(Point corner, int columns) const;

private:
    struct Entry {
        const Paragraph* text = nullptr;
        Look look;
        bool is_line = false;
    };

    std::vector<Entry> entries_;
};

} // namespace figrender::spec
