#pragma once

#include "watch/session.hpp"

namespace figrender::watch {

/// Updates a session whenever files change.
class Loop {
public:
    /// Does the first build.
    explicit Loop(Session& session);

    /// Waits for file events, but no longer than `limit`, and then updates the session. Returns the
    /// paths that the events named.
    Paths wait_and_update(std::chrono::milliseconds limit);

    /// Goes on until the process ends.
    [[noreturn]] void run();

private:
    void gather_burst(Paths& touched);
    void update(const Paths& touched);

    Session& session_;
    FileEvents events_;
};

} // namespace figrender::watch
