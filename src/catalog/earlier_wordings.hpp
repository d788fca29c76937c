#pragma once

#include "catalog/catalog.hpp"

#include <unordered_map>

namespace figrender::catalog {

/// Translated messages that no label has any more, among which a reworded label looks for its own.
class EarlierWordings {
public:
    EarlierWordings() = default;
    explicit EarlierWordings(std::vector<const Message*> messages)
        : unindexed_(std::move(messages)) {}

    /// Of the likeliest, the one that `text` is most like. Null if none is near enough.
    const Message* nearest(const std::string& text);

private:
    void index_all();
    std::vector<std::size_t> shortlist_for(const std::u32string& text) const;

    std::vector<const Message*> unindexed_; ///< Until the first search, since most runs have none.
    std::vector<std::pair<const Message*, std::u32string>> wordings_;
    std::unordered_map<std::u32string, std::vector<std::size_t>> holders_; ///< Of each piece.
};

} // namespace figrender::catalog
