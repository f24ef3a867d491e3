#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "mapbake/board/board.hpp"

namespace mapbake {

/// What there is to deal. Counts are shares, which scale with the board.
struct DealTable {
    struct ResourceShare {
        Resource resource;
        int count = 0;
        /// Its hexes get no number.
        bool is_barren = false;
    };
    struct NumberShare {
        int number = 0;
        int count = 0;
        /// No two hexes with such numbers are neighbours.
        bool is_apart = false;
    };

    std::vector<ResourceShare> resources;
    std::vector<NumberShare> numbers;
};

/// Reads a table with the columns `kind` (resource, barren or number), `value` and `count`, and perhaps `color` and
/// `apart`. With no `apart` column, the likeliest numbers are kept apart. Throws InputError.
DealTable parse_deal_table(const std::string& file, std::string_view text);

/// The text of the table for 19 hexes and two dice.
extern const std::string_view default_deal_table;

/// The default table's colour for this name, or else one that depends on the name alone.
Rgb resource_color(std::string_view name);

}  // namespace mapbake
