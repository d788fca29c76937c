#pragma once

#include <future>
#include <map>
#include <mutex>

namespace figrender {

/// Makes the value for each key once, however many threads ask. What making it throws is kept too.
template <typename Key, typename Value>
class OncePerKey {
public:
    template <typename Make>
    const Value& get(const Key& key, Make make) {
        std::unique_lock lock(mutex_);
        std::shared_future<Value>& kept = values_[key];
        if (!kept.valid())
            kept = std::async(std::launch::deferred, std::move(make));
        const std::shared_future<Value> value = kept;
        lock.unlock();
        return value.get();
    }

private:
    std::mutex mutex_;
    std::map<Key, std::shared_future<Value>> values_;
};

} // namespace figrender
