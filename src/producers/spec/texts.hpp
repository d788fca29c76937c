#pragma once

#include "producers/spec/spec.hpp"

namespace figrender::spec {

/// Every text that was given, in the order of the figure. They point into `spec`.
std::vector<const Text*> all_texts(const Spec& spec);

struct WrittenText {
    std::string text;
    std::string language; ///< Spelt as in the project; empty if it serves every language.
    Location location;    ///< Where the value starts, at its quote if it has one.
};

/// Each phrase of `all_texts` that is not empty, the description included.
std::vector<WrittenText> written_texts(const Spec& spec, const std::string& path);

} // namespace figrender::spec
