#include "mapbake/world/plain/plain_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "mapbake/io/image_file.hpp"
#include "mapbake/world/drawing_signs.hpp"
#include "mapbake/world/plain/plain_tables.hpp"
#include "mapbake/world/province_image.hpp"
#include "mapbake/world/reader/world_builder.hpp"

namespace mapbake {
namespace {

class PlainReader {
public:
    PlainReader(const ReadOptions& options, Storage& storage, Diagnostics& diagnostics, Ledger* ledger)
        : options_(options), storage_(storage), builder_(diagnostics, ledger) {}

    World read(const PlainSource& source) {
        ImageFile image(source.image, storage_, Channels::provinces);
        World& world = builder_.world();
        world.game = plain_game;
        world.width = image.shape().width;
        world.height = image.shape().height;
        world.images["provinces"] = source.image;
        if (source.rivers) world.images["rivers"] = *source.rivers;
        if (source.heightmap) world.images["heightmap"] = *source.heightmap;
        if (source.countries) read_countries(source.countries->string());
        if (source.provinces) read_provinces(source.provinces->string(), source.countries.has_value());
        const bool may_lack_sea = image.shape().format == PixelFormat::rgba8 && world.transparent_id == 0;
        if (!source.provinces || may_lack_sea) read_colors(image, !source.provinces);
        World result = builder_.finish();
        for (auto& [tag, country] : result.countries) {
            if (country.name.empty()) country.name = tag;
        }
        return result;
    }

private:
    void read_countries(const std::string& file) {
        const CountryTable countries(file, storage_.read(file));
        for (const Table::Row& row : countries.table.rows()) {
            const Location where = countries.table.locate(row);
            const std::string& tag = cell(row, countries.tag);
            if (tag.empty()) throw InputError(where, "this row has no tag");
            if (builder_.world().countries.contains(tag))
                throw InputError(where, fmt::format("the tag '{}' is already used", tag));
            spellings_.emplace(to_lower(tag), tag);
            builder_.define_country(tag, Origin(where)).name = cell(row, countries.name);
            const auto color = countries.colors.read(countries.table, row);
            if (color && *color != transparent_color)
                builder_.set_color(owner_attribute, tag, Rgb::unpack(*color), Origin(where));
        }
    }

    /// An owner that differs from a known tag only in its letter case is that country.
    const std::string& tag_for(const std::string& owner) {
        if (owner.empty() || builder_.world().countries.contains(owner)) return owner;
        return spellings_.emplace(to_lower(owner), owner).first->second;
    }

    void read_provinces(const std::string& file, bool has_country_table) {
        const ProvinceTable provinces(file, storage_.read(file));
        const Table& table = provinces.table;
        for (std::size_t i = 0; i < provinces.entries.size(); ++i) {
            add(provinces.entries[i], cell(table.rows()[i], provinces.name), Origin(table.locate(table.rows()[i])));
        }
        for (std::size_t column = 0; column < table.columns().size(); ++column) {
            const std::string name = attribute_for(table.columns()[column]);
            const bool is_read = column == provinces.id || column == provinces.name || column == provinces.kind;
            if (name.empty() || is_read || provinces.colors.contain(column)) continue;
            builder_.attribute(name);
            const Column colors = table.find_column({table.columns()[column] + "_color"});
            Location where = table.header_location();
            for (ProvinceIndex province = 0; province < table.rows().size(); ++province) {
                const Table::Row& row = table.rows()[province];
                if (row.cells[column].empty()) continue;
                const std::string& value = is_country_attribute(name) ? tag_for(row.cells[column]) : row.cells[column];
                where.line = row.line;
                if (is_country_attribute(name) && has_country_table)
                    builder_.expect_country(value, Origin(where), options_.is_thorough);
                builder_.set(province, name, value, Origin(where));
                color_value(name, value, cell(row, colors), where);
            }
        }
    }

    /// A column such as `resource_color` has the colours of the values in `resource`.
    void color_value(const std::string& mode, const std::string& value, std::string_view text, const Location& where) {
        const auto color = parse_color(text);
        if (!color || is_country_attribute(mode)) return;
        builder_.set_color(mode, value, color, Origin(where));
        builder_.attribute(mode).categories[value].name = value;
    }

    void read_colors(ImageFile& image, bool is_each_color_a_province) {
        std::uint32_t id = builder_.world().highest_id();
        const Location where{image.name()};
        const Origin origin(where);
        const RunImage colors = read_province_colors(image, Transparency::keep, image.name());
        if (is_each_color_a_province && !options_.is_as_is) refuse_drawing(colors, image.name());
        for (const Patch& patch : list_patches(colors)) {
            const bool is_sea = patch.value == transparent_color;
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

    const ReadOptions& options_;
    Storage& storage_;
    WorldBuilder builder_;
    std::unordered_map<std::string, std::string> spellings_;
};

std::optional<Path> find_either(GameFiles& files, std::string_view name, std::string_view other_name) {
    auto file = files.find(name);
    if (!file) file = files.find(other_name);
    return file ? std::optional<Path>(file->path) : std::nullopt;
}

}  // namespace

std::optional<Path> find_province_table(GameFiles& files) {
    return find_either(files, "provinces.csv", "provinces.tsv");
}

std::optional<PlainSource> find_plain_source(GameFiles& files) {
    const auto image = find_either(files, "provinces.png", "provinces.bmp");
    if (!image) return std::nullopt;
    return PlainSource{*image, find_province_table(files), find_either(files, "countries.csv", "countries.tsv"),
                       find_either(files, "rivers.png", "rivers.bmp"),
                       find_either(files, "heightmap.png", "heightmap.bmp")};
}

World read_plain_source(const PlainSource& source, const ReadOptions& options, Storage& storage,
                        Diagnostics& diagnostics, Ledger* ledger) {
    return PlainReader(options, storage, diagnostics, ledger).read(source);
}

}  // namespace mapbake
