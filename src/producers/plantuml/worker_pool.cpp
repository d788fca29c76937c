#include "producers/plantuml/worker_pool.hpp"

#include <algorithm>

namespace figrender::plantuml {

Worker& WorkerPool::Lease::ready_worker() {
    try {
        worker_->await_ready(*pool_.jvm_);
    } catch (const SetupError& error) {
        const std::scoped_lock lock(pool_.mutex_);
        pool_.failure_ = error.diagnostic();
        worker_.reset();
        throw;
    }
    tools::check_pin(tools::plantuml_jar(), pool_.wish_, pool_.jvm_->jar(),
                     worker_->plantuml_version());
    return *worker_;
}

void WorkerPool::want(const tools::Wish& wish) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(wish_, wish) == wish)
        return;
    failure_.reset();
    std::erase_if(idle_,
                  [&](const auto& worker) { return worker->plantuml_version() != wish.version(); });
}

void WorkerPool::allow(unsigned workers) {
    const std::scoped_lock lock(mutex_);
    size_ = std::max(size_, workers);
}

std::unique_ptr<Worker> WorkerPool::take() {
    std::unique_lock lock(mutex_);
    freed_.wait(lock, [&] { return leased_ < size_; });
    std::erase_if(idle_, [](const auto& worker) { return !worker->is_alive(); });
    if (idle_.empty())
        idle_.push_back(start_worker());
    auto worker = std::move(idle_.back());
    idle_.pop_back();
    ++leased_;
    return worker;
}

void WorkerPool::give_back(std::unique_ptr<Worker> worker) {
    const std::scoped_lock lock(mutex_);
    if (worker && worker->is_free())
        idle_.push_back(std::move(worker));
    --leased_;
    freed_.notify_all();
}

std::unique_ptr<Worker> WorkerPool::start_worker() try {
    // Trying again for every source would cost a JVM start each time, to say the same.
    if (failure_)
        throw SetupError(*failure_);
    // Made again whenever no worker depends on the old one, in case the cache has been cleared.
    if (leased_ == 0) {
        jvm_.emplace(tools::choose(tools::plantuml_jar(), wish_));
        if (jvm_->wants_archive())
            make_archive();
    }
    return std::make_unique<Worker>(*jvm_);
} catch (const Error& error) {
    failure_ = error.diagnostic();
    throw SetupError(*failure_);
}

void WorkerPool::make_archive() try {
    Worker worker(jvm_->archiving_command());
    worker.await_ready(*jvm_);
    exercise_(worker);
    jvm_->keep_archive(worker.finish());
} catch (const SetupError&) {
    // A JDK with no archive of its own refuses to start when asked for one. One that cannot start
    // at all throws here, and is asked again next time.
    Worker(jvm_->command_without_archive()).await_ready(*jvm_);
    jvm_->keep_archive(false);
}

} // namespace figrender::plantuml
