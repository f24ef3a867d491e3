#include "mapbake/world/plain/table_facts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "mapbake/core/text.hpp"
#include "mapbake/io/encoding.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {
namespace {

/// `faith` for `faith_color`; empty for a heading with another ending.
std::string_view described_by(std::string_view heading, bool is_color) {
    for (const std::string_view ending : {is_color ? "_color" : "_name", is_color ? "_colour" : "_name"}) {
        if (heading.ends_with(ending)) return heading.substr(0, heading.size() - ending.size());
    }
    return {};
}

/// If not, a column such as `country_name` is of something else than the owners, who may be its states.
bool are_one_to_one(const Table& table, std::size_t one, std::size_t other) {
    std::unordered_map<std::string_view, std::string_view> forth;
    std::unordered_map<std::string_view, std::string_view> back;
    return std::ranges::all_of(table.rows(), [&](const Table::Row& row) {
        const std::string& a = row.cells[one];
        const std::string& b = row.cells[other];
        return a.empty() || b.empty() ||
               (forth.try_emplace(a, b).first->second == b && back.try_emplace(b, a).first->second == a);
    });
}

/// In short codes such as `a` and `A`, the letter case may be all the difference.
bool is_word(std::string_view value) {
    return value.size() > 2 && !is_digit(value[0]) && value[0] != '#';
}

}  // namespace

bool is_dash(std::string_view cell) {
    return cell == "-" || cell == "---" || cell == "–" || cell == "—";
}

Column find_owner_description(const Table& table, bool is_color) {
    const Column owner = find_owner_column(table);
    for (std::size_t column = 0; column < table.columns().size(); ++column) {
        const std::string_view described = described_by(table.columns()[column], is_color);
        const Column own = table.find_column({described});
        if (described == owner_attribute) return column;
        if (owner && is_owner_heading(described) && (own ? own == owner : are_one_to_one(table, *owner, column)))
            return column;
    }
    return std::nullopt;
}

TableFacts::TableFacts(WorldBuilder& builder, Diagnostics& diagnostics, bool is_listed, bool is_thorough)
    : builder_(builder), diagnostics_(diagnostics), is_listed_(is_listed), is_thorough_(is_thorough) {
    for (const auto& [tag, country] : builder.world().countries) {
        tags_.try_emplace(fold_case(tag), tag);
        tags_by_name_.try_emplace(fold_case(country.name), tag);
    }
}

void TableFacts::define_country(const std::string& tag, const std::string& name, const Origin& origin) {
    if (tag.empty()) throw InputError(origin.locate(), "this row has no tag");
    if (builder_.world().countries.contains(tag))
        throw InputError(origin.locate(), fmt::format("the tag '{}' is already used", tag));
    builder_.define_country(tag, origin);
    tags_.try_emplace(fold_case(tag), tag);
    tags_by_name_.try_emplace(fold_case(name), tag);
    is_listed_ = true;
}

const std::string& TableFacts::tag_for(const std::string& text) {
    if (text.empty() || builder_.world().countries.contains(text)) return text;
    const std::string folded = fold_case(text);
    const auto named = tags_by_name_.find(folded);
    return tags_.try_emplace(folded, named != tags_by_name_.end() ? named->second : text).first->second;
}

ModeColumns TableFacts::open_modes(const Table& table, const std::function<std::string(std::size_t)>& mode_of,
                                   Column owner) {
    ModeColumns columns;
    if (owner) columns.values.push_back({*owner, std::string(owner_attribute)});
    for (std::size_t column = 0; column < table.columns().size(); ++column) {
        std::string mode = table.columns()[column].empty() ? "" : mode_of(column);
        if (mode.empty() || (column == owner && mode == owner_attribute)) continue;
        const Attribute& attribute = builder_.attribute(mode);
        if (!is_country_attribute(mode)) learn_spellings(attribute);
        columns.values.push_back({column, std::move(mode)});
    }
    const auto& attributes = builder_.world().attributes;
    for (const bool is_color : {true, false}) {
        const Column of_owner = find_owner_description(table, is_color);
        for (const auto& [column, mode] : columns.values) {
            const std::string described(described_by(mode, is_color));
            if (column == of_owner) columns.descriptions.push_back({column, std::string(owner_attribute), is_color});
            if (described != owner_attribute && std::ranges::count(attributes, described, &Attribute::name) > 0)
                columns.descriptions.push_back({column, described, is_color});
        }
    }
    return columns;
}

