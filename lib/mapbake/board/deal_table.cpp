#include "mapbake/board/deal_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "mapbake/core/text.hpp"
#include "mapbake/world/plain/plain_tables.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {

const std::string_view default_deal_table = R"(kind,value,count,color
resource,wood,4,#3f8253
resource,wool,4,#a3c969
resource,grain,4,#ebc552
resource,clay,3,#c96f46
resource,ore,3,#8b90a3
barren,desert,1,#e3d3a8
number,2,1,
number,3,2,
number,4,2,
number,5,2,
number,6,2,
number,8,2,
number,9,2,
number,10,2,
number,11,2,
number,12,1,
)";

namespace {

constexpr int highest_count = 1'000'000;
constexpr std::size_t most_deal_rows = 2000;

/// Sums of dice are likeliest in the middle of their range. Numbers that two six-sided dice can show are theirs.
void mark_likeliest(std::vector<DealTable::NumberShare>& numbers) {
    if (numbers.empty()) return;
    const auto [lowest, highest] = std::ranges::minmax(numbers, {}, &DealTable::NumberShare::number);
    const int twice_middle = lowest.number >= 2 && highest.number <= 12 ? 14 : lowest.number + highest.number;
    const auto distance = [&](const DealTable::NumberShare& share) {
        return std::abs(2 * share.number - twice_middle);
    };
    const int least = distance(std::ranges::min(numbers, {}, distance));
    for (auto& share : numbers) share.is_apart = distance(share) == least;
}

class DealTableReader {
public:
    DealTableReader(const std::string& file, std::string_view text)
        : table_(file, text, {"kind", "value", "count", "color", "apart", "type", "name", "colour"}),
          kind_(table_.find_column({"kind", "type"})),
          value_(table_.find_column({"value", "name"})),
          count_(table_.find_column({"count"})),
          apart_(table_.find_column({"apart"})),
          colors_(table_) {}

    DealTable read() {
        const Location header = table_.header_location();
        if (!kind_ || !value_ || !count_)
            throw InputError(header, "the header needs the columns 'kind', 'value' and 'count'");
        if (table_.rows().size() > most_deal_rows)
            throw InputError(header, fmt::format("the table has too many rows; the limit is {}", most_deal_rows));
        for (const Table::Row& row : table_.rows()) read_row(row);
        if (deal_.resources.empty()) throw InputError(header, "the table needs a resource with a count above 0");
        if (!apart_) mark_likeliest(deal_.numbers);
        return std::move(deal_);
    }

private:
    void read_row(const Table::Row& row) {
        const std::string kind = to_lower(cell(row, kind_));
        if (kind != "resource" && kind != "barren" && kind != "number")
            fail(row, fmt::format("'{}' is no kind of row: write resource, barren or number", cell(row, kind_)));
        const int count = whole(row, count_, 0, highest_count);
        if (kind == "number") {
            const int number = whole(row, value_, 1, highest_roll);
            claim(row, fmt::format("the number {}", number));
            if (count > 0) deal_.numbers.push_back({number, count, is_apart(row)});
            return;
        }
        const std::string& name = cell(row, value_);
        if (name.empty()) fail(row, "this resource has no name");
        claim(row, fmt::format("the resource '{}'", to_lower(name)));
        const auto color = colors_.read(table_, row);
        const bool has_color = color && *color != transparent_color;
        if (count > 0)
            deal_.resources.push_back(
                {{name, has_color ? Rgb::unpack(*color) : resource_color(name)}, count, kind == "barren"});
    }

    [[nodiscard]] int whole(const Table::Row& row, Column column, int least, int most) const {
        const std::int64_t value = parse_whole_number(cell(row, column)).value_or(-1);
        if (value < least || value > most) {
            fail(row, fmt::format("'{}' in the column {} is not a whole number from {} to {}", cell(row, column),
                                  table_.columns()[*column], least, most));
        }
        return static_cast<int>(value);
    }

    [[nodiscard]] bool is_apart(const Table::Row& row) const {
        const std::string word = to_lower(cell(row, apart_));
        if (word == "yes" || word == "y" || word == "true" || word == "1" || word == "x") return true;
        if (word == "no" || word == "n" || word == "false" || word == "0" || word.empty()) return false;
        fail(row, fmt::format("'{}' in the column apart is neither yes nor no", cell(row, apart_)));
    }

    void claim(const Table::Row& row, const std::string& what) {
        if (const auto [first, is_new] = lines_.emplace(what, row.line); !is_new)
            fail(row, fmt::format("{} is already in line {}", what, first->second));
    }

    [[noreturn]] void fail(const Table::Row& row, const std::string& cause) const {
        throw InputError(table_.locate(row), cause);
    }

    Table table_;
    Column kind_;
    Column value_;
    Column count_;
    Column apart_;
    ColorColumns colors_;
    std::map<std::string, int> lines_;
    DealTable deal_;
};

}  // namespace

DealTable parse_deal_table(const std::string& file, std::string_view text) {
    return DealTableReader(file, text).read();
}

Rgb resource_color(std::string_view name) {
    static const DealTable usual = parse_deal_table("", default_deal_table);
    for (const auto& share : usual.resources) {
        if (equals_ignoring_case(share.resource.name, name)) return share.resource.color;
    }
    return generated_color(name);
}

}  // namespace mapbake
