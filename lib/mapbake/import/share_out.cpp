#include "mapbake/import/share_out.hpp"

#include <algorithm>
#include <array>

#include "mapbake/core/parallel.hpp"
#include "mapbake/import/contacts.hpp"
#include "mapbake/import/tolls.hpp"

// A grey-weighted distance transform, in a chamfer sweep down and one back up.
namespace mapbake {
namespace {

/// A core's claim on a pixel: from the top, 24 bits of cost, 8 of the pixel's own toll, and 32 of the core.
using Claim = std::uint64_t;

constexpr Claim no_claim = Claim{0xFFF000} << 40U;
/// A pixel that is reached for less is beside its core, and has nearly its shade.
constexpr int sure_cost = 140;

constexpr Claim make_claim(Claim cost, Claim toll, std::uint32_t core) {
    return cost << 40U | toll << 32U | core;
}
constexpr std::uint32_t core_of(Claim claim) {
    return static_cast<std::uint32_t>(claim);
}
constexpr Claim with_core(Claim claim, std::uint32_t core) {
    return claim >> 32U << 32U | core;
}
constexpr int toll_of(Claim claim) {
    return static_cast<int>(claim >> 32U & 255U);
}
constexpr int cost_of(Claim claim) {
    return static_cast<int>(claim >> 40U);
}

template <class Tolls>
class BandSharer {
public:
    BandSharer(const RunImage& labels, const Tolls& tolls, bool cuts_corners)
        : labels_(labels), tolls_(tolls), cuts_corners_(cuts_corners) {}

    RunImage share(RowRange band, int reach) {
        rows_ = {std::max(band.first - reach, 0), std::min(band.end + reach, labels_.height())};
        claims_.resize(pitch() * (rows_.count() + 2));
        std::fill_n(row(rows_.first - 1) - 1, pitch(), no_claim);
        for (int y = rows_.first; y < rows_.end; ++y) {
            if (has_gap(y - 1) || has_gap(y) || has_gap(y + 1)) stake_cores(y);
            sweep<1>(y);
        }
        std::fill_n(row(rows_.end) - 1, pitch(), no_claim);
        for (int y = rows_.end - 1; y >= std::max(band.first - 1, 0); --y) sweep<-1>(y);
        RunImage shared(labels_.width());
        for (int y = band.first; y < band.end; ++y) {
            if constexpr (Tolls::runs_far) trim_whiskers(y);
            const Claim* claims = row(y);
            int x = 0;
            for (const Run& run : labels_.row(y)) {
                if (run.value != 0) shared.append(x = run.end, run.value);
                for (; x < run.end; ++x) {
                    if (x + 1 == run.end || core_of(claims[x]) != core_of(claims[x + 1]))
                        shared.append(x + 1, core_of(claims[x]));
                }
            }
        }
        return shared;
    }

private:
    [[nodiscard]] std::size_t pitch() const { return labels_.width() + 8; }
    Claim* row(int y) { return &claims_[pitch() * (y - rows_.first + 1) + 1]; }

    [[nodiscard]] bool has_gap(int y) const {
        return y >= rows_.first && y < rows_.end &&
               std::ranges::any_of(labels_.row(y), [](const Run& run) { return run.value == 0; });
    }

    void stake_cores(int y) {
        Claim* claims = row(y);
        int start = 0;
        for (const Run& run : labels_.row(y))
            fill_run(claims, std::exchange(start, run.end), run.end, run.value == 0 ? no_claim : run.value);
        claims[-1] = claims[labels_.width()] = no_claim;
    }

    /// Calls `visit(start, end)` for each run of the row that has no core.
    template <class Visit>
    void for_each_gap(int y, const Visit& visit) const {
        int start = 0;
        for (const Run& run : labels_.row(y)) {
            if (run.value == 0) visit(start, run.end);
            start = run.end;
        }
    }

    template <int Direction>
    void sweep(int y) {
        Claim* claims = row(y);
        const Claim* before = row(y - Direction);
        for_each_gap(y, [&](int start, int end) {
            const int first = Direction > 0 ? start : end - 1;
            const int last = Direction > 0 ? end - 1 : start;
            for (int x = first; x != last + Direction; x += Direction) {
                if (Direction < 0 && cost_of(claims[x]) < sure_cost) continue;
                Bid bid(claims[x]);
                raise(bid, x, y, before[x], 5);
                raise(bid, x, y, claims[x - Direction], 5);
                if (cuts_corners_) {
                    raise(bid, x, y, before[x - 1], 7);
                    raise(bid, x, y, before[x + 1], 7);
                }
                claims[x] = bid.best;
            }
            for (int x = last; Tolls::runs_far && x != first - Direction; x -= Direction) {
                Bid bid(claims[x]);
                raise(bid, x, y, claims[x + Direction], 5);
                claims[x] = bid.best;
            }
        });
    }

