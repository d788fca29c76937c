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

void gather_burst(FileEvents& events, const Session& session, Paths& touched) {
    for (const Deadline ceiling = deadline_in(longest_delay);
         std::chrono::steady_clock::now() < ceiling;) {
        Paths more =
            events.wait(session.looks_mid_save(touched) ? quiet_time_mid_save : quiet_time);
        if (more.empty())
            return;
        touched.merge(more);
    }
}

} // namespace

void keep_watching(Session& session, const std::function<void()>& on_ready) {
    FileEvents events;
    Paths watched;
    // Watches are in place before each look, so a change is either seen by it or raises an event.
    const auto update = [&](const Paths& touched) {
        watched = session.folders();
        events.watch(watched);
        session.update(touched);
        for (Paths needed; (needed = session.folders()) != watched; session.update({}))
            events.watch(watched = needed);
    };

    update({});
    session.warm_up();
    on_ready();
    milliseconds rescan_period = shortest_rescan_period;
    while (true) {
        Paths touched = events.wait(rescan_period);
        if (!touched.empty())
            gather_burst(events, session, touched);
        const std::clock_t start = std::clock();
        update(touched);
        const milliseconds spent((std::clock() - start) * 1000 / CLOCKS_PER_SEC);
        if (touched.empty())
            rescan_period = std::clamp<milliseconds>(
                spent * idle_time_per_rescan_time, shortest_rescan_period, std::chrono::minutes(2));
    }
}

} // namespace figrender::watch
