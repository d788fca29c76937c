#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct URegularExpression;

namespace figrender {

/// The groups of one match, as views of the text searched. Group 0 is the whole match.
class Match {
public:
    Match() = default;
    explicit Match(std::vector<std::string_view> groups) : groups_(std::move(groups)) {}

    explicit operator bool() const { return !groups_.empty(); }

    /// Empty for a group that took no part, and if nothing matched.
    std::string_view operator[](std::size_t group) const {
        return group < groups_.size() ? groups_[group] : std::string_view();
    }

    /// The first after group 0 that is not empty, for a pattern with one group in each choice.
    std::string_view first_group() const;

private:
    std::vector<std::string_view> groups_;
};

/// An ICU regular expression over UTF-8. Compiling one is slow: keep it in a local static.
/// A search that cannot be finished throws InputError, and is never taken for "no match".
class Pattern {
public:
    explicit Pattern(const std::string& expression);

    Match find(std::string_view text) const;
    std::vector<Match> find_all(std::string_view text) const;

    /// `text` with a space for each byte that matches, so that offsets still hold.
    std::string blank_in(std::string_view text) const;

    /// `text` with what `replacement` gives for each match in its place.
    std::string replace_in(std::string_view text,
                           const std::function<std::string(const Match&)>& replacement) const;

private:
    std::vector<Match> find_at_most(std::size_t count, std::string_view text) const;

    std::shared_ptr<URegularExpression> compiled_;
};

/// Where `part`, which must be a view of `whole`, starts and ends in it.
inline std::size_t start_in(std::string_view whole, std::string_view part) {
    return static_cast<std::size_t>(part.data() - whole.data());
}
inline std::size_t end_in(std::string_view whole, std::string_view part) {
    return start_in(whole, part) + part.size();
}

} // namespace figrender
