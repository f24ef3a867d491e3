#include "mapbake/world/plain/plain_source.hpp"

#include <algorithm>
#include <set>

#include "mapbake/core/limits.hpp"
#include "mapbake/io/image_file.hpp"
#include "mapbake/world/drawing_signs.hpp"
#include "mapbake/world/plain/places_table.hpp"
#include "mapbake/world/plain/straits_table.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {
namespace {

/// Reads what has no date.
class PlainReader {
public:
    PlainReader(const PlainSource& source, const ReadOptions& options, Storage& storage, Diagnostics& diagnostics,
                Ledger* ledger)
        : source_(source),
          options_(options),
          storage_(storage),
          diagnostics_(diagnostics),
          image_(source.image, storage, Channels::provinces),
          builder_(diagnostics, ledger),
          facts_(builder_, diagnostics, false, options.is_thorough) {}

    World read(const CountryTable* countries) {
        World& world = builder_.world();
        world.game = plain_game;
        world.width = image_.shape().width;
        world.height = image_.shape().height;
        world.images["provinces"] = source_.image;
        if (source_.rivers) world.images["rivers"] = *source_.rivers;
        if (source_.heightmap) world.images["heightmap"] = *source_.heightmap;
        for_each_country(countries, [&](const std::string& tag, const Table::Row& row, const Origin& origin) {
            facts_.define_country(tag, cell(row, countries->columns.name), origin);
        });
        const auto provinces =
            source_.provinces ? std::optional(add_provinces(open(*source_.provinces))) : std::nullopt;
        const bool may_lack_sea = image_.shape().format == PixelFormat::rgba8 && world.transparent_id == 0;
        if (!provinces || may_lack_sea) add_colors(!provinces);
        if (source_.places) world.places = read_places(open(*source_.places), world, colors(), diagnostics_);
        if (source_.straits) world.straits = read_straits(open(*source_.straits), world, diagnostics_);
        for_each_country(countries, [&](const std::string& tag, const Table::Row& row, const Origin& origin) {
            facts_.describe_country(tag, countries->columns, countries->table, row, origin);
        });
        if (provinces) read_modes(*provinces);
        return facts_.finish();
    }

private:
    TableFile open(const Path& path) { return read_table_file(path, storage_, options_.encoding); }

    const RunImage& colors() {
        return colors_ ? *colors_ : colors_.emplace(read_province_colors(image_, Transparency::keep, image_.name()));
    }

    template <class Visit>
    static void for_each_country(const CountryTable* countries, const Visit& visit) {
        if (countries == nullptr) return;
        for (const Table::Row& row : countries->table.rows()) {
            const Location where = countries->table.locate(row);
            visit(cell(row, countries->tag), row, Origin(where));
        }
    }

    ProvinceTable add_provinces(const TableFile& file) {
        ProvinceTable provinces(file.name, file.text);
        provinces.warn_of_doubts(diagnostics_);
        if (!provinces.owner)
            warn_of_unread_owners(provinces.table, {provinces.id, provinces.name}, builder_.world(), diagnostics_);
        builder_.world().are_keys_names = provinces.id && provinces.id == provinces.name;
        Location where = provinces.table.header_location();
        for (std::size_t i = 0; i < provinces.entries.size(); ++i) {
            const Table::Row& row = provinces.table.rows()[i];
            where.line = row.line;
            add(provinces.entries[i], cell(row, provinces.name), Origin(where));
        }
        return provinces;
    }

    void read_modes(const ProvinceTable& provinces) {
        const Table& table = provinces.table;
        const auto mode_of = [&](std::size_t column) {
            return provinces.is_mode(column) ? attribute_for(table.columns()[column]) : "";
        };
        const ModeColumns modes = facts_.open_modes(table, mode_of, provinces.owner);
        Location where = table.header_location();
        for (ProvinceIndex province = 0; province < table.rows().size(); ++province) {
            where.line = table.rows()[province].line;
            facts_.set_modes(modes, table.rows()[province], {&province, 1}, Origin(where));
        }
    }

