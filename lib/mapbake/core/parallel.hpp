#pragma once

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <utility>
#include <vector>

#include "mapbake/core/numbers.hpp"

/// Work is cut into tasks by the job alone, never by the number of threads, so results do not depend on it.
/// All calls share one pool of threads, and tasks may make calls of their own.
namespace mapbake {

/// The most threads that work at once, the caller among them. It starts as the number of cores, up to 16.
int thread_count();
/// Call this before any work starts. 0 restores the default.
void set_thread_count(int count);

/// `worker` is below `thread_count()`, and no two tasks that run at once share it.
using Task = std::function<void(int index, int worker)>;

/// Runs `work` for each index below `count`, in parallel. If tasks throw, no more are started, and the exception of
/// the lowest index is rethrown.
void parallel_for(int count, const Task& work);

/// Like `parallel_for`, for many pieces of work that are each too small to be a task.
void for_each_in_batches(std::size_t count, const std::function<void(std::size_t index, int worker)>& work);

/// Runs unlike jobs in parallel, starting them in this order. If several throw, the first one's exception is rethrown.
void parallel_invoke(std::initializer_list<std::function<void()>> jobs);

/// Like `parallel_for`, and calls `finish` for each index after its work: in order, and one at a time. Work runs only
/// a few tasks ahead of `finish`, which bounds the results that wait in memory: a few for each of the `streams` of
/// unlike tasks that are mixed.
void parallel_for_in_order(int count, const Task& work, const std::function<void(int index)>& finish, int streams = 1);

/// Computes `work(index, worker)` in parallel, and hands each result to `use` in order.
template <class Work, class Use>
void parallel_pipeline(int count, const Work& work, const Use& use) {
    std::vector<decltype(work(0, 0))> results(static_cast<std::size_t>(count));
    parallel_for_in_order(
        count, [&](int index, int worker) { results[static_cast<std::size_t>(index)] = work(index, worker); },
        [&](int index) { use(std::exchange(results[static_cast<std::size_t>(index)], {})); });
}

/// The same for `work(first, end, worker)`, on batches of `size` of the indices below `count`.
template <class Work, class Use>
void pipeline_in_batches(std::size_t count, std::size_t size, const Work& work, const Use& use) {
    parallel_pipeline(
        static_cast<int>(ceil_div(count, size)),
        [&](std::size_t batch, int worker) { return work(batch * size, std::min((batch + 1) * size, count), worker); },
        use);
}

}  // namespace mapbake
