#include "review/comparing/pairing.hpp"

#include "base/strings.hpp"
#include "svg/names.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace figrender::review {
namespace {

using Kind = Part::Kind;

/// Each step pairs what is left by a weaker sign than the one before.
class PartPairer {
public:
    PartPairer(Pairing& pairing, Exchanges exchanges)
        : pairing_(pairing), matching_(pairing.parts), exchanges_(exchanges) {}

    void run() {
        pair_named_elements();
        pair_labels(
            pairing_,
            {pairing_.pictures[older]->loose_labels, pairing_.pictures[newer]->loose_labels},
            std::nullopt, exchanges_);
        pair_guessed_elements();
        pair_lines_in_place();
        pair_arrows();
        pair_lines();
        for (const Pair pair :
             matching_.pairs_in(parts_where([](const Part& part) { return !part.is_guessed; })))
            pair_own_labels(pair);
    }

private:
    using Sign = std::function<std::string(Age, const Part&)>;

    Lists parts_where(const std::function<bool(const Part&)>& is_wanted) const {
        Lists lists;
        for (const Age age : ages)
            for (Index i = 0; i < pairing_.pictures.at(age)->parts.size(); ++i)
                if (is_wanted(pairing_.part(age, i)))
                    lists.at(age).push_back(i);
        return lists;
    }

    /// Parts agree if they do in every sign, and have them all.
    Matching::Key by(std::vector<Sign> signs) const {
        return [this, signs = std::move(signs)](Age age, Index part) {
            std::string key;
            for (const Sign& sign : signs) {
                const std::string value = sign(age, pairing_.part(age, part));
                if (value.empty())
                    return std::string();
                key += value + '\0';
            }
            return key;
        };
    }

    /// The sign that all parts share for which `holds` is true, and that the others lack.
    static Sign only_if(std::function<bool(Age, const Part&)> holds) {
        return [holds = std::move(holds)](Age age, const Part& part) {
            return holds(age, part) ? "yes" : "";
        };
    }

    static std::string look(Age /*age*/, const Part& part) {
        return part.shapes.empty() ? "label" : part.shapes.front().look.key();
    }
    static std::string outline(Age /*age*/, const Part& part) {
        return part.shapes.empty() ? "label" : part.shapes.front().look.outline;
    }
    static std::string colours(Age /*age*/, const Part& part) {
        return part.shapes.empty() ? "" : Look{part.shapes.front().look.colours}.key();
    }
    static std::string place(Age /*age*/, const Part& part) { return place_key(part.box); }

    void pair_named_elements() {
        const Lists elements = parts_where(
            [](const Part& part) { return part.kind == Kind::element && !part.is_guessed; });
        const Sign name = [](Age, const Part& part) {
            return svg::is_numbered_name(part.name) ? "" : part.name;
        };
        const Sign words = [this](Age age, const Part& part) {
            return pairing_.pictures.at(age)->words_of(part);
        };
        const Sign neighbours = [this](Age age, const Part& part) {
            return neighbours_of(age, part);
        };
        matching_.match_anywhere(elements, by({name}));
        matching_.match_anywhere(elements, by({words}));
        matching_.match_anywhere(elements, by({neighbours, outline}));
        matching_.match_in_gaps(elements, by({outline}));
    }

    /// Those that have partners, of the elements that arrows join it to.
    std::string neighbours_of(Age age, const Part& element) const {
        std::multiset<std::string> neighbours;
        for (const Part& arrow : pairing_.pictures.at(age)->parts)
            for (std::size_t end = 0; end < arrow.ends.size(); ++end)
                if (const auto own = arrow.ends.at(end), far = arrow.ends.at(1 - end);
                    own && far && &pairing_.part(age, *own) == &element &&
                    matching_.partner_of(age, *far))
                    neighbours.insert(matching_.identity_of(age, *far));
        return join({neighbours.begin(), neighbours.end()}, " ");
    }

    std::string caption_of(Age age, const Part& part) const {
        return part.caption ? pairing_.labels.identity_of(age, *part.caption) : "";
    }

    bool has_moved_caption(Age age, const Part& part) const {
        const auto partner =
            part.caption ? pairing_.labels.partner_of(age, *part.caption) : std::nullopt;
        return exchanges_ != Exchanges::are_rewordings && partner &&
               !part.box.holds(pairing_.label(other_than(age), *partner).box.centre());
    }

    void pair_guessed_elements() {
        const Lists elements = parts_where(
            [](const Part& part) { return part.kind == Kind::element && part.is_guessed; });
        const Sign caption = [this](Age age, const Part& part) { return caption_of(age, part); };
        const Sign bare = only_if([](Age, const Part& part) { return !part.caption; });
        // Where a step is taken out of a column, the next one takes its very place.
        const Sign staying =
            only_if([this](Age age, const Part& part) { return !has_moved_caption(age, part); });
        matching_.match_anywhere(elements, by({place, look, staying}));
        matching_.match_anywhere(elements, by({caption, look}));
        matching_.match_anywhere(elements, by({caption, outline}));
        matching_.match_anywhere(elements, by({place, outline}));
        matching_.match_in_gaps(elements, by({look}));
        matching_.match_anywhere(elements, by({bare, look}));
        matching_.match_anywhere(elements, by({caption}));
        matching_.match_in_gaps(elements, by({outline}));
        matching_.match_in_gaps(elements, by({bare, colours}));
    }

