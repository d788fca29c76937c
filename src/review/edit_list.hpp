#pragma once

#include "review/edits.hpp"
#include "review/pairing.hpp"

namespace figrender::review {

/// Gathers edits, so that each is said once.
class EditList {
public:
    explicit EditList(const Pairing& pairing) : pairing_(pairing) {}

    /// `owner` is a part of the newer picture. It may draw one thing twice, as a participant does.
    void add(Edit edit, std::optional<Index> owner = std::nullopt);

    /// For a thing that is only in the picture of that age.
    void add_lone(Age age, Edit::Thing thing, Edit::Side side,
                  std::optional<Index> owner = std::nullopt);

    /// Removes the edit that has added or removed the label at `point`, and gives its side.
    std::optional<Edit::Side> take_lone_label(Age age, svg::Point point);

    const std::vector<Edit>& edits() const { return found_.edits; }

    Differences finish(bool has_more);

private:
    bool repeats_last(const Edit& edit) const;

    const Pairing& pairing_;
    Differences found_;
    std::set<std::pair<Index, std::string>> said_;
};

} // namespace figrender::review
