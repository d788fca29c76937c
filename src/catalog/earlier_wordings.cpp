#include "catalog/earlier_wordings.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace figrender::catalog {
namespace {

constexpr double least_likeness = 0.6; // As in msgmerge.

std::u32string compared_part_of(const std::string& text) {
    constexpr std::size_t longest = 1000;
    return to_code_points(text).substr(0, longest);
}

/// Every stretch of a few characters. One alone says much in Chinese.
std::set<std::u32string> short_pieces_of(const std::u32string& text) {
    constexpr std::size_t longest = 4;
    std::set<std::u32string> pieces;
    for (std::size_t start = 0; start < text.size(); ++start)
        for (std::size_t length = 1; length <= longest; ++length)
            pieces.insert(text.substr(start, length));
    return pieces;
}

/// The share of their characters that two texts have in common, in order.
double likeness(const std::u32string& a, const std::u32string& b) {
    std::vector<std::size_t> row(b.size() + 1);
    for (const char32_t character : a) {
        std::size_t diagonal = 0;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t longest =
                character == b[i - 1] ? diagonal + 1 : std::max(row[i], row[i - 1]);
            diagonal = std::exchange(row[i], longest);
        }
    }
    return 2.0 * static_cast<double>(row.back()) / static_cast<double>(a.size() + b.size());
}

/// What `likeness` would be if the shorter text were all in the longer.
double most_likeness(const std::u32string& a, const std::u32string& b) {
    return 2.0 * static_cast<double>(std::min(a.size(), b.size())) /
           static_cast<double>(a.size() + b.size());
}

} // namespace

void EarlierWordings::index_all() {
    for (const Message* message : std::exchange(unindexed_, {})) {
        if (message->translation.empty())
            continue;
        wordings_.emplace_back(message, compared_part_of(message->text));
        for (const std::u32string& piece : short_pieces_of(wordings_.back().second))
            holders_[piece].push_back(wordings_.size() - 1);
    }
}

/// In their order, those of a like length that share the most of the text's rarest pieces.
/// Comparing it with all would take minutes when a large figure is reworded.
std::vector<std::size_t> EarlierWordings::shortlist_for(const std::u32string& text) const {
    constexpr std::size_t enough_votes = 1000;
    constexpr std::size_t longest_list = 32;
    std::vector<const std::vector<std::size_t>*> lists;
    for (const std::u32string& piece : short_pieces_of(text))
        if (const auto found = holders_.find(piece); found != holders_.end())
            lists.push_back(&found->second);
    std::ranges::stable_sort(lists, {}, [](const auto* list) { return list->size(); });
    std::map<std::size_t, double> scores;
    std::size_t votes = 0;
    for (const std::vector<std::size_t>* list : lists)
        for (std::size_t i = 0; i < list->size() && votes < enough_votes; ++i, ++votes)
            scores[(*list)[i]] += 1.0 / static_cast<double>(list->size());

    std::vector<std::size_t> best;
    best.reserve(scores.size());
    for (auto& [wording, score] : scores) {
        score *= most_likeness(text, wordings_[wording].second) - least_likeness;
        best.push_back(wording);
    }
    std::ranges::stable_sort(best, std::greater(),
                             [&](std::size_t wording) { return scores[wording]; });
    best.resize(std::min(best.size(), longest_list));
    std::ranges::sort(best);
    return best;
}

const Message* EarlierWordings::nearest(const std::string& text) {
    index_all();
    if (wordings_.empty())
        return nullptr;
    const std::u32string wanted = compared_part_of(text);
    const Message* best = nullptr;
    double least = least_likeness;
    for (const std::size_t index : shortlist_for(wanted)) {
        const auto& [message, wording] = wordings_[index];
        if (const double share = likeness(wanted, wording); share > least) {
            least = share;
            best = message;
        }
    }
    return best;
}

} // namespace figrender::catalog
