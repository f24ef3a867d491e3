#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

namespace mapbake {

/// Union-find over the numbers below a count. A set is known by its lowest member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

    int find(int member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }

    void join(int a, int b) {
        a = find(a);
        b = find(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<int> parents_;
};

}  // namespace mapbake
