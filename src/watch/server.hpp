#pragma once

#include "watch/editor.hpp"
#include "watch/view.hpp"

#include <memory>

namespace figrender::watch {

/// Serves the preview page on loopback, from threads of its own.
class PreviewServer {
public:
    /// Returns the warnings about what it saved, or throws an Error.
    using Saver = std::function<Diagnostics(const Edit&)>;

    /// With no `port`, takes the first free one from the default upward; with 0, any. With no
    /// `save`, the page can change nothing. Throws SetupError.
    PreviewServer(std::optional<int> port, Saver save);
    ~PreviewServer();

    std::string url() const;

    /// Open pages learn of it at once.
    void publish(View view);

private:
    class Site;
    std::unique_ptr<Site> site_;
};

} // namespace figrender::watch
