#pragma once

#include "project/sources.hpp"

namespace figrender::generator {

/// What one run wrote, as UTF-8. The key is empty, or the X of each X.svg in `{out_dir}`.
using Written = std::map<std::string, std::string>;

/// Runs the generator of `source`, which is no catalog, for one language. Throws InputError.
Written run_program(const Project& project, const Source& source, const std::string& language);

} // namespace figrender::generator
