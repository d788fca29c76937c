#pragma once

#include <string>
#include <vector>

namespace figrender::test {

/// A zombie is not running.
bool is_running(int id);

/// All that a process has started, directly or not; if `name` is given, only programs of that name.
std::vector<int> descendants_of(int id, const std::string& name = {});

/// Whether all of them end without further help.
bool all_end(const std::vector<int>& ids);

} // namespace figrender::test
