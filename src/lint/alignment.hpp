#pragma once

#include "lint/pairing.hpp"
#include "producers/structure.hpp"

#include <map>

namespace figrender::lint {

/// Which statements and names of an original correspond to which of its translation.
struct Alignment : Pairing {
    /// The translation's name for each of the original's that has one.
    std::map<std::string, std::string> names;

    bool names_agree(const Statement& original, const Statement& translation) const;
};

/// Pairs statements of the same kind, in order, preferring those that have most in common.
/// Floating statements are left unpaired.
Alignment align(const std::vector<Statement>& original, const std::vector<Statement>& translation);

} // namespace figrender::lint
