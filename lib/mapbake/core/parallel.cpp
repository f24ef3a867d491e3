#include "mapbake/core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

namespace mapbake {
namespace {

std::atomic<int> chosen_thread_count = 0;

class Schedule {
public:
    Schedule(int count, int lead, const Task& work, const std::function<void(int)>& finish)
        : count_(count), lead_(lead), work_(work), finish_(finish), worked_(static_cast<std::size_t>(count)) {}

    void run() {
        {
            std::vector<std::jthread> helpers;
            for (int worker = 1; worker < std::min(thread_count(), count_); ++worker) {
                helpers.emplace_back([this, worker] { serve(worker); });
            }
            serve(0);
        }
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    using Lock = std::unique_lock<std::mutex>;

    void serve(int worker) {
        Lock lock(mutex_);
        while (true) {
            progress_.wait(lock, [&] { return failure_ || started_ - finished_ < lead_; });
            if (failure_ || started_ == count_) return;
            const int index = started_++;
            attempt(lock, index, [&] { work_(index, worker); });
            worked_[static_cast<std::size_t>(index)] = true;
            finish_what_is_ready(lock);
            progress_.notify_all();
        }
    }

    void finish_what_is_ready(Lock& lock) {
        if (finishing_) return;
        finishing_ = true;
        while (!failure_ && finished_ < count_ && worked_[static_cast<std::size_t>(finished_)]) {
            const int index = finished_;
            if (finish_) attempt(lock, index, [&] { finish_(index); });
            ++finished_;
        }
        finishing_ = false;
    }

    /// Runs `step` with the lock released, and keeps the earliest failure.
    template <class Step>
    void attempt(Lock& lock, int index, const Step& step) {
        lock.unlock();
        std::exception_ptr failure;
        try {
            step();
        } catch (...) {
            failure = std::current_exception();
        }
        lock.lock();
        if (failure && (!failure_ || index < failed_index_)) {
            failure_ = failure;
            failed_index_ = index;
        }
    }

    int count_;
    int lead_;
    const Task& work_;
    const std::function<void(int)>& finish_;
    std::mutex mutex_;
    std::condition_variable progress_;
    std::vector<bool> worked_;
    int started_ = 0;
    int finished_ = 0;
    bool finishing_ = false;
    std::exception_ptr failure_;
    int failed_index_ = 0;
};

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
    Schedule(count, count + 1, work, nullptr).run();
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

void parallel_for_in_order(int count, const Task& work, const std::function<void(int)>& finish) {
    Schedule(count, 2 * thread_count() + 2, work, finish).run();
}

}  // namespace mapbake
