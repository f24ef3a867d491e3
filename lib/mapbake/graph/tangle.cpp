#include "mapbake/graph/tangle.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "mapbake/core/error.hpp"
#include "mapbake/graph/sweep_order.hpp"

namespace mapbake::trails {
namespace {

[[noreturn]] void refuse(std::string_view limit) {
    throw InputError({}, fmt::format("the network has too many loops to find its longest road exactly: {}", limit));
}

/// Four bits for each cut edge: 0 if it is unused, else the number of its part of the trail, by first appearance.
/// The top four count the ends that are spent.
using Signature = std::uint64_t;
constexpr unsigned ends_shift = 4 * trail_limits::width;

/// How a partial trail came from one of the cut before.
struct Descent {
    std::uint32_t parent = 0;
    /// One bit for each of the vertex's new edges.
    std::uint16_t taken = 0;
    std::uint8_t tails = 0;
    bool is_visited = false;
};

struct Partial {
    Signature signature = 0;
    int length = 0;
};

/// The longest partial trail of each signature, at one cut.
class Layer {
public:
    void clear(std::size_t expected) {
        partials.clear();
        descents.clear();
        slots_.assign(std::bit_ceil(4 * expected + 16), 0);
    }

    void offer(Partial partial, Descent descent) {
        if (2 * partials.size() >= slots_.size()) {
            slots_.assign(2 * slots_.size(), 0);
            for (std::uint32_t i = 0; i < partials.size(); ++i) slot_of(partials[i].signature) = i + 1;
        }
        std::uint32_t& slot = slot_of(partial.signature);
        if (slot == 0) {
            partials.push_back(partial);
            descents.push_back(descent);
            slot = static_cast<std::uint32_t>(partials.size());
        } else if (partial.length > partials[slot - 1].length) {
            partials[slot - 1] = partial;
            descents[slot - 1] = descent;
        }
    }

    std::vector<Partial> partials;
    std::vector<Descent> descents;

private:
    std::uint32_t& slot_of(Signature signature) {
        std::size_t at = signature * 0x9E3779B97F4A7C15U >> std::countl_zero(slots_.size() - 1);
        while (slots_[at] != 0 && partials[slots_[at] - 1].signature != signature) at = (at + 1) & (slots_.size() - 1);
        return slots_[at];
    }

    std::vector<std::uint32_t> slots_;
};

/// The cut as it passes one vertex.
struct Passage {
    int vertex = 0;
    int width_before = 0;
    /// One bit for each place in the cut whose edge ends here.
    unsigned arriving = 0;
    /// They join the end of the cut.
    std::vector<int> leaving;
    std::vector<int> rings;
    /// For each partial trail after it.
    std::vector<Descent> descents;
};

/// A partial trail whose parts have been joined at a vertex, before it chooses among the new edges.
struct Arrival {
    Arrival(Signature signature, const Passage& passage) : ends(static_cast<int>(signature >> ends_shift)) {
        const auto part_at = [&](int place) { return signature >> 4 * place & 15U; };
        unsigned joined = 0;
        for (unsigned rest = passage.arriving; rest != 0; rest &= rest - 1) {
            const Signature old = part_at(std::countr_zero(rest));
            used += old != 0 ? 1 : 0;
            joined |= 1U << old & ~1U;
        }
        std::array<std::uint8_t, 16> renamed{};
        for (int place = 0; place < passage.width_before; ++place) {
            if ((passage.arriving >> place & 1U) != 0) continue;
            const Signature old = part_at(place);
            std::uint8_t& name = (joined >> old & 1U) != 0 ? part : renamed[old];
            if (old != 0 && name == 0) name = ++parts;
            kept |= Signature{name} << 4 * width++;
        }
    }

    int ends;
    int used = 0;
    /// The edges that stay in the cut.
    Signature kept = 0;
    int width = 0;
    std::uint8_t parts = 0;
    /// The part that the vertex is in, if that has one of those edges.
    std::uint8_t part = 0;
};

class Search {
public:
    Search(const Tangle& tangle, const Incidence& incidence, int start, std::int64_t& steps)
        : tangle_(tangle), incidence_(incidence), start_(start), has_started_(start < 0), steps_(steps) {
        now_.partials = {{Signature{start < 0 ? 0U : 1U} << ends_shift, 0}};
    }

    void pass(int vertex) {
        Passage& passage = open_passage(vertex);
        steps_ += std::ssize(now_.partials) << passage.leaving.size();
        if (steps_ > trail_limits::steps)
            refuse(fmt::format("it is past the limit of {} million steps", trail_limits::steps / 1'000'000));
        has_started_ = has_started_ || vertex == start_;
        next_.clear(now_.partials.size());
        for (std::uint32_t parent = 0; parent < now_.partials.size(); ++parent) {
            const Arrival arrival(now_.partials[parent].signature, passage);
            for (unsigned taken = 0; taken < 1U << passage.leaving.size(); ++taken)
                leave(passage, arrival, parent, taken);
        }
        passage.descents = next_.descents;
        std::swap(now_, next_);
    }