void TableFacts::learn_spellings(const Attribute& attribute) {
    Spellings& known = known_values_[attribute.name];
    const auto add = [&](const std::string& value) {
        if (is_word(value) && std::exchange(known[value], value) != value) known.try_emplace(fold_case(value), value);
    };
    for (const auto& category : attribute.categories) add(category.first);
    std::ranges::for_each(attribute.values, add);
}

/// A word that differs only in its letter case from an earlier value is that one.
const std::string& TableFacts::spelling_in(const std::string& mode, const std::string& text) {
    if (is_country_attribute(mode)) return tag_for(text);
    if (!is_word(text)) return text;
    Spellings& known = known_values_[mode];
    const auto found = known.find(text);
    return (found != known.end() ? found : known.try_emplace(fold_case(text), text).first)->second;
}

void TableFacts::set_modes(const ModeColumns& columns, const Table::Row& row, std::span<const ProvinceIndex> provinces,
                           const Origin& origin, bool does_dash_clear) {
    for (const auto& [column, mode] : columns.values) {
        const std::string& text = row.cells[column];
        if (text.empty()) continue;
        const bool is_cleared = is_dash(text) && (does_dash_clear || is_country_attribute(mode));
        const std::string_view value = is_cleared ? std::string_view() : spelling_in(mode, text);
        if (is_listed_ && is_country_attribute(mode)) builder_.expect_country(value, origin, is_thorough_);
        for (const ProvinceIndex province : provinces) builder_.set(province, mode, value, origin);
    }
    for (const auto& [column, mode, is_color] : columns.descriptions) {
        for (const ProvinceIndex province : provinces) {
            if (row.cells[column].empty()) break;
            const std::string value(builder_.get(province, mode));
            if (!value.empty())
                (this->*(is_color ? &TableFacts::set_color : &TableFacts::set_name))(mode, value, row.cells[column],
                                                                                     origin);
        }
    }
}

bool TableFacts::state(std::string_view field, const std::string& mode, const std::string& value,
                       const std::string& text, const Origin& origin) {
    if (!builder_.counts(origin.since())) return false;
    const std::string key =
        fmt::format("{}\n{}\n{}", field, is_country_attribute(mode) ? owner_attribute : mode, value);
    const auto [entry, is_new] = stated_.try_emplace(key);
    Stated& earlier = entry->second;
    if (!is_new && earlier.text != text && earlier.since == origin.since()) {
        diagnostics_.warn("several-values", origin.locate(),
                          fmt::format("the {} of {} is '{}' here and '{}' at {}; this one counts", field, value, text,
                                      earlier.text, to_string(earlier.where)));
    }
    earlier = {text, origin.since(), origin.locate()};
    return true;
}

void TableFacts::set_color(const std::string& mode, const std::string& value, const std::string& text,
                           const Origin& origin) {
    const auto color = parse_color(text);
    if (!color && !is_dash(text)) {
        if (text.empty()) return;
        return diagnostics_.warn("bad-color", origin.locate(),
                                 fmt::format("'{}' is not a colour: write it as #RRGGBB", text));
    }
    if ((!color && !origin.since()) || !state("colour", mode, value, color ? to_hex(*color) : text, origin)) return;
    builder_.set_color(mode, value, color, origin);
    if (is_country_attribute(mode)) return;
    std::string& name = builder_.attribute(mode).categories[value].name;
    if (name.empty()) name = value;
}

void TableFacts::set_name(const std::string& mode, const std::string& value, const std::string& text,
                          const Origin& origin) {
    if (text.empty() || (is_dash(text) && !origin.since()) || !state("name", mode, value, text, origin)) return;
    Categories& categories =
        is_country_attribute(mode) ? builder_.world().countries : builder_.attribute(mode).categories;
    categories[value].name = is_dash(text) ? value : text;
}

