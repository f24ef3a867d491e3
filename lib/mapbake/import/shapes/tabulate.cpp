#include "mapbake/import/shapes/tabulate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "mapbake/core/hash.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/import/country_table.hpp"
#include "mapbake/world/plain/headings.hpp"

namespace mapbake::shapes {
namespace {

bool is_usable_number(const std::string& key) {
    // A bake's tables have room for every id up to the highest.
    constexpr std::int64_t highest_id = 1'000'000;
    const std::int64_t number = parse_whole_number(key).value_or(-1);
    return number >= 0 && number <= highest_id;
}

bool looks_like_number(const std::string& key) {
    return !key.empty() && (parse_whole_number(key) ||
                            key.find_first_not_of("0123456789.,' \xC2\xA0\xE2\x80\xAF") == std::string::npos);
}

/// Gives each field a heading that no other has, and that means nothing else in provinces.csv.
class Headings {
public:
    std::string add(std::string_view field) {
        std::string stem = column_name(trim(field, "=+-@'"));
        std::ranges::replace_if(
            stem, [](unsigned char c) { return c < ' ' || c == ',' || c == ';' || c == '|'; }, '_');
        if (stem.empty() || reserved_.contains(stem)) stem.insert(0, "feature_");
        std::string heading = stem;
        for (int number = 2; !used_.insert(heading).second; ++number) heading = fmt::format("{}_{}", stem, number);
        return heading;
    }

private:
    std::set<std::string, std::less<>> reserved_{"id",     "color", "name", "kind", "owner", "controller", "x",   "y",
                                                 "pixels", "r",     "g",    "b",    "red",   "green",      "blue"};
    std::set<std::string> used_;
};

class Tabulator {
public:
    Tabulator(const Provinces& provinces, const Fields& fields, const Roles& roles, SourceDraft& draft)
        : provinces_(provinces), fields_(fields), roles_(roles), draft_(draft) {}

    Tabulation run() {
        draft_.has_data = true;
        const Field color = fields_.find("color") ? fields_.find("color") : fields_.find("fill");
        for (const Province& province : provinces_.list) {
            const auto rgb = parse_color(most_of(province, color));
            draft_.provinces.push_back({.color = rgb ? std::optional(rgb->packed()) : std::nullopt,
                                        .kind = province.kind,
                                        .shape = hash_to_string(province.fingerprint)});
        }
        const bool has_sea = draft_.labels.highest_value() > provinces_.list.size();
        if (has_sea) draft_.provinces.push_back({.kind = Kind::sea, .shape = std::string(uncovered_shape)});
        const bool are_keys_whole = add_keys();
        add_column("name", [&](const Province& province) { return most_of(province, roles_.name); });
        if (has_sea) draft_.provinces.back().cells[0] = uncovered_name;
        add_owners();
        Headings headings;
        const Field kinds = fields_.find_kinds();
        for (std::size_t field = 0; field < fields_.names().size(); ++field) {
            // These are in the table already, and no other heading is free for them.
            const std::string name = column_name(fields_.names()[field]);
            if (field == kinds || (field == roles_.name && name == "name") ||
                (field == roles_.owner && name == "owner") ||
                (field == roles_.key && (name == "id" || name == "key") && are_keys_whole))
                continue;
            add_field(headings.add(name), field);
        }
        rename_false_descriptions(headings);
        return std::move(result_);
    }

private:
    [[nodiscard]] const std::string& most_of(const Province& province, Field field) const {
        return *take_vote(provinces_, province, fields_, field).value;
    }

    template <class Cell>
    void add_column(std::string heading, const Cell& cell_of) {
        draft_.columns.push_back({std::move(heading)});
        for (std::size_t i = 0; i < draft_.provinces.size(); ++i)
            draft_.provinces[i].cells.push_back(i < provinces_.list.size() ? cell_of(provinces_.list[i]) : "");
    }

    /// Says whether each province's key is its value, letter for letter.
    bool add_keys() {
        std::vector<std::string> keys;
        for (const Province& province : provinces_.list) keys.push_back(most_of(province, roles_.key));
        const bool are_numbers =
            std::ranges::all_of(keys, [](const auto& key) { return key.empty() || is_usable_number(key); });
        if (!roles_.key || !(are_numbers || std::ranges::none_of(keys, looks_like_number))) return false;
        result_.has_keys = true;
        bool are_whole = true;
        std::unordered_set<std::string> used;
        // Land has the first claim to a value that it shares with water.
        for (const bool is_wet : {false, true}) {
            for (std::size_t i = 0; i < keys.size(); ++i) {
                if (is_water(provinces_.list[i].kind) != is_wet) continue;
                const auto number = parse_whole_number(keys[i]);
                const std::string key = number ? std::to_string(*number) : keys[i];
                if (used.insert(key).second) draft_.provinces[i].key = key;
                are_whole = are_whole && !key.empty() && draft_.provinces[i].key == keys[i];
            }
        }
        if (!are_numbers) name_the_rest(used);
        return are_whole;
    }

