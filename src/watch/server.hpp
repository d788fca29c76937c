#pragma once

#include "watch/view.hpp"

#include <memory>

namespace figrender::watch {

/// Serves the preview page on loopback, from threads of its own.
class PreviewServer {
public:
    /// With no `port`, takes the first free one from the default upward; with 0, any. Throws
    /// SetupError.
    explicit PreviewServer(std::optional<int> port);
    ~PreviewServer();

    std::string url() const;

    /// Open pages learn of it at once.
    void publish(View view);

private:
    class Site;
    std::unique_ptr<Site> site_;
};

} // namespace figrender::watch
