#include "mapbake/scene/scene_maker.hpp"

#include <fmt/core.h>

#include <optional>
#include <set>

#include "mapbake/coloring/styled_palette.hpp"
#include "mapbake/core/hash.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/labels/province_names.hpp"
#include "mapbake/labels/region_names.hpp"
#include "mapbake/scene/legend_rows.hpp"
#include "mapbake/scene/locator.hpp"
#include "mapbake/textures/source_images.hpp"
#include "mapbake/vector/rivers.hpp"
#include "mapbake/world/plain/plain_source.hpp"

namespace mapbake {
namespace {

/// A province that the sources give no name has its key for one, and the names of wastelands are mostly modders' notes.
bool has_real_name(const Province& province, const World& world) {
    return province.kind == Kind::land && (world.are_keys_names || province.name != province.key) &&
           std::ranges::any_of(province.name, [](unsigned char c) { return c >= 'A'; });
}

/// A game's country with no localised name has its file's, such as `LivonianOrder`, whose words would run together in
/// capitals.
std::string with_word_gaps(std::string name) {
    const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
    if (name.find(' ') != std::string::npos) return name;
    for (std::size_t at = 3; at + 1 < name.size(); ++at) {
        const bool is_capital = to_lower(name[at]) != name[at];
        if (is_small(name[at - 2]) && is_small(name[at - 1]) && is_capital && is_small(name[at + 1]))
            name.insert(at, 1, ' ');
    }
    return name;
}

}  // namespace

class SceneMaker::Impl {
public:
    Impl(const MapParts& parts, const Style& style, std::vector<std::string> highlighted, Diagnostics& diagnostics,
         Storage& storage);

private:
    friend class SceneMaker;

    void recolor();
    const Font& font();
    const Territories& territories();
    std::vector<PlacedName> place_names(double least_size);
    LegendRows legend_rows(const Box& frame);
    void add_text(const TextLayout& layout);

    [[nodiscard]] Ink river_ink() const;
    Ink region_name_ink(const LegendRows& rows, const TextLayout& layout);
    /// They keep clear of the names and the legend.
    Ink province_name_ink(const Ink& names, const Ink& legend, const TextLayout& layout);
    Ink legend_ink(const LegendRows& rows, const TextLayout& layout);
    [[nodiscard]] InkGroup label_ink(const TextStyle& look, std::uint32_t id, std::string_view title,
                                     std::vector<InkShape> shapes) const;
    void prepare_province_names();
    void warn_of(std::string_view text, const std::u32string& missing);

