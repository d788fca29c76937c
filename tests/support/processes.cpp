#include "support/processes.hpp"

#include "base/strings.hpp"
#include "support/sandbox.hpp"

#include <algorithm>

namespace figrender::test {

bool is_running(int id) {
    const std::string state(trim(run({{"ps", "-o", "state=", "-p", std::to_string(id)}}).output));
    return !state.empty() && !state.starts_with('Z');
}

std::vector<int> descendants_of(int id, const std::string& name) {
    const std::string table = run({{"ps", "-A", "-o", "pid=,ppid=,comm="}}).output;
    std::vector<int> family{id};
    std::vector<int> found;
    for (std::size_t i = 0; i < family.size(); ++i) {
        for (const std::string_view line : words(table, "\n")) {
            const auto columns = words(line);
            if (parse_integer(columns.at(1)) != family[i])
                continue;
            family.push_back(*parse_integer(columns[0]));
            if (name.empty() || fs::path(columns.back()).filename() == name)
                found.push_back(family.back());
        }
    }
    return found;
}

bool all_end(const std::vector<int>& ids) {
    return eventually([&] { return std::none_of(ids.begin(), ids.end(), is_running); });
}

} // namespace figrender::test
