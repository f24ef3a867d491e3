#include "mapbake/export/svg.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "mapbake/core/parallel.hpp"
#include "mapbake/export/svg_borders.hpp"
#include "mapbake/export/svg_ground.hpp"
#include "mapbake/export/svg_ink.hpp"
#include "mapbake/export/svg_text.hpp"
#include "mapbake/model/border_class.hpp"
#include "mapbake/raster/shading.hpp"
#include "mapbake/vector/dissolve.hpp"

namespace mapbake {
namespace {

/// SVG has no distance fields, so a fade is a mask of this many strokes, each narrower than the last.
constexpr int fade_steps = 12;
using svg::longest_path;

using Shape = std::span<const Face>;

class SvgWriter {
public:
    SvgWriter(OutputFile& file, const MapData& map, const Scene& scene, const View& view)
        : file_(file),
          map_(map),
          scene_(scene),
          borders_(map.borders),
          style_(scene.style),
          view_(view),
          decimals_(borders_.tolerance >= 0.5 ? 1 : 2),
          reach_(shading_reach(style_, view.scale)),
          lines_(scene, view, decimals_),
          frame_(fmt::format(R"(x="0" y="0" width="{}" height="{}")", borders_.width, borders_.height)) {
        for (const Shape shape : group_by_id(borders_.faces)) {
            const PaletteEntry& entry = map.palette[shape.front().id];
            const bool is_left_out = entry.kind == Kind::sea && style_.fill.transparent_sea;
            if (is_left_out ||
                std::ranges::none_of(shape, [&](const Face& face) { return is_shown(face.rings.front()); }))
                continue;
            FillGroups& fills = is_water(entry.kind) ? water_ : (entry.region == 0 ? unassigned_ : regions_);
            fills[{entry.region_label(), entry.color.packed()}].push_back(shape);
        }
    }

    void write() {
        const Box shown = view_.box();
        print(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{}" height="{}" viewBox="{:.8g} {:.8g} {:.8g} {:.8g}" stroke-linejoin="round" stroke-linecap="round" stroke-width="0">
)",
              view_.width, view_.height, shown.left, shown.top, shown.width(), shown.height());
        const double beyond =
            shown.left < 0 ? -scene_.period() : (shown.right > borders_.width + 1 / view_.scale ? scene_.period() : 0);
        // The clip keeps the underlay from spilling over the copy.
        if (beyond != 0) {
            print(
                R"svg(<use xlink:href="#map" x="{}"/><clipPath id="frame-clip"><rect {}/></clipPath><g clip-path="url(#frame-clip)"><g id="map">)svg"
                "\n",
                beyond, frame_);
        }
        write_land();
        write_water();
        write_layers(LayerLevel::map);
        if (beyond != 0) print("</g></g>\n");
        write_layers(LayerLevel::frame);
        print("</svg>\n");
    }

private:
    /// Provinces by their region and colour.
    using FillGroups = std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<Shape>>;

    template <class... Arguments>
    void print(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        file_.write(fmt::format(format, std::forward<Arguments>(arguments)...));
    }

    [[nodiscard]] bool is_shown(std::span<const ArcRef> refs) const {
        Box box;
        for (const ArcRef ref : refs) box.add(scene_.arc_boxes[index_of(ref)]);
        return view_.shows(box.grown(reach_), scene_.period());
    }

    void write_land() {
        if (style_.fill.transparent_sea) {
            write_clip("land-clip", faces_by([](Kind kind) { return kind == Kind::sea ? Kind::sea : Kind::land; }),
                       Kind::land);
            print("<g clip-path=\"url(#land-clip)\">\n");
        }
        // Anti-aliased neighbours let a hair of the background through, so the same shapes lie beneath, a little wider.
        print("<g id=\"underlay\" stroke-width=\"1\">{}{}{}</g>\n", use("regions"), use("unassigned"), use("water"));
        write_fills("regions", regions_);
        write_stripes();
        if (style_.gradient.enabled && !regions_.empty()) write_gradient();
        write_fills("unassigned", unassigned_);
        file_.write(svg::ground_layer("terrain", scene_.ground, false, view_));
        write_layers(LayerLevel::land);
        print("<g id=\"on-land\" fill=\"none\">\n");
        for (const BorderClass border : {BorderClass::province, BorderClass::country}) write_borders(border);
        print("</g>\n{}", style_.fill.transparent_sea ? "</g>\n" : "");
    }

