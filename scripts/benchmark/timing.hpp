#pragma once

#include <algorithm>
#include <chrono>
#include <limits>

/// The quickest of some runs of `work`, in seconds.
template <class Work>
double least_seconds(int runs, const Work& work) {
    double least = std::numeric_limits<double>::infinity();
    for (int run = 0; run < runs; ++run) {
        const auto start = std::chrono::steady_clock::now();
        work();
        least = std::min(least, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return least;
}
