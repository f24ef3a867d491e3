#include "mapbake/world/plain/places_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mapbake/core/footprints.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/io/cell_numbers.hpp"
#include "mapbake/world/plain/headings.hpp"
#include "mapbake/world/province_finder.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {
namespace {

/// Each pixel's place in `World::provinces`, plus one.
RunImage province_numbers(const World& world, const RunImage& colors) {
    IdMap numbers;
    for (std::size_t index = world.provinces.size(); index > 0; --index) {
        const Province& province = world.provinces[index - 1];
        numbers.set(province.id == world.transparent_id ? transparent_color : province.color.packed(),
                    static_cast<std::uint32_t>(index));
    }
    return colors.transformed([&](std::uint32_t color) { return numbers.get(color); });
}

class PlaceReader {
public:
    PlaceReader(const TableFile& file, const World& world, const RunImage& colors, Diagnostics& diagnostics)
        : table_(file.name, file.text, {"name", "id", "x", "y", "rank", "province", "province_id", "city", "place"}),
          name_(find_heading(table_, {"name", "place", "city", "town", "place_name", "city_name", "label"})),
          x_(find_heading(table_, {"x"})),
          y_(find_heading(table_, {"y"})),
          rank_(find_heading(table_, {"rank"})),
          coordinates_(read_coordinates()),
          world_(world),
          finder_(world),
          numbers_(province_numbers(world, colors)),
          diagnostics_(diagnostics) {
        // Beside a column of provinces, `id` numbers the places themselves.
        id_ = find_province_heading(table_, {"id", "", "name"});
        if (!id_) id_ = find_province_column(table_);
        if (!name_) fail_for_lack_of_column(table_, "name", "the header needs a column 'name'");
        if (!id_ && !(x_ && y_))
            fail_for_lack_of_column(table_, "id", "the header needs a column 'id', or the columns 'x' and 'y'");
        warn_of_unused_columns(table_, {name_, id_, table_.find_column({"id"}), x_, y_, rank_}, diagnostics);
    }

    std::vector<Place> read() {
        std::vector<Place> places;
        int least = 0;
        for (const Table::Row& row : table_.rows()) {
            Place place{.name = cell(row, name_), .rank = rank_of(row)};
            if (place.name.empty()) throw InputError(table_.locate(row), "this row has no name");
            least = std::max(least, place.rank);
            if (locate(row, place)) places.push_back(std::move(place));
        }
        for (Place& place : places) place.rank = place.rank != 0 ? place.rank : least + 1;
        return places;
    }

private:
    [[nodiscard]] int rank_of(const Table::Row& row) const {
        constexpr int least_rank = 1'000'000'000;
        const std::string& text = cell(row, rank_);
        const std::int64_t rank = parse_whole_number(text).value_or(0);
        if (text.empty() || means_no_data(text) || (rank >= 1 && rank <= least_rank)) return static_cast<int>(rank);
        throw InputError(table_.locate(row),
                         fmt::format("'{}' is no rank: write 1 for the greatest places, then 2 and so on", text));
    }

    /// Each row's x, and then its y.
    [[nodiscard]] std::vector<std::optional<double>> read_coordinates() const {
        std::vector<std::string_view> cells;
        for (const Table::Row& row : table_.rows()) cells.insert(cells.end(), {cell(row, x_), cell(row, y_)});
        return read_cell_numbers(cells);
    }

    [[nodiscard]] double coordinate(const Table::Row& row, Column column, std::string_view axis, int side) const {
        const double value = coordinates_[2 * (&row - table_.rows().data()) + (axis == "y" ? 1 : 0)].value_or(-1);
        if (value >= 0 && value < side) return value;
        throw InputError(table_.locate(row),
                         fmt::format("'{}' is no {} on this map: write the pixels from the top left, from 0 to {}",
                                     cell(row, column), axis, side - 1));
    }

    /// Says whether the place has a position now.
    bool locate(const Table::Row& row, Place& place) {
        const std::string& key = cell(row, id_);
        const bool has_position = !cell(row, x_).empty() || !cell(row, y_).empty();
        if (key.empty() && !has_position) throw InputError(table_.locate(row), "this row has no id, and no x and y");
        const auto index = key.empty() ? std::nullopt : finder_.find(key);
        if (!key.empty() && !index) diagnostics_.warn("unknown-province", table_.locate(row), finder_.complaint(key));
        if (index) place.province = world_.provinces[*index].id;
        if (!has_position) return index && put_inside(*index, row, place);
        place.x = coordinate(row, x_, "x", world_.width);
        place.y = coordinate(row, y_, "y", world_.height);
        const std::uint32_t number = numbers_.at(static_cast<int>(place.x), static_cast<int>(place.y));
        if (number == 0) return true;
        const Province& under = world_.provinces[number - 1];
        if (!index) place.province = under.id;
        if (place.province != under.id) {
            diagnostics_.warn("misplaced-point", table_.locate(row),
                              fmt::format("x={} y={}, from the top left, is in province {} and not in {}", place.x,
                                          place.y, under.key, key));
        }
        return true;
    }

    bool put_inside(ProvinceIndex index, const Table::Row& row, Place& place) {
        if (footprints_.empty()) footprints_ = measure_footprints(numbers_, world_.provinces.size());
        const Footprint& footprint = footprints_[index + 1];
        place.x = footprint.x;
        place.y = footprint.y;
        if (footprint.pixels > 0) return true;
        diagnostics_.warn("unpainted-province", table_.locate(row),
                          fmt::format("province {} has no pixels, so {} is left out", cell(row, id_), place.name));
        return false;
    }

    Table table_;
    Column name_;
    Column id_;
    Column x_;
    Column y_;
    Column rank_;
    std::vector<std::optional<double>> coordinates_;
    const World& world_;
    ProvinceFinder finder_;
    RunImage numbers_;
    std::vector<Footprint> footprints_;
    Diagnostics& diagnostics_;
};

}  // namespace

std::vector<Place> read_places(const TableFile& file, const World& world, const RunImage& colors,
                               Diagnostics& diagnostics) {
    return PlaceReader(file, world, colors, diagnostics).read();
}

}  // namespace mapbake
