#include "mapbake/world/plain/headings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_set>

#include "mapbake/core/text.hpp"

namespace mapbake {
namespace {

const Table::Names& owner_headings() {
    static const Table::Names names{"owner", "owner_tag", "owner_id", "owners",      "owned_by",  "new_owner",
                                    "tag",   "country",   "nation",   "country_tag", "country_id"};
    return names;
}

std::string letters_of(std::string_view heading) {
    std::string letters(heading.substr(0, heading.find_first_of("([")));
    std::erase_if(letters, [](char c) { return std::string_view("_.:*?!").find(c) != std::string_view::npos; });
    return letters;
}

/// Whether one letter is added, dropped, changed, or swapped with the next. People seldom miss the first.
bool is_one_slip_apart(std::string_view a, std::string_view b) {
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    if (same == 0 || a == b) return false;
    a.remove_prefix(same);
    b.remove_prefix(same);
    if (a.size() < b.size()) std::swap(a, b);
    if (a.size() != b.size()) return a.substr(1) == b;
    return a.substr(1) == b.substr(1) || (a[0] == b[1] && a[1] == b[0] && a.substr(2) == b.substr(2));
}

const std::string* near_heading(const Table& table, std::string_view name) {
    const auto near = std::ranges::find_if(table.columns(), [&](const std::string& heading) {
        return is_one_slip_apart(heading, name) || (name == "color" && is_one_slip_apart(heading, "colour"));
    });
    return near != table.columns().end() ? &*near : nullptr;
}

const Table::Row* first_filled(const Table& table, std::size_t column) {
    const auto row = std::ranges::find_if(table.rows(), [&](const auto& each) { return !each.cells[column].empty(); });
    return row != table.rows().end() ? &*row : nullptr;
}

}  // namespace

const std::string& cell(const Table::Row& row, Column column) {
    static const std::string blank;
    return column ? row.cells[*column] : blank;
}

Column find_heading(const Table& table, const Table::Names& names) {
    if (const Column exact = table.find_column(names)) return exact;
    for (const std::string_view name : names) {
        const auto like = std::ranges::find(table.columns(), letters_of(name), letters_of);
        if (like != table.columns().end()) return like - table.columns().begin();
    }
    return std::nullopt;
}

Column find_province_heading(const Table& table, const Table::Names& endings) {
    std::vector<std::string> names;
    for (const std::string_view ending : endings) {
        for (const char* word : {"province", "prov", "territory", "location", "tile", "cell"})
            names.push_back(word + std::string(ending));
    }
    return find_heading(table, {names.begin(), names.end()});
}

Column find_province_column(const Table& table) {
    const Column usual = find_heading(table, {"key", "id", "province_id", "province", "location"});
    return usual ? usual : find_province_heading(table, {"id", "key", ""});
}

Column find_owner_column(const Table& table) {
    return find_heading(table, owner_headings());
}

bool is_owner_heading(std::string_view heading) {
    return std::ranges::find(owner_headings(), letters_of(heading), letters_of) != owner_headings().end();
}

void warn_of_near_heading(const Table& table, std::string_view name, Diagnostics& diagnostics) {
    const std::string* near = near_heading(table, name);
    warn_of_likely_column(
        table, name, [&](std::size_t column) { return &table.columns()[column] == near; }, diagnostics);
}

void warn_of_likely_column(const Table& table, std::string_view name, const std::function<bool(std::size_t)>& is_likely,
                           Diagnostics& diagnostics) {
    for (std::size_t column = 0; column < table.columns().size(); ++column) {
        if (!is_likely(column)) continue;
        return diagnostics.warn("near-heading", table.header_location(),
                                fmt::format("the column '{0}' is not read as '{1}'; if that is meant, call it '{1}'",
                                            table.columns()[column], name));
    }
}

void warn_of_unread_owners(const Table& table, const std::vector<Column>& used, const World& world,
                           Diagnostics& diagnostics) {
    if (near_heading(table, owner_attribute) != nullptr) return;
    std::unordered_set<std::string> tags{"", "-"};
    for (const auto& country : world.countries) tags.insert(to_lower(country.first));
    const auto holds_countries = [&](std::size_t column) {
        const auto is_tag = [&](const Table::Row& row) { return tags.contains(to_lower(row.cells[column])); };
        const auto is_word = [&](const Table::Row& row) {
            return !parse_whole_number(row.cells[column]) && !row.cells[column].empty() && row.cells[column] != "-";
        };
        return std::ranges::count(used, column) == 0 && table.columns()[column] != controller_attribute &&
               std::ranges::all_of(table.rows(), is_tag) && std::ranges::any_of(table.rows(), is_word);
    };
    warn_of_likely_column(table, owner_attribute, holds_countries, diagnostics);
}

void fail_for_lack_of_column(const Table& table, std::string_view name, std::string_view cause) {
    const std::string* near = near_heading(table, name);
    throw InputError(table.header_location(), near != nullptr
                                                  ? fmt::format("{}; is '{}' meant as '{}'?", cause, *near, name)
                                                  : std::string(cause));
}

void warn_of_unnamed_columns(const Table& table, Diagnostics& diagnostics) {
    for (std::size_t column = 0; column < table.columns().size(); ++column) {
        const Table::Row* row = table.columns()[column].empty() ? first_filled(table, column) : nullptr;
        if (row == nullptr) continue;
        const auto is_numbered = [](const Table::Row& each) { return parse_whole_number(each.cells[0]).has_value(); };
        if (column == 0 && std::ranges::all_of(table.rows(), is_numbered)) continue;
        diagnostics.warn("unused-column", table.locate(*row),
                         fmt::format("column {} has no heading, so '{}' and its other cells are not used", column + 1,
                                     row->cells[column]));
    }
}

void warn_of_unused_columns(const Table& table, const std::vector<Column>& used, Diagnostics& diagnostics) {
    warn_of_unnamed_columns(table, diagnostics);
    constexpr std::array<std::string_view, 5> remarks{"", "comment", "comments", "note", "notes"};
    for (std::size_t column = 0; column < table.columns().size(); ++column) {
        const std::string& heading = table.columns()[column];
        if (std::ranges::count(used, column) + std::ranges::count(remarks, heading) > 0) continue;
        if (first_filled(table, column) == nullptr) continue;
        diagnostics.warn("unused-column", table.header_location(),
                         fmt::format("the column '{}' means nothing in this table, and is not used", heading));
    }
}

}  // namespace mapbake
