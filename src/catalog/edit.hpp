#pragma once

#include "catalog/catalog.hpp"

namespace figrender::catalog {

/// `bytes`, which are the catalog at `path`, with the translation of `message` in its entry, and
/// that no longer fuzzy. Every other byte stays. An entry that is not there is added. Throws
/// InputError.
std::string with_translation(const std::string& bytes, const std::string& path,
                             const Message& message);

} // namespace figrender::catalog
