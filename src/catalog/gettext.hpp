#pragma once

// The one adapter for libgettextpo, which quotes and wraps entries as gettext's own tools do.

#include "catalog/catalog.hpp"
#include "catalog/layout.hpp"

namespace figrender::catalog {

/// The lines of each, without its `flags`. Obsolete ones must come last. Throws InputError.
std::vector<EntryLines> gettext_lines(const std::vector<const Message*>& messages);

/// Empty if there is none.
std::string header_field(const std::string& header, const char* name);

/// `header` with the fields that it lacks. Nothing in it depends on the clock.
std::string completed_header(std::string header, const std::string& language);

} // namespace figrender::catalog
