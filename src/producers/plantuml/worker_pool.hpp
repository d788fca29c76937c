#pragma once

#include "producers/plantuml/jvm.hpp"
#include "producers/plantuml/worker.hpp"
#include "tools/tool.hpp"

#include <condition_variable>
#include <functional>
#include <mutex>

namespace figrender::plantuml {

/// Starts workers on demand and keeps them. Thread-safe: a thread waits until one is free.
class WorkerPool {
public:
    /// A worker, for one thread until the lease ends.
    class Lease {
    public:
        /// Throws SetupError.
        explicit Lease(WorkerPool& pool) : pool_(pool), worker_(pool.take()) {}
        Lease(const Lease&) = delete;
        Lease& operator=(const Lease&) = delete;
        ~Lease() { pool_.give_back(std::move(worker_)); }

        /// Waits for the JVM to start. Throws SetupError, also if the jar is not the pinned one.
        Worker& ready_worker();

    private:
        WorkerPool& pool_;
        std::unique_ptr<Worker> worker_;
    };

    /// `exercise` has a worker load the classes that are worth keeping in the JVM's archive.
    explicit WorkerPool(std::function<void(Worker&)> exercise) : exercise_(std::move(exercise)) {}

    /// Lets at least this many workers run at once.
    void allow(unsigned workers);

    /// Says which jar to use. Call it while no worker is leased.
    void want(const tools::Wish& wish);

private:
    std::unique_ptr<Worker> take();
    void give_back(std::unique_ptr<Worker> worker);
    std::unique_ptr<Worker> start_worker();
    void make_archive();

    std::function<void(Worker&)> exercise_;
    tools::Wish wish_;
    unsigned size_ = 1;
    unsigned leased_ = 0;
    std::mutex mutex_;
    std::condition_variable freed_;
    std::optional<Jvm> jvm_;
    std::optional<Diagnostic> failure_;
    std::vector<std::unique_ptr<Worker>> idle_;
};

} // namespace figrender::plantuml
