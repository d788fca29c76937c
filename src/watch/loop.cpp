#include "watch/loop.hpp"

#include "base/process.hpp"

#include <algorithm>
#include <ctime>

namespace figrender::watch {
namespace {

using std::chrono::milliseconds;

/// A save is several events in quick succession; a `git checkout` is many, for a long time.
constexpr milliseconds quiet_time{8};
constexpr milliseconds quiet_time_mid_save{150};
constexpr milliseconds longest_delay{400};

/// Events get lost, so an idle session looks again now and then: rarely enough to use about 0.4% of
/// a core, however large the project.
constexpr milliseconds shortest_rescan_period{2000};
constexpr int idle_time_per_rescan_time = 250;

} // namespace

Loop::Loop(Session& session) : session_(session) {
    update({});
}

Paths Loop::wait_and_update(milliseconds limit) {
    Paths touched = events_.wait(limit);
    if (!touched.empty())
        gather_burst(touched);
    if (Paths remaining = touched; touched.empty() || !session_.update_after_save(remaining))
        update(remaining);
    return touched;
}

void Loop::run() {
    milliseconds rescan_period = shortest_rescan_period;
    while (true) {
        const std::clock_t start = std::clock();
        const std::size_t builds = session_.builds();
        const bool only_looked =
            wait_and_update(rescan_period).empty() && session_.builds() == builds;
        const milliseconds cost((std::clock() - start) * 1000 / CLOCKS_PER_SEC);
        if (only_looked)
            rescan_period = std::clamp<milliseconds>(
                cost * idle_time_per_rescan_time, shortest_rescan_period, std::chrono::minutes(2));
    }
}

void Loop::gather_burst(Paths& touched) {
    const Deadline ceiling = deadline_in(longest_delay);
    while (std::chrono::steady_clock::now() < ceiling) {
        Paths more =
            events_.wait(session_.looks_mid_save(touched) ? quiet_time_mid_save : quiet_time);
        if (more.empty())
            return;
        touched.merge(more);
    }
}

/// Watches are in place before each look, so a change is either seen by it or raises an event. A
/// build can make more folders matter, and these need a look of their own.
void Loop::update(const Paths& touched) {
    Paths watched = session_.folders();
    events_.watch(watched);
    session_.update(touched);
    for (Paths needed = session_.folders(); needed != watched; needed = session_.folders()) {
        watched = needed;
        events_.watch(watched);
        session_.update({});
    }
}

} // namespace figrender::watch