    std::string ends_of(Age age, const Part& arrow) const {
        const auto [first, second] = std::minmax(
            {pairing_.identity_of_end(age, arrow, 0), pairing_.identity_of_end(age, arrow, 1)});
        return first + " to " + second;
    }

    std::string words_on(Age age, const Part& arrow) const {
        return "= " + (arrow.is_guessed ? caption_of(age, arrow)
                                        : pairing_.pictures.at(age)->words_of(arrow));
    }

    /// A guessed line that has stayed is the same one, unless what it names has moved off.
    void pair_lines_in_place() {
        const Lists lines =
            parts_where([](const Part& part) { return part.is_guessed && !part.line.empty(); });
        const Sign course = [this](Age age, const Part& part) {
            const auto has_left = [&](std::optional<Index> end) {
                return end && has_moved_caption(age, pairing_.part(age, *end));
            };
            if (std::ranges::any_of(part.ends, has_left))
                return std::string();
            return fmt::format("{} {:.0f} {:.0f}", place_key(shapes::bounds_of(part.line)),
                               part.line[0].x, part.line[0].y);
        };
        matching_.match_anywhere(lines, by({course, look}));
        matching_.match_anywhere(lines, by({course}));
    }

    void pair_arrows() {
        // Half the letters outweigh a direction and a look.
        static constexpr double weight_of_words = 4;
        const Lists arrows = parts_where([](const Part& part) { return part.kind == Kind::arrow; });
        const Sign ends = [this](Age age, const Part& part) { return ends_of(age, part); };
        const Sign words = [this](Age age, const Part& part) { return words_on(age, part); };

        const Sign target = [this](Age age, const Part& part) {
            return pairing_.identity_of_end(age, part, part.heads[0].empty() ? 1 : 0);
        };
        const Sign any_turn = only_if([](Age, const Part& part) { return !part.is_message; });
        matching_.match_anywhere(arrows, by({ends, target, words, look}));
        matching_.match_alike_in_gaps(arrows, by({ends}), [&](Pair pair) {
            const Part& old = pairing_.part(older, pair[older]);
            const Part& fresh = pairing_.part(newer, pair[newer]);
            const auto agree = [&](const Sign& sign) {
                return sign(older, old) == sign(newer, fresh) ? 1 : 0;
            };
            return weight_of_words * likeness_of(pairing_.pictures[older]->words_of(old),
                                                 pairing_.pictures[newer]->words_of(fresh)) +
                   agree(target) + agree(look);
        });
        matching_.match_anywhere(arrows, by({ends, words}));
        matching_.match_anywhere(arrows, by({ends, any_turn}));
    }

    /// With them go the arrows of which only a guess was made.
    void pair_lines() {
        const Lists lines = parts_where([](const Part& part) {
            return part.kind == Kind::line ||
                   (part.kind == Kind::arrow && part.is_guessed && !part.is_message &&
                    (!part.ends[0] || !part.ends[1]));
        });
        matching_.match_anywhere(lines, by({place, look}));
        matching_.match_anywhere(lines, by({place}));
        matching_.match_anywhere(lines, by({look}));
    }

    void pair_own_labels(Pair pair) {
        const Part& old = pairing_.part(older, pair[older]);
        const Part& fresh = pairing_.part(newer, pair[newer]);
        // An edge that is laid out the other way round has the labels of its ends in the other
        // order.
        const bool is_turned =
            old.kind == Kind::arrow &&
            pairing_.identity_of_end(older, old, 0) != pairing_.identity_of_end(newer, fresh, 0);
        pair_labels(pairing_, {old.labels, fresh.labels}, pair,
                    is_turned ? Exchanges::are_moves : Exchanges::are_swaps);
    }

    Pairing& pairing_;
    Matching& matching_;
    Exchanges exchanges_;
};

} // namespace

std::string Pairing::identity_of_end(Age age, const Part& arrow, std::size_t end) const {
    const auto element = arrow.ends.at(end);
    if (!element)
        return "nothing";
    // A guessed element may be several shapes round one label, and a guess may take any of them.
    const Part& at = part(age, *element);
    if (at.is_guessed && at.caption && labels.partner_of(age, *at.caption))
        return "label " + labels.identity_of(age, *at.caption);
    return parts.identity_of(age, *element) + ' ' + arrow.ports.at(end);
}

Pairing pair_up(const Contents& before, const Contents& after, Exchanges exchanges) {
    Pairing pairing{{&before, &after},
                    {before.labels.size(), after.labels.size()},
                    {before.parts.size(), after.parts.size()}};
    PartPairer(pairing, exchanges).run();
    return pairing;
}

bool is_same_place(const svg::Rect& a, const svg::Rect& b) {
    constexpr double unseen = 0.5;
    return a.grown(unseen).encloses(b) && b.grown(unseen).encloses(a);
}

std::string place_key(const svg::Rect& box) {
    return fmt::format("{:.0f} {:.0f} {:.0f} {:.0f}", box.x, box.y, box.width, box.height);
}

bool is_same_size(const svg::Rect& a, const svg::Rect& b) {
    return is_same_place({0, 0, a.width, a.height}, {0, 0, b.width, b.height});
}

} // namespace figrender::review