    [[nodiscard]] TangleTrail retrace() const {
        TangleTrail trail{best_length_};
        Descent descent = best_;
        for (std::size_t index = best_passages_; index-- > 0;) {
            const Passage& passage = passages_[index];
            for (std::size_t bit = 0; bit < passage.leaving.size(); ++bit) {
                if ((descent.taken >> bit & 1U) != 0) trail.edges.push_back(passage.leaving[bit]);
            }
            if (descent.is_visited) trail.edges.insert(trail.edges.end(), passage.rings.begin(), passage.rings.end());
            trail.exits.insert(trail.exits.end(), descent.tails, passage.vertex);
            if (index > 0) descent = passages_[index - 1].descents[descent.parent];
        }
        return trail;
    }

private:
    Passage& open_passage(int vertex) {
        Passage& passage = passages_.emplace_back(Passage{vertex, static_cast<int>(cut_.size())});
        for (const auto [edge, to] : incidence_.at(vertex)) {
            if (const auto place = std::ranges::find(cut_, edge); place != cut_.end()) {
                passage.arriving |= 1U << (place - cut_.begin());
            } else {
                (to == vertex ? passage.rings : passage.leaving).push_back(edge);
            }
        }
        std::erase_if(cut_, [&](int edge) { return std::ranges::count(tangle_.edges[edge], vertex) > 0; });
        cut_.insert(cut_.end(), passage.leaving.begin(), passage.leaving.end());
        return passage;
    }

    /// Offers each way to go on by the edges `taken`.
    void leave(const Passage& passage, const Arrival& arrival, std::uint32_t parent, unsigned taken) {
        const int fresh = std::popcount(taken);
        const int degree = arrival.used + fresh;
        const bool is_start = passage.vertex == start_;
        const Partial& before = now_.partials[parent];
        if (degree == 0 && !is_start)
            next_.offer({arrival.kept | Signature(arrival.ends) << ends_shift, before.length}, {parent});

        Signature signature = arrival.kept;
        const Signature part = arrival.part != 0 ? arrival.part : arrival.parts + 1;
        for (unsigned rest = taken; rest != 0; rest &= rest - 1)
            signature |= part << 4 * (arrival.width + std::countr_zero(rest));
        const bool is_over = arrival.part == 0 && taken == 0;
        if (is_over && (signature != 0 || !has_started_)) return;

        const auto& tails = tangle_.tails[passage.vertex];
        const bool uses_all = std::cmp_equal(degree + passage.rings.size(), incidence_.at(passage.vertex).size());
        for (int ends = (degree + (is_start ? 1 : 0)) % 2; arrival.ends + ends <= 2; ends += 2) {
            // With no tail, an end beside an unused edge could go on, and two ends together could be anywhere.
            if (ends > 0 && tails[0] == 0 && (ends == 2 || !uses_all)) return;
            const int length = before.length + fresh + static_cast<int>(passage.rings.size()) +
                               std::accumulate(tails.begin(), tails.begin() + ends, 0);
            const Descent descent{parent, static_cast<std::uint16_t>(taken), static_cast<std::uint8_t>(ends), true};
            if (!is_over) {
                next_.offer({signature | Signature(arrival.ends + ends) << ends_shift, length}, descent);
            } else if (length > best_length_) {
                best_length_ = length;
                best_ = descent;
                best_passages_ = passages_.size();
            }
        }
    }

    const Tangle& tangle_;
    const Incidence& incidence_;
    int start_;
    bool has_started_;
    std::int64_t& steps_;
    std::vector<int> cut_;
    std::vector<Passage> passages_;
    Layer now_;
    Layer next_;
    int best_length_ = 0;
    Descent best_;
    std::size_t best_passages_ = 0;
};

}  // namespace

Incidence::Incidence(std::size_t vertex_count, std::span<const Edge> edges) : starts_(vertex_count + 2) {
    const auto for_each_way = [&](const auto& visit) {
        for (int edge = 0; std::cmp_less(edge, edges.size()); ++edge) {
            const auto [a, b] = edges[edge];
            visit(a, Way{edge, b});
            if (a != b) visit(b, Way{edge, a});
        }
    };
    for_each_way([&](int vertex, Way /*way*/) { ++starts_[vertex + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    ways_.resize(starts_.back());
    for_each_way([&](int vertex, Way way) { ways_[starts_[vertex + 1]++] = way; });
}

TangleSweep::TangleSweep(const Tangle& tangle, std::int64_t& steps)
    : tangle_(tangle),
      incidence_(tangle.positions.size(), tangle.edges),
      order_(choose_order(tangle, incidence_)),
      steps_(steps) {
    if (order_.empty()) refuse(fmt::format("it is past the limit of {} roads across", trail_limits::width));
}

TangleTrail TangleSweep::longest(int start) {
    Search search(tangle_, incidence_, start, steps_);
    for (const int vertex : order_) search.pass(vertex);
    return search.retrace();
}

}  // namespace mapbake::trails
