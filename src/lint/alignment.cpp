#include "lint/alignment.hpp"

#include "base/pattern.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace figrender::lint {
namespace {

using Statements = std::vector<Statement>;

/// For each name of a statement, how many statements back and how many on it comes again; 0 for
/// never. Translating the names leaves these alone, and a missing statement changes them little.
using Recurrences = std::vector<int>;

/// What tells like statements apart, besides their own fields.
struct Traits {
    std::set<std::string_view> words; ///< Identifiers and numbers tend to survive translation.
    int depth = 0;                    ///< How many blocks lie around it.
    Recurrences recurrences;
};

std::vector<Traits> traits_of(const Statements& statements) {
    static const Pattern word("[A-Za-z0-9_]+");
    std::vector<Traits> all(statements.size());
    std::map<std::string, std::pair<std::size_t, std::size_t>> last; ///< Its statement and place.
    for (std::size_t i = 0; i < statements.size(); ++i) {
        const Statement& statement = statements[i];
        for (const Match& match : word.find_all(statement.line))
            all[i].words.insert(match[0]);
        all[i].depth = statement.block ? all[*statement.block].depth + 1 : 0;
        all[i].recurrences.resize(2 * statement.names.size());
        for (std::size_t k = 0; k < statement.names.size(); ++k) {
            auto& [earlier, place] = last.try_emplace(statement.names[k], i, k).first->second;
            const int distance = static_cast<int>(i - earlier);
            all[i].recurrences[2 * k] = all[earlier].recurrences[2 * place + 1] = distance;
            earlier = i;
            place = k;
        }
    }
    return all;
}

int count_alike(const Recurrences& a, const Recurrences& b) {
    int count = 0;
    for (std::size_t k = 0; k < std::min(a.size(), b.size()); ++k)
        count += a[k] != 0 && b[k] != 0 && std::abs(a[k] - b[k]) * 8 <= a[k] ? 1 : 0;
    return count;
}

std::set<std::string> names_in(const Statements& statements) {
    std::set<std::string> names;
    for (const Statement& statement : statements)
        names.insert(statement.names.begin(), statement.names.end());
    return names;
}

class Aligner {
public:
    Aligner(const Statements& original, const Statements& translation)
        : original_(original), translation_(translation), original_traits_(traits_of(original)),
          translated_traits_(traits_of(translation)) {}

    /// Pairing statements and pairing names each need the other, so they take turns. Where names
    /// are translated there are two ways to start, and each does better on some diagrams.
    Alignment run() {
        pair_names();
        const bool names_are_translated = result_.names.size() < names_in(original_).size();
        take_turns();
        if (!names_are_translated)
            return std::move(result_);
        Alignment by_recurrence = std::exchange(result_, {});
        pair_names_in_step();
        take_turns();
        return agreement(result_) > agreement(by_recurrence) ? result_ : by_recurrence;
    }

private:
    void take_turns() {
        constexpr int most_rounds = 6;
        for (int round = 0; round < most_rounds; ++round) {
            const auto names_before = result_.names;
            pair_statements();
            pair_names();
            if (result_.names == names_before)
                break;
        }
    }

    std::size_t agreement(const Alignment& alignment) const {
        std::size_t count = 0;
        for (std::size_t i = 0; i < original_.size(); ++i)
            if (const auto j = alignment.of_original[i])
                count += alignment.names_agree(original_[i], translation_[*j]) ? 1 : 0;
        return count;
    }

