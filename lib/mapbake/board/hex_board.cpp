#include "mapbake/board/hex_board.hpp"

#include <fmt/core.h>

#include <numeric>
#include <utility>

#include "mapbake/core/error.hpp"
#include "mapbake/core/numbers.hpp"

namespace mapbake {
namespace {

class Dealer {
public:
    Dealer(HexBoard& board, const DealTable& table) : board_(board), table_(table), state_(scramble(board.seed)) {}

    void deal() {
        std::vector<int> land;
        for (int index = 0; std::cmp_less(index, board_.hexes.size()); ++index) {
            if (!is_water(board_.hexes[index].kind)) land.push_back(index);
        }
        std::vector<std::int64_t> shares;
        for (const auto& share : table_.resources) {
            board_.resources.push_back(share.resource);
            shares.push_back(share.count);
        }
        const std::vector<int> pack = make_pack(shares, land.size());
        std::vector<int> fertile;
        for (std::size_t i = 0; i < pack.size(); ++i) {
            board_.tiles[land[i]].resource = pack[i];
            if (!table_.resources[pack[i]].is_barren) fertile.push_back(land[i]);
        }
        deal_numbers(fertile);
    }

private:
    void deal_numbers(std::vector<int>& cells) {
        std::array<std::vector<std::int64_t>, 2> shares;
        std::vector<std::int64_t> totals(2);
        for (const auto& share : table_.numbers) {
            for (const int group : {0, 1}) {
                shares.at(group).push_back(share.is_apart == (group == 0) ? share.count : 0);
                totals[group] += shares.at(group).back();
            }
        }
        // They are counted together first, or on a tiny board they could all be rounded up.
        const auto apart = static_cast<std::size_t>(std::ranges::count(make_pack(totals, cells.size()), 0));
        spread_out(cells, apart);
        auto cell = cells.begin();
        for (const int group : {0, 1}) {
            for (const int row : make_pack(shares.at(group), group == 0 ? apart : cells.size() - apart))
                board_.tiles[*cell++].number = table_.numbers[row].number;
        }
    }

    /// `size` indexes of `shares`, shuffled, each as often as its share says (by largest remainders). None if they are
    /// all 0.
    std::vector<int> make_pack(const std::vector<std::int64_t>& shares, std::size_t size) {
        const std::int64_t total = std::accumulate(shares.begin(), shares.end(), std::int64_t{0});
        if (total == 0) return {};
        const auto scaled = [&](int row) { return shares[row] * static_cast<std::int64_t>(size); };
        std::vector<int> rows(shares.size());
        std::iota(rows.begin(), rows.end(), 0);
        std::vector<int> pack;
        for (const int row : rows) pack.insert(pack.end(), scaled(row) / total, row);
        shuffle(rows);
        std::ranges::stable_sort(rows, std::greater(), [&](int row) { return scaled(row) % total; });
        pack.insert(pack.end(), rows.begin(), rows.begin() + (size - pack.size()));
        shuffle(pack);
        return pack;
    }

    /// Orders `cells` so that no two of the first `count` are neighbours.
    void spread_out(std::vector<int>& cells, std::size_t count) {
        // Chance alone has room for about 23 in 100 on a large board, and varies widely on a small one.
        const std::size_t attempts = 1 + 20'000 / (cells.size() + 1);
        for (std::size_t attempt = 0; attempt < attempts; ++attempt) {
            shuffle(cells);
            if (pick_in_order(cells, count)) return;
        }
        // Hexes have three colours such that no neighbours match.
        for (const int color : {0, 1, 2}) {
            std::stable_partition(cells.begin(), cells.end(), [&](int cell) {
                return wrap_around(board_.hexes[cell].at.q - board_.hexes[cell].at.r, 3) == color;
            });
            if (pick_in_order(cells, count)) return;
        }
        throw InputError({},
                         fmt::format("found no way to keep {} of the {} numbered hexes apart: a third always fit, so "
                                     "lower the counts of the likeliest numbers, or choose them in a column 'apart'",
                                     count, cells.size()));
    }

    /// Moves to the front each cell that is not beside an earlier pick, until there are `count`.
    bool pick_in_order(std::vector<int>& cells, std::size_t count) const {
        std::vector<bool> is_beside(board_.hexes.size() + 1);
        std::size_t picked = 0;
        for (std::size_t i = 0; i < cells.size() && picked < count; ++i) {
            if (is_beside[cells[i] + 1]) continue;
            for (const std::uint32_t id : board_.graph.cells[cells[i]].neighbors) is_beside[id] = true;
            std::swap(cells[picked++], cells[i]);
        }
        return picked == count;
    }

    /// std::shuffle differs from one standard library to the next.
    void shuffle(std::vector<int>& values) {
        for (std::size_t left = values.size(); left > 1; --left)
            std::swap(values[left - 1], values[scramble(state_++) % left]);
    }

    HexBoard& board_;
    const DealTable& table_;
    std::uint64_t state_;
};

}  // namespace

HexBoard make_hex_board(std::vector<Hex> hexes, const HexLayout& layout, const DealTable& table, std::uint64_t seed) {
    HexBoard board{{hex_graph(hexes, layout), layout.width(), layout.height()}, std::move(hexes), layout, seed};
    board.tiles.resize(board.hexes.size());
    Dealer(board, table).deal();
    return board;
}

}  // namespace mapbake
