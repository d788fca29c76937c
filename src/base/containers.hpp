#pragma once

#include <functional>
#include <iterator>
#include <vector>

namespace figrender {

/// What `function`, which may be a pointer to a member, gives for each of `items`.
template <typename Items, typename Function>
auto transformed(const Items& items, Function function) {
    std::vector<std::decay_t<decltype(std::invoke(function, *std::begin(items)))>> results;
    results.reserve(std::size(items));
    for (const auto& item : items)
        results.push_back(std::invoke(function, item));
    return results;
}

template <typename T>
void append(std::vector<T>& items, const std::vector<T>& more) {
    items.insert(items.end(), more.begin(), more.end());
}

template <typename Map>
typename Map::mapped_type value_or_empty(const Map& map, const typename Map::key_type& key) {
    const auto found = map.find(key);
    return found == map.end() ? typename Map::mapped_type() : found->second;
}

} // namespace figrender