    /// Water lies on top, and so covers the ends of the land's lines and rivers.
    void write_water() {
        const auto faces = faces_by([](Kind kind) { return is_water(kind) ? kind : Kind::land; });
        std::string water = write_clip("coast-clip", faces, Kind::sea);
        water += write_clip("lake-clip", faces, Kind::lake);
        print("<clipPath id=\"water-clip\">{}</clipPath>\n", water);
        // Or the gradient would show between one sea and the next.
        if (style_.gradient.enabled && !style_.fill.transparent_sea)
            print("<rect {} fill=\"{}\" clip-path=\"url(#water-clip)\"/>\n", frame_, to_hex(style_.fill.sea));
        write_fills("water", water_);
        print("<g id=\"on-water\" clip-path=\"url(#water-clip)\" fill=\"none\">\n");
        if (style_.shallows.enabled && !water_.empty()) write_shallows();
        file_.write(svg::ground_layer("water-texture", scene_.ground, true, view_));
        write_borders(BorderClass::sea);
        print("</g>\n<g id=\"shores\" fill=\"none\">\n");
        for (const BorderClass border : {BorderClass::coast, BorderClass::lake}) write_borders(border);
        print("</g>\n");
    }

    void write_layers(LayerLevel level) {
        for (const SceneLayer& layer : scene_.layers(level))
            file_.write(ink_.layer(layer.id, layer.ink,
                                   [&](const Box& box) { return view_.shows(box, scene_.period(layer)); }));
    }

    void write_stripes() {
        std::map<std::string, std::string> by_color;
        for (const auto& [region, shapes] : regions_) {
            for (const Shape shape : shapes) {
                if (const auto& color = map_.palette[shape.front().id].stripes)
                    by_color[to_hex(*color).substr(1)] += use(fmt::format("province-{}", shape.front().id));
            }
        }
        if (by_color.empty()) return;
        print("<g id=\"stripes\">\n");
        for (const auto& [color, uses] : by_color) {
            print(
                R"svg(<pattern id="stripes-{0}" patternUnits="userSpaceOnUse" width="{1:.6g}" height="{2}" patternTransform="skewX(-45)"><rect width="{3:.6g}" height="{2}" fill="#{0}"/></pattern><g fill="url(#stripes-{0})">{4}</g>)svg"
                "\n",
                color, style_.stripes.spacing, 64, style_.stripes.spacing * style_.stripes.share, uses);
        }
        print("</g>\n");
    }