    /// Among names, a number would not be the id that it seems to be.
    void name_the_rest(std::unordered_set<std::string>& used) {
        for (std::size_t i = 0, number = 0; i < draft_.provinces.size(); ++i) {
            DraftProvince& province = draft_.provinces[i];
            if (!province.key.empty()) continue;
            if (i == provinces_.list.size()) province.key = "sea";
            while (province.key.empty() || !used.insert(province.key).second)
                province.key = fmt::format("{}_{}", name_of(province.kind), ++number);
        }
    }

    /// Whether each value of one column has one value in the other.
    [[nodiscard]] bool describes(std::size_t column, std::size_t described, bool is_color) const {
        std::unordered_map<std::string_view, std::string_view> texts;
        return std::ranges::all_of(draft_.provinces, [&](const DraftProvince& province) {
            const std::string& text = province.cells[column];
            return text.empty() || province.cells[described].empty() ||
                   ((!is_color || parse_color(text)) &&
                    texts.try_emplace(province.cells[described], text).first->second == text);
        });
    }

    /// In a plain source, `faith_name` and `faith_color` describe the values of `faith`, and `country_name` the owners.
    void rename_false_descriptions(Headings& headings) {
        const bool is_owner_given = roles_.owner && column_name(fields_.names()[*roles_.owner]) == "owner";
        auto& columns = draft_.columns;
        for (std::size_t column = 0; column < columns.size(); ++column) {
            const std::string heading = columns[column].heading;
            const bool is_color = heading.ends_with("_color") || heading.ends_with("_colour");
            if (!is_color && !heading.ends_with("_name")) continue;
            const std::string stem = heading.substr(0, heading.rfind('_'));
            const auto described = std::ranges::find(columns, stem, &DraftColumn::heading);
            const bool is_sound =
                described == columns.end()
                    ? !is_owner_heading(stem) && stem != "x" && stem != "y" && stem != "pixels"
                    : (stem != "owner" || is_owner_given) && describes(column, described - columns.begin(), is_color);
            if (!is_sound) columns[column].heading = headings.add(heading + "_value");
        }
    }

    void add_owners() {
        std::vector<DraftCountry> countries;
        std::vector<int> owners;
        // Tags ignore letter case, so the first spelling stands for all.
        std::unordered_map<std::string, int> places;
        const Field name = fields_.find_detail(roles_.owner, "name");
        const Field color = fields_.find_detail(roles_.owner, "color");
        add_column("owner", [&](const Province& province) {
            const std::string& tag = most_of(province, roles_.owner);
            if (!roles_.owner || tag.empty() || is_water(province.kind) || (roles_.counts_from_one && tag == "0")) {
                owners.push_back(-1);
                return std::string();
            }
            const auto [place, is_new] = places.try_emplace(to_lower(tag), static_cast<int>(countries.size()));
            if (is_new) {
                const std::size_t feature = *std::ranges::find(
                    province.features, tag, [&](std::size_t i) -> auto& { return fields_.value(i, roles_.owner); });
                std::string title = fields_.value(feature, name);
                const std::string& noun = fields_.names()[*roles_.owner];
                if (title.empty() && !noun.empty() && parse_integer(tag))
                    title = fmt::format("{}{} {}", to_upper(noun.substr(0, 1)), noun.substr(1), tag);
                countries.push_back({tag, title.empty() ? tag : title, parse_color(fields_.value(feature, color))});
            }
            owners.push_back(place->second);
            return countries[place->second].tag;
        });
        owners.resize(draft_.provinces.size(), -1);
        draft_.countries = spell_countries(countries, draft_.labels, owners);
    }

    [[nodiscard]] std::optional<double> sum_of(const Province& province, std::size_t field) const {
        double sum = 0;
        for (const std::size_t i : province.features) {
            const auto number = fields_.value(i, field).empty() ? 0 : parse_number(fields_.value(i, field));
            if (!number) return std::nullopt;
            sum += *number;
        }
        return sum;
    }

    void add_field(const std::string& heading, std::size_t field) {
        const bool is_amount = heading == "population" || heading == "pop" || heading == "pop_est";
        bool is_summed = false;
        bool is_voted = false;
        add_column(heading, [&](const Province& province) {
            if (const auto sum = is_amount && province.features.size() > 1 ? sum_of(province, field) : std::nullopt) {
                is_summed = true;
                return fmt::format("{:.15g}", *sum);
            }
            const Vote vote = take_vote(provinces_, province, fields_, field);
            is_voted = is_voted || !vote.is_unanimous;
            return vote.is_clear ? *vote.value : "";
        });
        if (is_summed) result_.summed.push_back(heading);
        if (is_voted) result_.voted.push_back(heading);
    }

    const Provinces& provinces_;
    const Fields& fields_;
    const Roles& roles_;
    SourceDraft& draft_;
    Tabulation result_;
};

}  // namespace

Tabulation tabulate(const Provinces& provinces, const Fields& fields, const Roles& roles, SourceDraft& draft) {
    return Tabulator(provinces, fields, roles, draft).run();
}

}  // namespace mapbake::shapes
