#include "review/edits.hpp"

#include "base/diagnostic.hpp"
#include "base/unicode.hpp"
#include "shapes/contours.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>

namespace figrender::review {
namespace {

/// For each item of one list, its index in the other.
using Partners = std::vector<std::optional<std::size_t>>;

std::vector<std::size_t> free_items(const Partners& partners) {
    std::vector<std::size_t> items;
    for (std::size_t i = 0; i < partners.size(); ++i)
        if (!partners[i])
            items.push_back(i);
    return items;
}

/// Pairs off the items of two lists.
struct Matching {
    std::array<Partners, 2> partners;

    Matching(std::size_t first, std::size_t second) : partners{Partners(first), Partners(second)} {}

    /// False, and nothing changes, if either has a partner already.
    bool match(std::size_t first, std::size_t second) {
        if (partners[0][first] || partners[1][second])
            return false;
        partners[0][first] = second;
        partners[1][second] = first;
        return true;
    }

    /// Pairs the free items that have equal keys: as many as it can in order, and then the rest.
    void match_equal(const std::vector<std::string>& first,
                     const std::vector<std::string>& second) {
        // The longest common subsequence tells which of several equal items is the new one.
        constexpr std::size_t largest_table = 16'000'000;
        const std::vector<std::size_t> a = free_items(partners[0]);
        const std::vector<std::size_t> b = free_items(partners[1]);
        if (a.size() * b.size() <= largest_table) {
            std::vector longest(a.size() + 1, std::vector<std::uint16_t>(b.size() + 1));
            for (std::size_t i = a.size(); i-- > 0;)
                for (std::size_t j = b.size(); j-- > 0;)
                    longest[i][j] = first[a[i]] == second[b[j]]
                                        ? longest[i + 1][j + 1] + 1
                                        : std::max(longest[i + 1][j], longest[i][j + 1]);
            for (std::size_t i = 0, j = 0; i < a.size() && j < b.size();) {
                if (first[a[i]] == second[b[j]])
                    match(a[i++], b[j++]);
                else
                    ++(longest[i + 1][j] >= longest[i][j + 1] ? i : j);
            }
        }

        std::multimap<std::string_view, std::size_t> waiting;
        for (const std::size_t j : free_items(partners[1]))
            waiting.emplace(second[j], j);
        for (const std::size_t i : free_items(partners[0]))
            if (const auto moved = waiting.extract(first[i]))
                match(i, moved.mapped());
    }
};

/// Lines of one label that have no match in the other picture.
struct Passage {
    std::size_t first = 0;
    std::size_t last = 0;
    std::string text;
    svg::Rect box;
};

bool continues_below(const svg::Rect& above, const svg::Rect& line) {
    constexpr double widest_gap = 0.6; // In lines. A blank line ends a label.
    const double gap = line.y - above.y - above.height;
    return std::abs(gap) < line.height * widest_gap && line.x < above.x + above.width &&
           above.x < line.x + line.width;
}

std::vector<Passage> unmatched_passages(const std::vector<Label>& labels,
                                        const Partners& partners) {
    std::vector<Passage> passages;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        if (partners[i])
            continue;
        if (!passages.empty() && passages.back().last + 1 == i &&
            continues_below(labels[i - 1].box, labels[i].box))
            passages.back() = {passages.back().first, i,
                               passages.back().text + '\n' + labels[i].text,
                               passages.back().box.joined(labels[i].box)};
        else
            passages.push_back({i, i, labels[i].text, labels[i].box});
    }
    return passages;
}

/// Without white space, since a line may only have wrapped elsewhere.
std::u32string letters_of(const Passage& passage) {
    constexpr std::size_t enough = 400;
    std::u32string letters = to_code_points(passage.text);
    std::erase_if(letters, [](char32_t letter) { return letter == ' ' || letter == '\n'; });
    return letters.substr(0, enough);
}

class EditFinder {
public:
    EditFinder(const Contents& before, const Contents& after)
        : sides_{&before, &after}, labels_(before.labels.size(), after.labels.size()) {
        labels_.match_equal(texts_of(before), texts_of(after));
    }

    std::vector<Edit> find() {
        compare_labels();
        compare_arrows();
        std::ranges::stable_sort(edits_, {}, [](const Edit& edit) { return edit.after.place.y; });
        return std::move(edits_);
    }

private:
    enum Age : std::size_t { older, newer };
    static constexpr double like_enough = 0.5;

    static std::vector<std::string> texts_of(const Contents& contents) {
        std::vector<std::string> texts(contents.labels.size());
        std::ranges::transform(contents.labels, texts.begin(), &Label::text);
        return texts;
    }

    /// Half the letters in common is enough, and so is the same neighbour before or after.
    double likeness(const Passage& old, const Passage& fresh) const {
        const std::u32string a = letters_of(old);
        const std::u32string b = letters_of(fresh);
        // Before the first label, the index wraps round and is beyond the last too.
        const auto is_pair = [&](std::size_t i, std::size_t j) {
            const bool is_beyond = i >= labels_.partners[older].size();
            return is_beyond ? j >= labels_.partners[newer].size()
                             : labels_.partners[older][i] == j;
        };
        const double unlike = static_cast<double>(edit_distance(a, b)) /
                              static_cast<double>(std::max(a.size(), b.size()));
        return 1 - unlike + (is_pair(old.first - 1, fresh.first - 1) ? like_enough : 0) +
               (is_pair(old.last + 1, fresh.last + 1) ? like_enough : 0);
    }