    static std::string use(std::string_view id) { return fmt::format(R"(<use xlink:href="#{}"/>)", id); }

    /// The borders of a class that cast a glow.
    static std::string glow_lines(BorderClass border) { return use(fmt::format("{}-glow-lines", name_of(border))); }
    static std::string shore_glow_lines() { return glow_lines(BorderClass::coast) + glow_lines(BorderClass::lake); }

    [[nodiscard]] std::string region_group(const std::vector<Shape>& shapes) const {
        const std::uint32_t first = shapes.front().front().id;
        const std::string_view key = map_.region_of(first).key;
        std::string text =
            fmt::format(R"(<g class="{0}{1}" fill="{2}" stroke="{2}">)", name_of(map_.palette[first].kind),
                        key.empty() ? "" : " region-" + svg::as_name(key), to_hex(map_.palette[first].color));
        svg::PathData path(borders_, decimals_);
        for (const Shape shape : shapes) {
            const Province* province = map_.province(shape.front().id);
            path.add_rings(shape);
            text += fmt::format("\n<path id=\"province-{}\" d=\"{}\"><title>{}</title></path>", shape.front().id,
                                path.take(), province != nullptr ? svg::escaped(province->name) : "");
        }
        return text + "</g>\n";
    }

    void write_fills(std::string_view id, const FillGroups& fills) {
        std::vector<const std::vector<Shape>*> groups;
        for (const auto& entry : fills) groups.push_back(&entry.second);
        print("<g id=\"{}\" class=\"fills\">\n", id);
        parallel_pipeline(
            static_cast<int>(groups.size()), [&](int index, int /*worker*/) { return region_group(*groups[index]); },
            [&](const std::string& text) { file_.write(text); });
        print("</g>\n");
    }

    /// A mask that has the weight `near` up to `start` from the `lines`, and fades to `far` over `width`.
    void write_fade(std::string_view id, std::string_view lines, double start, double width, double near, double far) {
        const auto grey = [&](double t) {
            return to_hex(mix({0, 0, 0}, {255, 255, 255}, near + (far - near) * t * t * (3 - 2 * t)));
        };
        print(R"(<mask id="{0}" maskUnits="userSpaceOnUse" {1}><rect {1} fill="{2}"/><g fill="none">)", id, frame_,
              grey(1));
        for (int step = fade_steps; step > 0; --step) {
            print("\n<g stroke=\"{}\" stroke-width=\"{:.4g}\">{}</g>", grey((step - 0.5) / fade_steps),
                  2 * (start + width * step / fade_steps), lines);
        }
        print("</g></mask>\n");
    }

    /// The fainter of the two tints lies over everything. The other fades in over it, in a colour that makes up for it.
    void write_gradient() {
        const Gradient& gradient = style_.gradient;
        const bool fades_inwards = gradient.inner_strength >= gradient.border_strength;
        const auto [low, high] = std::minmax(gradient.inner_strength, gradient.border_strength);
        const Rgb under = fades_inwards ? gradient.border_color : gradient.inner_color;
        const Rgb goal = fades_inwards ? gradient.inner_color : gradient.border_color;
        const double opacity = low < 1 ? std::max(1 - (1 - high) / (1 - low), high == low ? high : 0) : 1;
        const Rgb over = opacity > 0 ? mix(under, goal, std::min(high / opacity, 4.0)) : goal;
        print("<g id=\"gradient\">\n");
        write_fade("gradient-fade",
                   glow_lines(BorderClass::province) + glow_lines(BorderClass::country) + shore_glow_lines(),
                   gradient.start, gradient.width, fades_inwards ? 0 : 1, fades_inwards ? 1 : 0);
        print(
            R"svg(<rect {0} fill="{1}" opacity="{2:.3g}"/><rect {0} fill="{3}" opacity="{4:.3g}" mask="url(#gradient-fade)"/></g>)svg"
            "\n",
            frame_, to_hex(under), low, to_hex(over), opacity);
    }

    void write_shallows() {
        print("<g id=\"shallows\">\n");
        write_fade("shallows-fade", glow_lines(BorderClass::sea) + shore_glow_lines(), 0, style_.shallows.width, 1, 0);
        print(R"svg(<rect {} fill="{}" opacity="{:.3g}" mask="url(#shallows-fade)"/></g>)svg"
              "\n",
              frame_, to_hex(style_.shallows.color), style_.shallows.strength);
    }

    /// The faces of the provinces that `merged` gives one kind, with that for an id.
    [[nodiscard]] std::vector<Face> faces_by(Kind (*merged)(Kind)) const {
        return dissolve(borders_,
                        [&](std::uint32_t id) { return static_cast<std::uint32_t>(merged(map_.palette[id].kind)); });
    }

    /// Gives a `<use>` of each of its paths.
    std::string write_clip(std::string_view id, std::span<const Face> faces, Kind inside) {
        svg::PathData path(borders_, decimals_);
        std::string uses;
        int count = 0;
        const auto end_path = [&] {
            const std::string path_id = fmt::format("{}-{}", id, count++);
            print(R"(<path id="{}" d="{}"/>)", path_id, path.take());
            uses += use(path_id);
        };
        print("<clipPath id=\"{}\">", id);
        for (const Face& face : faces) {
            if (face.id != static_cast<std::uint32_t>(inside)) continue;
            Face shown = face;
            std::erase_if(shown.rings, [&](const Ring& ring) { return !is_shown(ring); });
            path.add_rings({&shown, 1});
            if (path.size() > longest_path) end_path();
        }
        if (path.size() > 0) end_path();
        print("</clipPath>\n");
        return uses;
    }

    /// The lines carry no style of their own, so that the masks can stroke them differently.
    void write_borders(BorderClass line) {
        const Line& look = line_of(line, style_);
        // Half of a shore line is clipped away.
        print(R"(<g id="{0}-borders" class="border {0}" stroke="{1}" stroke-width="{2:.4g}" opacity="{3:.3g}"{4}>)",
              name_of(line), look.enabled ? to_hex(look.color) : "none", look.width * (is_shore(line) ? 2 : 1),
              look.opacity, is_shore(line) ? fmt::format(R"svg( clip-path="url(#{}-clip)")svg", name_of(line)) : "");
        print(R"(<g id="{0}-lines"><g id="{0}-glow-lines">)", name_of(line));
        lines_.write(file_, line, /*glowing=*/true);
        print("</g>");
        lines_.write(file_, line, /*glowing=*/false);
        print("</g>");
        for (const BorderClass border : all_border_classes) {
            // Where no sea touches a lake, each water's own shores are its nearest.
            const bool is_needless = is_shore(line) && !lines_.has(BorderClass::sea, /*glowing=*/true);
            if (border != line && runs_along(line, border) && !is_needless)
                file_.write(use(fmt::format("{}-lines", name_of(border))));
        }
        print("</g>\n");
    }

    OutputFile& file_;
    const MapData& map_;
    const Scene& scene_;
    const Borders& borders_;
    const Style& style_;
    View view_;
    int decimals_;
    double reach_;
    svg::BorderLines lines_;
    svg::InkWriter ink_;
    std::string frame_;
    FillGroups regions_;
    FillGroups unassigned_;
    FillGroups water_;
};

}  // namespace

void write_svg(OutputFile& file, const MapData& map, const Scene& scene, const View& view) {
    SvgWriter(file, map, scene, view).write();
}

}  // namespace mapbake
