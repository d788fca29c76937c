#include "watch/file_events.hpp"

#include "base/diagnostic.hpp"

#include <uv.h>

#include <utility>
#include <vector>

namespace figrender::watch {
namespace {

bool is_temporary(std::string_view name) {
    return name == "4913" || name.starts_with(".#") || name.starts_with(".figrender-") ||
           name.ends_with('~') || name.ends_with(".swp") || name.ends_with(".swx");
}

struct FolderWatch {
    uv_fs_event_t handle{};
    std::filesystem::path folder;
    Paths* named = nullptr;
};

/// libuv keeps the handle until its loop has closed it, and only then may it be freed.
struct CloseWatch {
    void operator()(FolderWatch* watch) const {
        uv_close(reinterpret_cast<uv_handle_t*>(&watch->handle),
                 [](uv_handle_t* handle) { delete static_cast<FolderWatch*>(handle->data); });
    }
};

void on_event(uv_fs_event_t* handle, const char* name, int /*events*/, int /*status*/) {
    const auto& watch = *static_cast<FolderWatch*>(handle->data);
    if (!name || !is_temporary(name))
        watch.named->insert(watch.folder / (name ? name : ""));
}

} // namespace

struct FileEvents::Loop {
    uv_loop_t loop{};
    uv_timer_t timer{};
    std::vector<std::unique_ptr<FolderWatch, CloseWatch>> watches;
    Paths named;
};

FileEvents::FileEvents() : loop_(std::make_unique<Loop>()) {
    if (const int error = uv_loop_init(&loop_->loop); error != 0)
        throw SetupError({}, std::string("cannot watch files: ") + uv_strerror(error));
    uv_timer_init(&loop_->loop, &loop_->timer);
}

FileEvents::~FileEvents() {
    loop_->watches.clear();
    uv_close(reinterpret_cast<uv_handle_t*>(&loop_->timer), nullptr);
    uv_run(&loop_->loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop_->loop);
}

void FileEvents::watch(const Paths& folders) {
    // The old watches go after the new ones exist, so that there is no gap.
    const auto old = std::exchange(loop_->watches, {});
    for (const std::filesystem::path& folder : folders) {
        FolderWatch& watch =
            *loop_->watches.emplace_back(new FolderWatch{.folder = folder, .named = &loop_->named});
        uv_fs_event_init(&loop_->loop, &watch.handle);
        watch.handle.data = &watch;
        // If this fails (no such folder, or the system's limit), rescanning still finds changes.
        uv_fs_event_start(&watch.handle, on_event, folder.c_str(), 0);
    }
}

Paths FileEvents::wait(std::chrono::milliseconds limit) {
    uv_update_time(&loop_->loop);
    uv_timer_start(
        &loop_->timer, [](uv_timer_t* timer) { uv_stop(timer->loop); },
        static_cast<std::uint64_t>(limit.count()), 0);
    while (loop_->named.empty() && uv_is_active(reinterpret_cast<uv_handle_t*>(&loop_->timer)) != 0)
        uv_run(&loop_->loop, UV_RUN_ONCE);
    uv_timer_stop(&loop_->timer);
    return std::exchange(loop_->named, {});
}

} // namespace figrender::watch