    /// Walks both sides together, pairing names as they first appear. A statement that contradicts
    /// the pairs so far is taken to be missing from the side that has fewer left.
    void pair_names_in_step() {
        pair_names();
        std::set<std::string> taken;
        for (const auto& [name, translated] : result_.names)
            taken.insert(translated);
        const auto can_pair = [&](const std::string& name, const std::string& translated) {
            const auto known = result_.names.find(name);
            return known == result_.names.end() ? !taken.contains(translated)
                                                : known->second == translated;
        };
        for (std::size_t i = 0, j = 0; i < original_.size() && j < translation_.size();) {
            const Statement& a = original_[i];
            const Statement& b = translation_[j];
            const bool fits = a.kind == b.kind && std::ranges::equal(a.names, b.names, can_pair);
            for (std::size_t k = 0; fits && k < a.names.size(); ++k)
                if (result_.names.emplace(a.names[k], b.names[k]).second)
                    taken.insert(b.names[k]);
            const std::size_t left = original_.size() - i;
            const std::size_t left_in_translation = translation_.size() - j;
            i += fits || left >= left_in_translation ? 1 : 0;
            j += fits || left <= left_in_translation ? 1 : 0;
        }
    }

    /// 0 if they cannot be a pair. Structure outweighs wording, which only breaks ties.
    int likeness(std::size_t i, std::size_t j) const {
        constexpr int feature = 100;
        const Statement& a = original_[i];
        const Statement& b = translation_[j];
        if (a.kind != b.kind || a.is_floating)
            return 0;
        const Traits& of_a = original_traits_[i];
        const Traits& of_b = translated_traits_[j];
        const auto shared =
            std::ranges::count_if(of_a.words, [&](auto word) { return of_b.words.contains(word); });
        const int features = 1 + (a.form == b.form) + 2 * result_.names_agree(a, b) +
                             (of_a.depth == of_b.depth) +
                             (a.detail == b.detail || a.detail.empty() || b.detail.empty());
        return feature * features + (a.line == b.line) +
               static_cast<int>(std::min<long>(shared, 8)) +
               count_alike(of_a.recurrences, of_b.recurrences);
    }

    void pair_statements() {
        static_cast<Pairing&>(result_) =
            pair_in_order(original_.size(), translation_.size(),
                          [&](std::size_t i, std::size_t j) { return likeness(i, j); });
    }

    /// A name that both sides use is itself. The others go to the name they most often face.
    void pair_names() {
        result_.names.clear();
        std::set<std::string> free_names = names_in(translation_);
        for (const std::string& name : names_in(original_))
            if (free_names.erase(name) > 0)
                result_.names[name] = name;
        for (const auto& [name, translated] : name_pairs_by_frequency())
            if (!result_.names.contains(name) && free_names.erase(translated) > 0)
                result_.names[name] = translated;
    }

    std::vector<std::pair<std::string, std::string>> name_pairs_by_frequency() const {
        std::vector<std::pair<std::string, std::string>> pairs;
        std::map<std::pair<std::string, std::string>, int> counts;
        for (std::size_t i = 0; i < result_.of_original.size(); ++i) {
            if (!result_.of_original[i])
                continue;
            const auto& names = original_[i].names;
            const auto& translated = translation_[*result_.of_original[i]].names;
            for (std::size_t k = 0; k < std::min(names.size(), translated.size()); ++k)
                if (counts[{names[k], translated[k]}]++ == 0)
                    pairs.emplace_back(names[k], translated[k]);
        }
        std::stable_sort(pairs.begin(), pairs.end(),
                         [&](const auto& a, const auto& b) { return counts[a] > counts[b]; });
        return pairs;
    }

    const Statements& original_;
    const Statements& translation_;
    std::vector<Traits> original_traits_, translated_traits_;
    Alignment result_;
};

} // namespace

bool Alignment::names_agree(const Statement& original, const Statement& translation) const {
    const auto corresponds = [&](const std::string& name, const std::string& translated) {
        const auto found = names.find(name);
        return found != names.end() && found->second == translated;
    };
    return std::ranges::equal(original.names, translation.names, corresponds) ||
           (original.is_symmetric &&
            std::equal(original.names.rbegin(), original.names.rend(), translation.names.begin(),
                       translation.names.end(), corresponds));
}

Alignment align(const Statements& original, const Statements& translation) {
    return Aligner(original, translation).run();
}

} // namespace figrender::lint
