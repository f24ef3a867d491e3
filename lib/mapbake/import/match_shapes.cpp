#include "mapbake/import/match_shapes.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <unordered_map>

namespace mapbake {
namespace {

/// What a province or a row is known by. Any of it may be blank.
struct Identity {
    std::string_view key;
    std::string_view name;
    std::string_view shape;

    [[nodiscard]] bool is_rest() const { return shape == uncovered_shape; }
};

class ShapeMatcher {
public:
    ShapeMatcher(const SourceDraft& draft, const ProvinceTable& table, RowMatch& match)
        : table_(table), match_(match), is_taken_(table.entries.size()) {
        const auto name = std::ranges::find(draft.columns, "name", &DraftColumn::heading);
        const auto identity_of = [&](const DraftProvince& province) {
            Identity identity{province.key, {}, province.shape};
            if (name != draft.columns.end()) identity.name = province.cells[name - draft.columns.begin()];
            return identity;
        };
        for (const DraftProvince& province : draft.provinces) now_.push_back(identity_of(province));
        const bool has_record = std::ranges::any_of(match.imported, [](const auto& row) { return row.has_value(); });
        for (std::size_t row = 0; row < is_taken_.size(); ++row) {
            const std::string& title = cell(table.table.rows()[row], table.name);
            const bool seems_rest = !has_record && table.entries[row].kind == Kind::sea && title == uncovered_name;
            const auto& imported = match.imported[row];
            was_.push_back(imported ? identity_of(imported->province)
                                    : Identity{table.entries[row].key, title, seems_rest ? uncovered_shape : ""});
        }
    }

    void run(const std::optional<std::vector<Overlap>>& known_overlaps) {
        const std::vector<Overlap> overlaps = known_overlaps.value_or(std::vector<Overlap>());
        knows_ground_ = known_overlaps.has_value();
        for (const Overlap& overlap : overlaps) {
            if (overlap.likeness > least_likeness) meetings_.emplace(overlap.after - 1, overlap.before - 1);
        }
        const auto key_and_name = [](const Identity& one) {
            return one.key.empty() || one.name.empty() ? "" : std::string(one.key) + '\n' + std::string(one.name);
        };
        const auto keys = pairs_by(&Identity::key);
        const auto names = pairs_by(&Identity::name);
        for (const auto& [province, row] : pairs_by(key_and_name)) offer(province, row);
        for (const auto& [province, row] : pairs_by(&Identity::shape)) offer(province, row);
        for (const auto& [province, row] : keys) {
            if (meetings_.contains({province, row})) offer(province, row);
        }
        for (const auto& [province, row] : names) offer(province, row);
        for (const Overlap& overlap : overlaps) {
            if (overlap.likeness > 0.5) offer(overlap.after - 1, overlap.before - 1);
        }
        for (const auto& [province, row] : keys) {
            // Under another name and in another place, it is a key that has been used again.
            const bool is_renamed = !was_[row].name.empty() && was_[row].name != now_[province].name;
            if (!is_renamed || !has_moved(province, row)) offer(province, row);
        }
        for (const auto& [province, row] : names) {
            if (is_taken_[row] && match_.rows[province] != row && !now_[province].is_rest()) doubts_.insert(row);
        }
        match_.doubtful_rows.assign(doubts_.begin(), doubts_.end());
    }

private:
    using Pair = std::pair<std::size_t, std::size_t>;

    /// The provinces and rows that have a value to themselves.
    template <class Value>
    [[nodiscard]] std::vector<Pair> pairs_by(const Value& value_of) const {
        struct Uses {
            int provinces = 0;
            int rows = 0;
            std::size_t row = 0;
        };
        std::unordered_map<std::string, Uses> uses;
        const auto uses_of = [&](const Identity& one) -> Uses& {
            return uses[std::string(std::invoke(value_of, one))];
        };
        uses[""].rows = 2;
        for (const Identity& one : now_) ++uses_of(one).provinces;
        for (std::size_t row = 0; row < was_.size(); ++row) {
            Uses& use = uses_of(was_[row]);
            ++use.rows;
            use.row = row;
        }
        std::vector<Pair> pairs;
        for (std::size_t i = 0; i < now_.size(); ++i) {
            if (const Uses& use = uses_of(now_[i]); use.provinces == 1 && use.rows == 1) pairs.emplace_back(i, use.row);
        }
        return pairs;
    }

    [[nodiscard]] bool has_moved(std::size_t province, std::size_t row) const {
        return knows_ground_ && now_[province].shape != was_[row].shape && !meetings_.contains({province, row});
    }

    void offer(std::size_t province, std::size_t row) {
        if (match_.rows[province] || is_taken_[row]) return;
        const bool may_be_rest = was_[row].shape.empty() && table_.entries[row].kind == Kind::sea;
        if (now_[province].is_rest() ? !was_[row].is_rest() && !may_be_rest : was_[row].is_rest()) return;
        match_.rows[province] = row;
        is_taken_[row] = true;
        if (has_moved(province, row)) doubts_.insert(row);
    }

    const ProvinceTable& table_;
    RowMatch& match_;
    std::vector<bool> is_taken_;
    std::vector<Identity> now_;
    std::vector<Identity> was_;
    bool knows_ground_ = false;
    /// The provinces and rows that share ground.
    std::set<Pair> meetings_;
    std::set<std::size_t> doubts_;
};

}  // namespace

void match_shapes(const SourceDraft& draft, const ProvinceTable& table,
                  const std::optional<std::vector<Overlap>>& overlaps, RowMatch& match) {
    ShapeMatcher(draft, table, match).run(overlaps);
}

}  // namespace mapbake
