#include "mapbake/core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <numeric>
#include <thread>

#include "mapbake/core/interruption.hpp"

namespace mapbake {
namespace {

using Lock = std::unique_lock<std::mutex>;

std::atomic<int> chosen_thread_count = 0;

/// One call of `parallel_for` or its kin. The pool's mutex guards it.
class Loop {
public:
    Loop(int count, int lead, const Task& work, const std::function<void(int)>& finish)
        : count_(count),
          lead_(lead),
          work_(work),
          finish_(finish),
          is_worked_(static_cast<std::size_t>(count)),
          free_workers_(thread_count()) {
        std::iota(free_workers_.rbegin(), free_workers_.rend(), 0);
    }

    [[nodiscard]] bool can_start() const {
        return !failure_ && started_ < count_ && started_ - finished_ < lead_ && !free_workers_.empty();
    }
    [[nodiscard]] bool is_over() const { return running_ == 0 && (failure_ || finished_ == count_); }
    [[nodiscard]] bool is_within(const Loop* outer) const {
        return this == outer || (parent_ != nullptr && parent_->is_within(outer));
    }

    void run_next(Lock& lock) {
        const int index = started_++;
        const int worker = free_workers_.back();
        free_workers_.pop_back();
        ++running_;
        attempt(lock, index, [&] { work_(index, worker); });
        free_workers_.push_back(worker);
        is_worked_[static_cast<std::size_t>(index)] = true;
        finish_what_is_ready(lock);
        --running_;
    }

    void rethrow_failure() const {
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    void finish_what_is_ready(Lock& lock) {
        if (std::exchange(is_finishing_, true)) return;
        while (!failure_ && finished_ < count_ && is_worked_[static_cast<std::size_t>(finished_)]) {
            const int index = finished_;
            if (finish_) attempt(lock, index, [&] { finish_(index); });
            ++finished_;
        }
        is_finishing_ = false;
    }

    /// Runs `step` with the lock released, and keeps the earliest failure.
    template <class Step>
    void attempt(Lock& lock, int index, const Step& step) {
        lock.unlock();
        const Loop* const outer = std::exchange(current, this);
        std::exception_ptr failure;
        try {
            throw_if_interrupted();
            step();
        } catch (...) {
            failure = std::current_exception();
        }
        current = outer;
        lock.lock();
        if (failure && (!failure_ || index < failed_index_)) {
            failure_ = failure;
            failed_index_ = index;
        }
    }

    /// The loop whose task this thread is in.
    static inline thread_local const Loop* current = nullptr;

    const Loop* parent_ = current;
    int count_;
    int lead_;
    const Task& work_;
    const std::function<void(int)>& finish_;
    std::vector<bool> is_worked_;
    std::vector<int> free_workers_;
    int started_ = 0;
    int running_ = 0;
    int finished_ = 0;
    bool is_finishing_ = false;
    std::exception_ptr failure_;
    int failed_index_ = 0;
};

class ThreadPool {
public:
    ~ThreadPool() {
        Lock lock(mutex_);
        is_closing_ = true;
        lock.unlock();
        change_.notify_all();
        for (std::thread& thread : threads_) thread.join();
    }

    /// The caller works too. While it waits, it takes only tasks that its own have started, since any other could
    /// wait for a lock that the caller holds.
    void run(Loop& loop, int count) {
        Lock lock(mutex_);
        while (std::ssize(threads_) + 1 < (count > 1 ? thread_count() : 1))
            threads_.emplace_back([this, number = std::ssize(threads_) + 1] { serve(number); });
        loops_.push_back(&loop);
        if (count > 1) change_.notify_all();
        while (!loop.is_over()) work_or_wait(lock, loop.can_start() ? &loop : startable(&loop));
        std::erase(loops_, &loop);
    }

private:
    void serve(std::ptrdiff_t number) {
        Lock lock(mutex_);
        while (!is_closing_) work_or_wait(lock, number < thread_count() ? startable(nullptr) : nullptr);
    }

    /// The oldest first, so that unlike jobs start together, and share out their own tasks once a thread is free.
    [[nodiscard]] Loop* startable(const Loop* outer) const {
        const auto found = std::ranges::find_if(loops_, [&](const Loop* loop) {
            return loop->can_start() && (outer == nullptr || loop->is_within(outer));
        });
        return found != loops_.end() ? *found : nullptr;
    }

    void work_or_wait(Lock& lock, Loop* loop) {
        if (loop == nullptr) return change_.wait(lock);
        loop->run_next(lock);
        if (loop->can_start() || loop->is_over()) change_.notify_all();
    }

    std::mutex mutex_;
    std::condition_variable change_;
    std::vector<Loop*> loops_;
    std::vector<std::thread> threads_;
    bool is_closing_ = false;
};

void run_loop(int count, int lead, const Task& work, const std::function<void(int)>& finish) {
    static ThreadPool pool;
    Loop loop(count, lead, work, finish);
    pool.run(loop, count);
    loop.rethrow_failure();
}

}  // namespace

int thread_count() {
    // Each thread holds a band of pixels, so more than 16 cost memory while the disk sets the pace.
    static const int cores = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, 16);
    const int chosen = chosen_thread_count;
    return chosen > 0 ? chosen : cores;
}

void set_thread_count(int count) {
    chosen_thread_count = count;
}

void parallel_for(int count, const Task& work) {
    run_loop(count, count + 1, work, nullptr);
}

void for_each_in_batches(std::size_t count, const std::function<void(std::size_t, int)>& work) {
    const std::size_t batch_size = std::max<std::size_t>(count / 256, 64);
    parallel_for(static_cast<int>(ceil_div(count, batch_size)), [&](int batch, int worker) {
        for (std::size_t index = batch * batch_size; index < std::min((batch + 1) * batch_size, count); ++index)
            work(index, worker);
    });
}

void parallel_invoke(std::initializer_list<std::function<void()>> jobs) {
    parallel_for(static_cast<int>(jobs.size()), [&](int job, int /*worker*/) { std::data(jobs)[job](); });
}

void parallel_for_in_order(int count, const Task& work, const std::function<void(int)>& finish, int streams) {
    run_loop(count, streams * (2 * thread_count() + 2), work, finish);
}

}  // namespace mapbake
