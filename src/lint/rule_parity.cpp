#include "base/language.hpp"
#include "base/strings.hpp"
#include "lint/alignment.hpp"
#include "lint/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace figrender::lint {
namespace {

/// One language's half of a comparison.
struct Side {
    const Document& document;
    std::string language;
    std::vector<Statement> statements;
    std::vector<std::optional<std::size_t>> counterparts;

    std::string place_of(std::size_t index) const {
        return fmt::format("{}:{}", document.path,
                           locate({}, document.text, statements[index].offset).line);
    }

    std::string quote(std::size_t index) const {
        return fmt::format("{} has: {}", place_of(index), statements[index].line);
    }

    /// The innermost block around a statement that the other side has too.
    std::optional<std::size_t> shared_block(std::size_t index) const {
        auto block = statements[index].block;
        while (block && !counterparts[*block])
            block = statements[*block].block;
        return block;
    }

    /// Whether a statement is on this side only, other than by lying in a block that is.
    bool is_surplus(std::size_t index) const {
        const auto block = statements[index].block;
        return !counterparts[index] && (!block || counterparts[*block]);
    }
};

/// Where `other` lets arrows bring `Client` into being, a translation has to declare it to rename
/// it. But `c`, among declared peers, is an alias that has lost its declaration.
bool is_needed_to_translate(const Statement& declaration, const std::vector<Statement>& other) {
    if (!declaration.only_translates)
        return false;
    const std::string& name = declaration.names.front();
    const bool looks_like_alias = to_lower(name) == name && is_ascii_letter(name.front());
    bool is_used = false;
    for (const Statement& statement : other) {
        const bool names_it = std::ranges::count(statement.names, name) > 0;
        if (statement.kind == declaration.kind && (names_it || looks_like_alias))
            return false;
        is_used |= names_it;
    }
    return is_used;
}

std::vector<Statement> comparable_statements(const Structure& own, const Structure& other) {
    std::vector<Statement> kept;
    std::vector<std::size_t> new_indices;
    for (Statement statement : own.statements) {
        new_indices.push_back(kept.size());
        if (statement.block)
            statement.block = new_indices[*statement.block];
        if (!is_needed_to_translate(statement, other.statements))
            kept.push_back(std::move(statement));
    }
    return kept;
}

class Comparison {
public:
    Comparison(Side original, Side translation, Diagnostics& findings)
        : original_(std::move(original)), translation_(std::move(translation)),
          alignment_(align(original_.statements, translation_.statements)), findings_(findings) {
        original_.counterparts = alignment_.of_original;
        translation_.counterparts = alignment_.of_translation;
    }

    void report() {
        std::vector<bool> has_moved(translation_.statements.size());
        for (std::size_t i = 0; i < original_.statements.size(); ++i) {
            if (const auto j = original_.counterparts[i]) {
                report_pair(i, *j, difference(i, *j));
            } else if (!original_.is_surplus(i)) {
                continue;
            } else if (const auto moved = find_moved(i, has_moved)) {
                has_moved[*moved] = true;
                if (!original_.statements[i].is_floating)
                    report_pair(i, *moved, "comes at another place in");
            } else {
                report_surplus(original_, i, translation_);
            }
        }
        for (std::size_t j = 0; j < translation_.statements.size(); ++j)
            if (translation_.is_surplus(j) && !has_moved[j])
                report_surplus(translation_, j, original_);
    }

private:
    /// How a pair differs, as the middle of "this arrow … en"; empty if it does not.
    std::string_view difference(std::size_t i, std::size_t j) {
        const Statement& a = original_.statements[i];
        const Statement& b = translation_.statements[j];
        const bool details_count = !a.detail.empty() && !b.detail.empty() &&
                                   (!a.is_detail_a_name || han_forms_of(original_.language) ||
                                    han_forms_of(translation_.language));
        if (!alignment_.names_agree(a, b))
            return "involves other elements in";
        if (a.form != b.form || (details_count && to_lower(a.detail) != to_lower(b.detail)))
            return "is different in";
        // One misplaced `end` moves many statements; the first of them stands for the rest.
        const auto block = original_.shared_block(i);
        const auto expected = block ? original_.counterparts[*block] : std::nullopt;
        const auto found = translation_.shared_block(j);
        if (expected != found && confused_blocks_.emplace(expected, found).second)
            return "lies in another block in";
        return {};
    }

    std::optional<std::size_t> find_moved(std::size_t i, const std::vector<bool>& taken) const {
        const Statement& a = original_.statements[i];
        for (std::size_t j = 0; j < taken.size(); ++j) {
            const Statement& b = translation_.statements[j];
            if (translation_.is_surplus(j) && !taken[j] && a.kind == b.kind && a.form == b.form &&
                a.detail == b.detail && alignment_.names_agree(a, b))
                return j;
        }
        return std::nullopt;
    }

    void report_pair(std::size_t i, std::size_t j, std::string_view difference) {
        if (!difference.empty())
            findings_.push_back(translation_.document.finding(
                translation_.statements[j].offset,
                fmt::format("this {} {} {}", translation_.statements[j].kind, difference,
                            original_.language),
                original_.quote(i)));
    }

    void report_surplus(const Side& side, std::size_t index, const Side& other) {
        std::string place = "to " + other.document.path;
        for (std::size_t before = index; before-- > 0;) {
            if (const auto counterpart = side.counterparts[before]) {
                place = "after " + other.place_of(*counterpart);
                break;
            }
        }
        findings_.push_back(side.document.finding(
            side.statements[index].offset,
            fmt::format("this {} is missing in {}", side.statements[index].kind, other.language),
            fmt::format("add it {}, or remove it here", place)));
    }

    Side original_;
    Side translation_;
    Alignment alignment_;
    std::set<std::pair<std::optional<std::size_t>, std::optional<std::size_t>>> confused_blocks_;
    Diagnostics& findings_;
};

} // namespace

Diagnostics check_parity(const Subject& subject) {
    const auto& languages = subject.project.config.languages;
    Diagnostics findings;
    for (const Twins& twins : find_twins(subject)) {
        const auto side = [&](std::size_t own, std::size_t other) {
            return Side{*twins[own]->document, languages[own],
                        comparable_statements(twins[own]->structure, twins[other]->structure)};
        };
        std::map<const SourceKind*, std::size_t> first_of_kind;
        for (std::size_t i = 0; i < twins.size(); ++i) {
            if (!is_written_twin(twins[i]))
                continue;
            const auto [first, is_first] = first_of_kind.try_emplace(twins[i]->source.kind, i);
            if (!is_first)
                Comparison(side(first->second, i), side(i, first->second), findings).report();
        }
    }
    return findings;
}

} // namespace figrender::lint
