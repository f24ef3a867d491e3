#pragma once

#include <optional>

#include "mapbake/world/plain/history_table.hpp"
#include "mapbake/world/plain/plain_files.hpp"

namespace mapbake {

constexpr std::string_view plain_game = "plain";

/// A plain source that has been read once, and gives its world at any date. Without a table, each colour is a
/// province. Transparent pixels are one more, of sea. A `ledger` may be null.
class PlainMap {
public:
    PlainMap(const PlainSource& source, const ReadOptions& options, Storage& storage, Diagnostics& diagnostics,
             Ledger* ledger);

    /// At the options' date, or else at the start.
    [[nodiscard]] World world(const ReadOptions& options, Diagnostics& diagnostics, Ledger* ledger) const&;
    [[nodiscard]] World world(const ReadOptions& options, Diagnostics& diagnostics, Ledger* ledger) &&;

    /// Whether its history gives any province an owner.
    [[nodiscard]] bool has_dated_owners() const { return !dated_owners_.empty(); }

private:
    [[nodiscard]] World completed(World start, const ReadOptions& options, Diagnostics& diagnostics,
                                  Ledger* ledger) const;

    /// Before any history, and without the modes that follow from the owners.
    World start_;
    std::optional<CountryTable> countries_;
    std::optional<HistoryTable> history_;
    std::set<std::string> dated_owners_;
};

}  // namespace mapbake