void TableFacts::describe_country(const std::string& tag, const CountryColumns& columns, const Table& table,
                                  const Table::Row& row, const Origin& origin) {
    const std::string owner(owner_attribute);
    set_name(owner, tag, cell(row, columns.name), origin);
    if (is_dash(cell(row, columns.colors.color))) {
        set_color(owner, tag, "-", origin);
    } else if (const auto color = columns.colors.read(table, row); color && *color != transparent_color) {
        set_color(owner, tag, to_hex(Rgb::unpack(*color)), origin);
    }
    if (const std::string& text = cell(row, columns.overlord); !text.empty()) set_overlord(tag, text, origin);
    if (const std::string& text = cell(row, columns.capital); !text.empty()) set_capital(tag, text, origin);
    const std::string& type = cell(row, columns.subject_type);
    if (!type.empty() && state("subject type", owner, tag, type, origin))
        builder_.world().countries[tag].subject_type = is_dash(type) ? "" : type;
}

void TableFacts::set_overlord(const std::string& tag, const std::string& text, const Origin& origin) {
    Categories& countries = builder_.world().countries;
    std::string overlord = is_dash(text) ? "" : tag_for(text);
    if (overlord == tag || (equals_ignoring_case(overlord, "none") && !countries.contains(overlord))) overlord.clear();
    if (is_listed_) builder_.expect_country(overlord, origin, is_thorough_);
    builder_.note_country(tag, fields::overlord, overlord, origin);
    if (!state("overlord", std::string(owner_attribute), tag, overlord, origin)) return;
    if (!overlord.empty()) countries.try_emplace(overlord);
    Category& country = countries[tag];
    if (!country.overlord.empty() && country.overlord != overlord) country.subject_type.clear();
    country.overlord = std::move(overlord);
    overlord_lines_[tag] = origin.locate();
}

void TableFacts::set_capital(const std::string& tag, const std::string& text, const Origin& origin) {
    World& world = builder_.world();
    if (!finder_) finder_.emplace(world);
    std::uint32_t id = 0;
    if (const auto province = finder_->find(text)) {
        id = world.provinces[*province].id;
    } else if (!is_dash(text)) {
        const auto place = std::ranges::find_if(
            world.places, [&](const Place& each) { return equals_ignoring_case(each.name, text); });
        if (place == world.places.end())
            return diagnostics_.warn("unknown-province", origin.locate(), finder_->complaint(text));
        id = place->province;
    }
    if (state("capital", std::string(owner_attribute), tag, text, origin)) world.countries[tag].capital = id;
}

void TableFacts::warn_of_loops() {
    const Categories& countries = builder_.world().countries;
    // For each country that a climb has passed, where that climb began.
    std::unordered_map<std::string_view, std::string_view> starts;
    for (const auto& [start, where] : overlord_lines_) {
        std::string_view tag = start;
        while (!tag.empty() && starts.try_emplace(tag, start).second) tag = countries.find(tag)->second.overlord;
        if (tag.empty() || starts[tag] != start) continue;
        const auto line = overlord_lines_.find(std::string(tag));
        diagnostics_.warn(
            "overlord-loop", line != overlord_lines_.end() ? line->second : where,
            fmt::format("{0} is a subject of {1}, which is in turn under {0}; each stays a realm of its own", tag,
                        countries.find(tag)->second.overlord));
    }
}

World TableFacts::finish() {
    warn_of_loops();
    World world = builder_.finish();
    for (auto& [tag, country] : world.countries) {
        if (country.name.empty()) country.name = tag;
    }
    return world;
}

std::unordered_map<std::string, std::vector<ProvinceIndex>> provinces_by_owner(const World& world) {
    std::unordered_map<std::string, std::vector<ProvinceIndex>> provinces;
    for (ProvinceIndex index = 0; index < world.owners().size(); ++index)
        provinces[world.owners()[index]].push_back(index);
    return provinces;
}

}  // namespace mapbake
