#pragma once

#include "watch/session.hpp"

namespace figrender::watch {

/// Updates the session whenever files change, until the process ends. `on_ready` is called once the
/// first build and the warm-up are over.
[[noreturn]] void keep_watching(Session& session, const std::function<void()>& on_ready);

} // namespace figrender::watch