    void add_colors(bool is_each_color_a_province) {
        std::uint32_t id = builder_.world().highest_id();
        const Location where{image_.name()};
        const Origin origin(where);
        if (is_each_color_a_province && !options_.is_as_is) refuse_drawing(colors(), image_.name());
        for (const Patch& patch : list_patches(colors())) {
            const bool is_sea = patch.value == transparent_color;
            if (is_sea && id == limits::province_id)
                throw InputError(
                    where,
                    "its transparent pixels need the id after the highest, which is at the limit: give them a row");
            if (is_sea || is_each_color_a_province)
                add({++id, color_key(patch.value), patch.value, is_sea ? Kind::sea : Kind::land}, "", origin);
        }
    }

    void add(const ProvinceTable::Entry& entry, const std::string& name, const Origin& origin) {
        builder_.add_province(
            {entry.id, entry.key, name.empty() ? entry.key : name, Rgb::unpack(entry.color), entry.kind}, origin);
        if (entry.color != transparent_color) return;
        if (builder_.world().transparent_id != 0) throw InputError(origin.locate(), "only one row can be transparent");
        builder_.world().transparent_id = entry.id;
    }

    const PlainSource& source_;
    const ReadOptions& options_;
    Storage& storage_;
    Diagnostics& diagnostics_;
    ImageFile image_;
    std::optional<RunImage> colors_;
    WorldBuilder builder_;
    TableFacts facts_;
};

void warn_of_country_headings(const CountryTable& countries, Diagnostics& diagnostics) {
    const auto& [name, colors, overlord, subject_type, capital] = countries.columns;
    warn_of_unnamed_columns(countries.table, diagnostics);
    if (!name) warn_of_near_heading(countries.table, "name", diagnostics);
    if (!colors.exist()) warn_of_near_heading(countries.table, "color", diagnostics);
    if (!overlord) warn_of_near_heading(countries.table, "overlord", diagnostics);
    if (!capital) warn_of_near_heading(countries.table, "capital", diagnostics);
}

void change_province(const HistoryTable& history, const Table::Row& row, ProvinceIndex index, const Origin& origin,
                     WorldBuilder& builder) {
    Province& province = builder.world().provinces[index];
    const bool counts = builder.counts(origin.since());
    if (const std::string& name = cell(row, history.name); counts && !name.empty())
        province.name = is_dash(name) ? province.key : name;
    if (cell(row, history.kind).empty()) return;
    const Kind kind = parse_kind(cell(row, history.kind)).value_or(Kind::land);
    builder.note(index, fields::kind, name_of(kind), origin);
    if (counts) province.kind = kind;
}

void apply_history(const HistoryTable& history, bool is_listed, bool is_thorough, WorldBuilder& builder,
                   TableFacts& facts) {
    const Table& table = history.table;
    const auto mode_of = [&](std::size_t column) {
        return history.is_mode(column, true) ? attribute_for(table.columns()[column]) : "";
    };
    const ModeColumns modes = facts.open_modes(table, mode_of, history.owner);
    Location where = table.header_location();
    for (const auto& [date, index, province] : history.events) {
        if (!builder.counts(date) && !builder.has_ledger() && !is_thorough) break;
        const Table::Row& row = table.rows()[index];
        where.line = row.line;
        const Origin origin(where, date);
        if (province) {
            change_province(history, row, *province, origin, builder);
            facts.set_modes(modes, row, {&*province, 1}, origin, true);
        } else {
            const std::string tag = facts.tag_for(cell(row, history.tag));
            if (is_listed) builder.expect_country(tag, origin, is_thorough);
            facts.describe_country(tag, history.country, table, row, origin);
        }
    }
}

/// A country's other columns are modes of its provinces. Where those have such a mode of their own, it is `owner_NAME`.
void add_modes_of_owners(const CountryTable* countries, const HistoryTable* history, WorldBuilder& builder,
                         TableFacts& facts) {
    std::set<std::string> taken;
    for (const Attribute& attribute : builder.world().attributes) taken.insert(attribute.name);
    const auto open = [&](const Table& table, const auto& is_mode) {
        const auto mode_of = [&](std::size_t column) {
            const std::string& heading = table.columns()[column];
            const std::string described = heading.substr(
                0, heading.ends_with("_color") || heading.ends_with("_name") ? heading.rfind('_') : heading.size());
            if (!is_mode(column)) return std::string();
            return taken.contains(heading) || taken.contains(described) ? "owner_" + heading : attribute_for(heading);
        };
        return facts.open_modes(table, mode_of, std::nullopt);
    };
    std::optional<std::unordered_map<std::string, std::vector<ProvinceIndex>>> held;
    const auto set = [&](const ModeColumns& modes, const Table& table, const Table::Row& row, Column tag,
                         std::optional<Date> since) {
        if (modes.values.empty()) return;
        if (!held) held = provinces_by_owner(builder.world());
        const Location where = table.locate(row);
        facts.set_modes(modes, row, (*held)[facts.tag_for(cell(row, tag))], Origin(where, since), since.has_value());
    };
    if (countries != nullptr) {
        const ModeColumns modes = open(countries->table, [&](std::size_t column) {
            return column != countries->tag && !countries->columns.contain(column);
        });
        for (const Table::Row& row : countries->table.rows())
            set(modes, countries->table, row, countries->tag, std::nullopt);
    }
    if (history == nullptr) return;
    const ModeColumns modes = open(history->table, [&](std::size_t column) { return history->is_mode(column, false); });
    for (const auto& [date, row, province] : history->events) {
        if (!province) set(modes, history->table, history->table.rows()[row], history->tag, date);
    }
}

}  // namespace