    /// The best claim on a pixel so far, and the last toll that was worked out for it.
    struct Bid {
        explicit Bid(Claim claim) : best(claim), core(core_of(claim)), toll(toll_of(claim)) {}

        Claim best;
        std::uint32_t core;
        int toll;
    };

    [[gnu::always_inline]] void raise(Bid& bid, int x, int y, Claim from, int step) const {
        const int cost = cost_of(from) + Tolls::leave(toll_of(from), step);
        if (cost > cost_of(bid.best)) return;
        if (core_of(from) != bid.core) {
            bid.core = core_of(from);
            bid.toll = bid.core == core_of(bid.best) ? toll_of(bid.best) : tolls_.toll(x, y, bid.core);
        }
        bid.best = std::min(bid.best, make_claim(cost + Tolls::enter(bid.toll, step), bid.toll, bid.core));
    }

    /// Where other cores have run along the blend of two, each a pixel wide, gives that back to them.
    void trim_whiskers(int y) {
        Claim* claims = row(y);
        for_each_gap(y, [&](int start, int end) {
            for (int x = start; x < end; ++x) {
                const Claim before = claims[x];
                trim_across(claims + x, x, y, 1, 0);
                if (claims[x] == before) trim_across(claims + x, x, y, 0, 1);
            }
        });
    }

    [[gnu::always_inline]] void trim_across(Claim* at, int x, int y, int right, int down) const {
        const std::ptrdiff_t next = right + down * static_cast<std::ptrdiff_t>(pitch());
        const std::uint32_t one = core_of(at[-next]);
        const std::uint32_t own = core_of(*at);
        if (own == one || one == 0) return;
        const std::uint32_t second = core_of(at[next]);
        if (second == own || second == 0) return;
        const std::uint32_t third = core_of(at[2 * next]);
        if (third != second && third != 0 && cost_of(at[next]) != 0) {
            *at = with_core(*at, tolls_.owner_between(x, y, own, one, third));
            at[next] = with_core(at[next], tolls_.owner_between(x + right, y + down, second, one, third));
        } else {
            *at = with_core(*at, tolls_.owner_between(x, y, own, one, second));
        }
    }

    const RunImage& labels_;
    const Tolls& tolls_;
    bool cuts_corners_;
    RowRange rows_;
    std::vector<Claim> claims_;
};

template <class Tolls>
RunImage share_in_bands(const RunImage& cores, const Tolls& tolls, int reach, bool cuts_corners) {
    std::vector<BandSharer<Tolls>> sharers(thread_count(), {cores, tolls, cuts_corners});
    const int band_rows = ceil_div(cores.height(), round_up(ceil_div(cores.height(), 16 * reach), 2));
    // A sharp corner's own core can be much further away than the nearest.
    const int overlap = Tolls::runs_far ? 3 * reach : reach;
    RunImage labels(cores.width());
    parallel_pipeline(
        ceil_div(cores.height(), band_rows),
        [&](int band, int worker) {
            return sharers[worker].share({band * band_rows, std::min((band + 1) * band_rows, cores.height())}, overlap);
        },
        [&](const RunImage& band) { labels.append_rows(band); });
    return labels;
}

/// A sweep can cut a few pixels off from their core. They go to what is beside them.
RunImage without_strays(const RunImage& labels, std::size_t cores) {
    const Pieces pieces = find_pieces(labels);
    std::vector<std::int64_t> largest(cores);
    for (const ConnectedPiece& piece : pieces.list)
        largest[piece.value] = std::max(largest[piece.value], piece.build.pixels);
    const auto is_held = [&](const Run& run) {
        return pieces.list[pieces.of_run[&run - labels.runs().data()]].build.pixels == largest[run.value];
    };
    RunImage mended(labels.width());
    for (int y = 0; y < labels.height(); ++y) {
        const auto row = labels.row(y);
        const auto first = std::ranges::find_if(row, is_held);
        std::uint32_t label = (first == row.end() ? row.front() : *first).value;
        for (const Run& run : row) mended.append(run.end, label = is_held(run) ? run.value : label);
    }
    return mended;
}

}  // namespace

RunImage share_out(const Drawing& drawing, const Cores& cores, int reach, int tolerance) {
    const bool is_blurred = tolerance > 0 && !sample_crossings(drawing, cores, tolerance).are_mostly_inked();
    // Steps across corners make the middle of a wide line truer, but would slip through a thin one.
    const bool has_wide_lines = tolerance == 0 && reach > 18;
    return without_strays(
        is_blurred ? share_in_bands(cores.labels, ShadeTolls(drawing, cores.list), reach, false)
                   : share_in_bands(cores.labels, InkTolls(drawing, cores.list, tolerance), reach, has_wide_lines),
        cores.list.size());
}

}  // namespace mapbake
