#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

namespace figrender {

void for_each_in_parallel(std::size_t count, unsigned threads,
                          const std::function<void(std::size_t)>& work,
                          const std::function<void(std::size_t)>& finished) {
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::vector<bool> done(count);
    std::size_t reported = 0;
    std::exception_ptr failure;

    const auto work_until_done = [&] {
        try {
            for (std::size_t index = 0; (index = next++) < count;) {
                work(index);
                const std::scoped_lock lock(mutex);
                done[index] = true;
                while (finished && reported < count && done[reported])
                    finished(reported++);
            }
        } catch (...) {
            const std::scoped_lock lock(mutex);
            next = count;
            failure = failure ? failure : std::current_exception();
        }
    };
    std::vector<std::thread> others;
    for (std::size_t i = 1; i < std::min<std::size_t>(threads, count); ++i)
        others.emplace_back(work_until_done);
    work_until_done();
    for (std::thread& thread : others)
        thread.join();
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace figrender