PlainMap::PlainMap(const PlainSource& source, const ReadOptions& options, Storage& storage, Diagnostics& diagnostics,
                   Ledger* ledger) {
    PlainReader reader(source, options, storage, diagnostics, ledger);
    if (source.countries) {
        const TableFile file = read_table_file(*source.countries, storage, options.encoding);
        warn_of_country_headings(countries_.emplace(file.name, file.text), diagnostics);
    }
    start_ = reader.read(countries_ ? &*countries_ : nullptr);
    if (!source.history) return;
    const TableFile file = read_table_file(*source.history, storage, options.encoding);
    if (history_.emplace(file.name, file.text, start_, diagnostics).events.empty()) {
        history_.reset();
    } else {
        start_.date = history_->start_date(start_);
        dated_owners_ = history_->owners();
    }
}

World PlainMap::world(const ReadOptions& options, Diagnostics& diagnostics, Ledger* ledger) const& {
    return completed(start_, options, diagnostics, ledger);
}

World PlainMap::world(const ReadOptions& options, Diagnostics& diagnostics, Ledger* ledger) && {
    return completed(std::move(start_), options, diagnostics, ledger);
}

World PlainMap::completed(World start, const ReadOptions& options, Diagnostics& diagnostics, Ledger* ledger) const {
    if (!history_ && !countries_) return start;
    WorldBuilder builder(diagnostics, ledger);
    if (start.date) builder.set_cutoff(*(start.date = options.date.value_or(*start.date)));
    builder.world() = std::move(start);
    const bool is_listed = countries_ && !countries_->table.rows().empty();
    TableFacts facts(builder, diagnostics, is_listed, options.is_thorough);
    if (history_) apply_history(*history_, is_listed, options.is_thorough, builder, facts);
    // The countries are the same at every date, and so are their numbers.
    for (const std::string& owner : dated_owners_) builder.world().countries.try_emplace(facts.tag_for(owner));
    add_modes_of_owners(countries_ ? &*countries_ : nullptr, history_ ? &*history_ : nullptr, builder, facts);
    return facts.finish();
}

}  // namespace mapbake