    const MapParts& parts_;
    std::vector<std::string> highlighted_;
    Diagnostics& diagnostics_;
    Storage& storage_;
    Scene scene_;
    std::optional<WastelandNeighbors> neighbors_;
    std::optional<MapData> map_;
    /// Each of these is made when it is first needed.
    std::optional<Territories> territories_;
    std::optional<Font> font_;
    std::optional<RegionNamePlacer> placer_;
    std::optional<ProvinceNamePlacer> province_placer_;
    std::uint64_t province_names_hash_ = 0;
    std::set<std::string, std::less<>> warned_;
};

SceneMaker::Impl::Impl(const MapParts& parts, const Style& style, std::vector<std::string> highlighted,
                       Diagnostics& diagnostics, Storage& storage)
    : parts_(parts),
      highlighted_(std::move(highlighted)),
      diagnostics_(diagnostics),
      storage_(storage),
      scene_(parts.borders, {}, style) {
    const auto& [lookup, palette, mode, rivers, heights] = parts.textures;
    scene_.ground = load_ground(style, heights, lookup.ids.width(), lookup.ids.height(), lookup.wrap, storage);
    if (style.rivers.enabled && rivers) scene_.add_layer({"rivers", LayerLevel::land, river_ink(), /*is_static=*/true});
    if (style.wasteland.enabled && is_country_mode(mode)) neighbors_.emplace(lookup.ids, lookup.wrap, palette);
    if (!highlighted_.empty()) scene_.style.country_line.opacity *= 0.55;
    recolor();
}

void SceneMaker::Impl::recolor() {
    scene_.palette = styled(parts_.textures.palette, scene_.style, neighbors_ ? &*neighbors_ : nullptr);
    map_.emplace(parts_.borders, parts_.world, scene_.palette, parts_.textures.mode);
    territories_.reset();
    if (highlighted_.empty()) return;
    const std::vector<bool> is_chosen = provinces_of(*map_, highlighted_, true);
    // Painted wasteland goes with its country.
    highlight(scene_.palette, scene_.style, [&](std::uint32_t id) {
        const PaletteEntry& entry = scene_.palette[id];
        return is_chosen[entry.is_painted ? map_->representatives()[entry.region] : id];
    });
}

const Font& SceneMaker::Impl::font() {
    return font_ ? *font_ : font_.emplace(scene_.style.fonts, storage_);
}

const Territories& SceneMaker::Impl::territories() {
    return territories_ ? *territories_ : territories_.emplace(parts_.textures.lookup.ids, scene_.palette);
}

Ink SceneMaker::Impl::river_ink() const {
    const Rivers& look = scene_.style.rivers;
    const auto is_wet = [&](int x, int y) {
        return is_water(parts_.textures.palette[parts_.textures.lookup.ids.at(x, y)].kind);
    };
    InkGroup group{look.color, look.opacity};
    for (const auto& [points, index] : trace_rivers(*parts_.textures.rivers, is_wet)) {
        Outline outline;
        outline.move_to(points[0]);
        for (std::size_t i = 1; i < points.size(); i += 3) outline.curve_to(points[i], points[i + 1], points[i + 2]);
        const double width =
            std::lerp(look.width, look.widest, (index - 1.0 * narrowest_river) / (widest_river - narrowest_river));
        if (width > 0) group.shapes.push_back({.outline = share(std::move(outline)), .pen = width});
    }
    return group.shapes.empty() ? Ink() : Ink{std::move(group)};
}

std::vector<PlacedName> SceneMaker::Impl::place_names(double least_size) {
    if (parts_.textures.mode == province_mode) return {};
    if (!placer_) placer_.emplace(font());
    const auto name_of = [&](std::uint16_t region) {
        const std::string name = display_name(map_->region(region).name);
        return parts_.world.game == plain_game ? name : with_word_gaps(name);
    };
    std::vector<PlacedName> names = placer_->place(territories(), name_of, least_size);
    for (const auto& [text, line] : placer_->texts()) warn_of(text, line.missing);
    return names;
}

LegendRows SceneMaker::Impl::legend_rows(const Box& frame) {
    return {*map_, parts_.textures.mode, territories(), frame, scene_.style, !highlighted_.empty()};
}

void SceneMaker::Impl::add_text(const TextLayout& layout) {
    const Style& style = scene_.style;
    scene_.remove_dynamic_layers();
    const bool has_names = style.names.enabled || style.province_names.enabled;
    if (!has_names && !(style.legend.enabled && LegendRows::is_needed(parts_.textures.mode))) return;
    parallel_invoke({[&] { territories(); },
                     [&] {
                         if (style.province_names.enabled) prepare_province_names();
                     }});
    const LegendRows rows = legend_rows(layout.frame);
    Ink legend = legend_ink(rows, layout);
    Ink names = region_name_ink(rows, layout);
    Ink province_names = province_name_ink(names, legend, layout);
    scene_.add_layer({"names", LayerLevel::map, std::move(names)});
    scene_.add_layer({"province-names", LayerLevel::map, std::move(province_names)});
    scene_.add_layer({"legend", LayerLevel::frame, std::move(legend)});
}

Ink SceneMaker::Impl::region_name_ink(const LegendRows& rows, const TextLayout& layout) {
    const Style& style = scene_.style;
    // Where a legend can say it all, names would only repeat it.
    const bool is_explained =
        !is_country_mode(parts_.textures.mode) && style.legend.enabled && rows.size() <= LegendRows::most_rows;
    if (!style.names.enabled || rows.is_ramp() || is_explained) return {};
    Ink ink;
    for (const auto& [region, text, curve] : place_names(layout.can_zoom ? 0 : style.names.least_size / layout.scale()))
        ink.push_back(label_ink(style.names, map_->representatives()[region], map_->region(region).name,
                                curve.place_glyphs(*text)));
    return ink;
}

InkGroup SceneMaker::Impl::label_ink(const TextStyle& look, std::uint32_t id, std::string_view title,
                                     std::vector<InkShape> shapes) const {
    const PaletteEntry& entry = scene_.palette[id];
    // A small country's name lies near its borders.
    const double depth = &look == &scene_.style.names
                             ? std::min(length(shapes.front().pose.axis) / scene_.style.gradient.width, 1.0)
                             : 0.8;
    const Rgb ground =
        mix(entry.color, interior_color(entry.color, scene_.style), entry.region != 0 ? 0.3 + 0.7 * depth : 0);
    const auto contrast = [&](Rgb ink) { return std::abs(luminance_tenths(ink) / 10 - luminance_tenths(ground) / 10); };
    // The usual colour is kept until the other is clearly easier to read.
    const bool is_dark = contrast(look.color_on_dark) > 1.35 * contrast(look.color);
    const bool is_muted = !highlighted_.empty() && (entry.region == 0 || entry.color == scene_.style.highlight.others);
    InkGroup group{is_dark ? look.color_on_dark : look.color, look.opacity * (is_muted ? 0.6 : 1), std::move(shapes),
                   std::string(title)};
    group.known_box = group.box();
    return group;
}

Ink SceneMaker::Impl::legend_ink(const LegendRows& rows, const TextLayout& layout) {
    if (!scene_.style.legend.enabled || rows.size() == 0 || layout.shows_legend_apart) return {};
    const Box& frame = layout.frame;
    const double least_pitch = std::max(15 / layout.scale(), frame.height() / 80);
    const Box inside = frame.grown(-least_pitch);
    std::optional<Panel> best;
    EmptiestPlace best_place;
    // Smaller, and then shorter, until it hides next to nothing.
    double pitch = std::max(least_pitch, std::min(frame.height(), frame.width()) / 36);
    const bool are_named = is_country_mode(parts_.textures.mode) || rows.size() > LegendRows::most_rows;
    for (std::size_t most = LegendRows::most_rows; most >= 5 && inside.height() > 0 && inside.width() > 0;) {
        Panel panel(font(), rows.title(), rows.rows(most), pitch, 0.7 * inside.height());
        const Vec size = panel.size();
        if (size.x <= inside.width() && size.y <= inside.height() &&
            size.x * size.y < 0.25 * frame.width() * frame.height()) {
            const EmptiestPlace place = emptiest_place(territories(), inside, size);
            best.emplace(std::move(panel));
            best_place = place;
            if (place.land < 0.01 || (pitch == least_pitch && !are_named)) break;
        }
        if (pitch == least_pitch) most /= 2;
        pitch = std::max(least_pitch, 0.8 * pitch);
    }
    if (!best) return {};
    warn_of(rows.title(), best->missing());
    return best->ink(best_place.corner, scene_.style.legend);
}

void SceneMaker::Impl::prepare_province_names() {
    std::uint64_t hash = 0;
    for (const Province& province : parts_.world.provinces) hash = hash_text(province.name, hash);
    if (std::exchange(province_names_hash_, hash) != hash || !province_placer_) {
        province_placer_.emplace(parts_.textures.lookup.ids, font(), [&](std::uint32_t id) {
            const Province* province = map_->province(id);
            return province != nullptr && has_real_name(*province, parts_.world) ? display_name(province->name) : "";
        });
    }
}

Ink SceneMaker::Impl::province_name_ink(const Ink& names, const Ink& legend, const TextLayout& layout) {
    const View& view = layout.view;
    const TextStyle& look = scene_.style.province_names;
    if (!look.enabled) return {};
    // They grow on the screen too, but more slowly than the map.
    const double size = look.least_size / layout.scale() * std::sqrt(std::max(layout.scale() / 4, 1.0));
    BoxGrid taken;
    for (const InkGroup& name : names) {
        for (const InkShape& glyph : name.shapes) taken.add(glyph.box().grown(0.15 * length(glyph.pose.axis)));
    }
    if (!legend.empty()) taken.add(legend.front().box());
    const auto is_shown = [&](const Box& box) { return view.shows(box.grown(1 / view.scale), scene_.period()); };
    Ink ink;
    for (auto& [id, shapes, missing] : province_placer_->place(size, taken, is_shown)) {
        warn_of(map_->province(id)->name, missing);
        if (!shapes.empty()) ink.push_back(label_ink(look, id, "", std::move(shapes)));
    }
    return ink;
}

void SceneMaker::Impl::warn_of(std::string_view text, const std::u32string& missing) {
    if (missing.empty() || !warned_.emplace(text).second) return;
    std::vector<std::string> codes;
    for (const char32_t character : std::set(missing.begin(), missing.end()))
        codes.push_back(fmt::format("U+{:04X}", static_cast<unsigned>(character)));
    diagnostics_.warn("missing-glyph", {},
                      fmt::format("'{}' is drawn without {}, which the font lacks", text, join(codes, ", ")));
}

SceneMaker::SceneMaker(const MapParts& parts, const Style& style, std::vector<std::string> highlighted,
                       Diagnostics& diagnostics, Storage& storage)
    : impl_(std::make_unique<Impl>(parts, style, std::move(highlighted), diagnostics, storage)) {}

SceneMaker::~SceneMaker() = default;

const Scene& SceneMaker::scene() const {
    return impl_->scene_;
}

const MapData& SceneMaker::map() const {
    return *impl_->map_;
}

const Font& SceneMaker::font() {
    return impl_->font();
}

void SceneMaker::recolor() {
    impl_->recolor();
}

void SceneMaker::add_text(const TextLayout& layout) {
    impl_->add_text(layout);
}

void SceneMaker::add_layer(SceneLayer layer) {
    impl_->scene_.add_layer(std::move(layer));
}

std::vector<PlacedName> SceneMaker::place_names(double least_size) {
    return impl_->place_names(least_size);
}

LegendRows SceneMaker::legend_rows(const Box& frame) {
    return impl_->legend_rows(frame);
}

const Territories& SceneMaker::territories() {
    return impl_->territories();
}

}  // namespace mapbake
