#pragma once

#include <string>
#include <vector>

#include "mapbake/labels/legend.hpp"
#include "mapbake/model/map_data.hpp"
#include "mapbake/model/style.hpp"

namespace mapbake {

/// What the colours of a mode mean.
class LegendRows {
public:
    static constexpr std::size_t most_rows = 40;

    static bool is_needed(std::string_view mode) {
        return mode != owner_attribute && mode != realm_attribute && mode != province_mode;
    }

    /// Of the regions that have land in `frame`, if the mode needs a legend.
    LegendRows(const MapData& map, std::string_view mode, const Territories& territories, const Box& frame,
               const Style& style, bool is_highlighted);

    [[nodiscard]] const std::string& title() const { return title_; }
    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    [[nodiscard]] bool is_ramp() const { return is_ramp_; }

    /// At most `most` rows: even steps of a ramp, or else the largest regions and a count of the rest.
    [[nodiscard]] std::vector<LegendRow> rows(std::size_t most) const;

private:
    std::string title_;
    /// By their numbers for a ramp, and otherwise the largest first.
    std::vector<LegendRow> entries_;
    bool is_ramp_ = false;
};

/// A key such as `trade_goods` as words.
std::string display_name(std::string_view name);

/// The colour that the gradient leaves deep inside a region.
Rgb interior_color(Rgb color, const Style& style);

}  // namespace mapbake
