#include "mapbake/model/style.hpp"

#include <array>

#include "mapbake/core/text.hpp"

namespace mapbake {
namespace {

Style political() {
    return {};
}

Style outline() {
    Style style;
    style.fill = {.sea = Rgb::hex(0xffffff),
                  .lake = Rgb::hex(0xffffff),
                  .wasteland = Rgb::hex(0xe4e4e4),
                  .unowned = Rgb::hex(0xf6f6f6)};
    style.gradient = {.width = 5,
                      .border_color = Rgb::hex(0xffffff),
                      .border_strength = 0.35,
                      .inner_color = Rgb::hex(0xffffff),
                      .inner_strength = 1};
    style.shallows.enabled = false;
    style.province_line = {.color = Rgb::hex(0x000000), .width = 0.7, .opacity = 0.35};
    style.country_line = {.color = Rgb::hex(0x000000), .width = 1.4};
    style.coast_line = {.color = Rgb::hex(0x000000), .width = 0.9};
    style.lake_line = {.color = Rgb::hex(0x000000), .width = 0.7};
    style.wasteland.enabled = false;
    style.rivers.color = Rgb::hex(0x8fb0d0);
    style.names.opacity = 1;
    style.legend.background = Rgb::hex(0xffffff);
    return style;
}

Style atlas() {
    Style style;
    const Rgb paper = Rgb::hex(0xf7efd8);
    const Rgb ink = Rgb::hex(0x33261c);
    style.fill = {.sea = Rgb::hex(0xdbe6dd),
                  .lake = Rgb::hex(0xc4dbd9),
                  .wasteland = Rgb::hex(0xe6dcc0),
                  .unowned = Rgb::hex(0xf3ead1)};
    style.gradient = {.start = 1.6,
                      .width = 2.2,
                      .border_color = paper,
                      .border_strength = 0.3,
                      .inner_color = paper,
                      .inner_strength = 0.7};
    style.shallows = {.color = Rgb::hex(0x8fbcc2), .width = 9, .strength = 0.55};
    style.province_line = {.color = ink, .width = 0.4, .opacity = 0.36};
    style.country_line = {.color = ink, .width = 0.75, .opacity = 0.9};
    style.coast_line = {.color = Rgb::hex(0x24414a), .width = 0.65, .opacity = 0.95};
    style.lake_line = {.color = Rgb::hex(0x35606c), .width = 0.5, .opacity = 0.9};
    style.wasteland.strength = 0.8;
    style.relief = {.enabled = true, .strength = 0.45};
    style.rivers = {.color = Rgb::hex(0x4f8b9c), .opacity = 1, .width = 0.45, .widest = 1.6};
    style.names.color = style.province_names.color = style.legend.color = ink;
    style.names.opacity = 0.92;
    style.province_names.opacity = 0.85;
    style.legend.background = paper;
    return style;
}

Style flat() {
    Style style;
    style.gradient.enabled = false;
    style.shallows.enabled = false;
    for (Line* line : {&style.province_line, &style.sea_line, &style.country_line, &style.coast_line, &style.lake_line})
        line->enabled = false;
    style.stripes.enabled = style.wasteland.enabled = style.rivers.enabled = false;
    style.names.enabled = style.province_names.enabled = style.legend.enabled = false;
    return style;
}

constexpr std::array<std::pair<std::string_view, Style (*)()>, 4> built_ins{
    {{"political", political}, {"atlas", atlas}, {"outline", outline}, {"flat", flat}}};

}  // namespace

void make_sea_transparent(Style& style) {
    style.fill.transparent_sea = true;
    style.shallows.enabled = style.water.enabled = false;
}

Rgb Fills::of(Kind kind) const {
    return std::array{unowned, sea, lake, wasteland}.at(static_cast<std::size_t>(kind));
}

std::optional<Style> built_in_style(std::string_view name) {
    for (const auto& [built_in, make] : built_ins) {
        if (equals_ignoring_case(name, built_in)) return make();
    }
    return std::nullopt;
}

std::vector<std::string> built_in_styles() {
    std::vector<std::string> names;
    names.reserve(built_ins.size());
    for (const auto& entry : built_ins) names.emplace_back(entry.first);
    return names;
}

}  // namespace mapbake