    void compare_labels() {
        constexpr std::size_t most_pairs = 10'000;
        const std::array passages{
            unmatched_passages(sides_[older]->labels, labels_.partners[older]),
            unmatched_passages(sides_[newer]->labels, labels_.partners[newer])};
        std::multimap<double, std::pair<std::size_t, std::size_t>, std::greater<>> likely;
        for (std::size_t i = 0;
             i < passages[older].size() && i * passages[newer].size() < most_pairs; ++i)
            for (std::size_t j = 0; j < passages[newer].size(); ++j)
                if (const double score = likeness(passages[older][i], passages[newer][j]);
                    score >= like_enough)
                    likely.emplace(score, std::pair(i, j));

        Matching reworded(passages[older].size(), passages[newer].size());
        for (const auto& [score, pair] : likely) {
            if (!reworded.match(pair.first, pair.second))
                continue;
            const Passage& old = passages[older][pair.first];
            const Passage& fresh = passages[newer][pair.second];
            labels_.match(old.first, fresh.first);
            labels_.match(old.last, fresh.last);
            if (letters_of(old) != letters_of(fresh) ||
                (old.first == old.last && fresh.first == fresh.last))
                edits_.push_back({false, {true, old.text, old.box}, {true, fresh.text, fresh.box}});
        }
        for (const Age age : {older, newer})
            for (std::size_t i = 0; i < passages[age].size(); ++i)
                if (!reworded.partners[age][i])
                    add_one_sided(age, false, {true, passages[age][i].text, passages[age][i].box});
    }

    /// In the newer picture's words, so that a renamed node keeps its arrows.
    std::string key_of(Age age, std::optional<std::size_t> label) const {
        if (label && age == older && labels_.partners[older][*label])
            return key_of(newer, labels_.partners[older][*label]);
        return label ? sides_[age]->labels[*label].text + '\n' : "\n";
    }

    /// Arrows between the same two ends are told apart by their labels, where they can be.
    void compare_arrows() {
        Matching arrows(sides_[older]->arrows.size(), sides_[newer]->arrows.size());
        for (const bool with_label : {true, false}) {
            std::array<std::vector<std::string>, 2> keys;
            for (const Age age : {older, newer})
                for (const Arrow& arrow : sides_[age]->arrows)
                    keys[age].push_back(key_of(age, arrow.from) + key_of(age, arrow.to) +
                                        (with_label ? key_of(age, arrow.label) : "") +
                                        (arrow.is_dashed ? "-" : ""));
            arrows.match_equal(keys[older], keys[newer]);
        }
        for (const Age age : {older, newer})
            for (std::size_t i = 0; i < sides_[age]->arrows.size(); ++i)
                if (!arrows.partners[age][i])
                    add_arrow(age, sides_[age]->arrows[i]);
    }

    void add_arrow(Age age, const Arrow& arrow) {
        const std::vector<Label>& labels = sides_[age]->labels;
        const auto name = [&](std::optional<std::size_t> label) {
            return label ? labels[*label].text : "…";
        };
        Edit::Side side{true, name(arrow.from) + " → " + name(arrow.to),
                        shapes::bounds_of(arrow.points), arrow.points};
        // Its label came or went with it, and is no edit of its own.
        const auto its_side = age == older ? &Edit::before : &Edit::after;
        const auto own = std::ranges::find_if(edits_, [&](const Edit& edit) {
            const Edit::Side& words = edit.*its_side;
            return arrow.label && !edit.is_arrow && words.exists &&
                   edit.before.exists != edit.after.exists &&
                   words.place.holds(labels[*arrow.label].box.centre());
        });
        if (own != edits_.end()) {
            const Edit::Side& words = (*own).*its_side;
            side.text += ": " + words.text;
            side.place = side.place.joined(words.place);
            edits_.erase(own);
        }
        add_one_sided(age, true, std::move(side));
    }

    /// In the other picture, its place has moved as the nearest label that is in both has.
    void add_one_sided(Age age, bool is_arrow, Edit::Side side) {
        Edit::Side other{.place = side.place};
        double least = INFINITY;
        for (std::size_t i = 0; i < sides_[age]->labels.size(); ++i) {
            const svg::Rect& here = sides_[age]->labels[i].box;
            const double away = distance(here.centre(), side.place.centre());
            if (const auto partner = labels_.partners[age][i]; partner && away < least) {
                const svg::Rect& there = sides_[age == older ? newer : older]->labels[*partner].box;
                other.place.x = side.place.x + there.x - here.x;
                other.place.y = side.place.y + there.y - here.y;
                least = away;
            }
        }
        edits_.push_back(age == older ? Edit{is_arrow, std::move(side), other}
                                      : Edit{is_arrow, other, std::move(side)});
    }

    std::array<const Contents*, 2> sides_;
    Matching labels_;
    std::vector<Edit> edits_;
};

} // namespace

std::vector<Edit> edits_between(const Contents& before, const Contents& after) {
    return EditFinder(before, after).find();
}

std::string describe(const Edit& edit) {
    const char* const verb = !edit.before.exists  ? "added"
                             : !edit.after.exists ? "removed"
                                                  : "reworded";
    return std::string(edit.is_arrow ? "arrow " : "label ") + verb;
}

} // namespace figrender::review
