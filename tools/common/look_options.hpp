#pragma once

#include <string>
#include <vector>

#include "common/tool.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/folder/map_parts.hpp"
#include "mapbake/scene/locator.hpp"
#include "mapbake/scene/scene_maker.hpp"

namespace mapbake::tools {

/// The options of the tools that draw a finished map.
class LookOptions {
public:
    explicit LookOptions(Tool& tool) : tool_(tool) {
        tool.add_style();
        tool.texts("--highlight", "TAG,...", highlighted_, "Keep these countries' colours, and mute the rest");
        tool.texts("--font", "FILE", fonts_, "A TrueType or OpenType font for the names; may be repeated");
        tool.flag("--no-names", has_no_names_, "Draw no names");
        tool.flag("--no-legend", has_no_legend_, "Draw no legend");
        tool.flag("--transparent-sea", has_no_sea_, "Leave the sea transparent");
    }

    [[nodiscard]] Style style() const {
        Style style = tool_.load_style();
        style.fonts.insert(style.fonts.begin(), fonts_.begin(), fonts_.end());
        for (const Path& font : style.fonts) tool_.storage().protect(font);
        if (has_no_names_) style.names.enabled = style.province_names.enabled = false;
        if (has_no_legend_) style.legend.enabled = false;
        if (has_no_sea_) make_sea_transparent(style);
        return style;
    }

    [[nodiscard]] std::vector<std::string> highlighted() const { return listed("--highlight", highlighted_); }

    /// The names that an option was given, between commas.
    static std::vector<std::string> listed(const std::string& option, const std::vector<std::string>& values) {
        std::vector<std::string> names;
        for (const std::string& value : values) {
            for (const std::string_view name : split(value, ',')) {
                if (!trim(name).empty()) names.emplace_back(trim(name));
            }
        }
        if (names.empty() && !values.empty()) throw UsageError(option + " needs a country's tag");
        return names;
    }

private:
    Tool& tool_;
    std::vector<std::string> highlighted_;
    std::vector<std::string> fonts_;
    bool has_no_names_ = false;
    bool has_no_legend_ = false;
    bool has_no_sea_ = false;
};

/// The options that say which part of the map a picture shows, and how large.
class FrameOptions {
public:
    explicit FrameOptions(Tool& tool) : tool_(tool) {
        tool.number("--scale", "X", scale_, View::least_scale, View::greatest_scale,
                    "Output pixels for each source pixel (default: 1)");
        tool.integer("--width", "PX", width_, 1, limits::output_side,
                     "The picture's width, instead of a scale (default with --focus: 1200)");
        tool.text("--crop", "X,Y,W,H", crop_, "The part to draw, in source pixels");
        tool.texts("--focus", "TAG", focus_, "Draw this country and its surroundings, instead of a crop");
    }

    [[nodiscard]] bool has_focus() const { return !focus_.empty(); }
    [[nodiscard]] std::vector<std::string> focus() const { return LookOptions::listed("--focus", focus_); }

    /// Throws UsageError for options that exclude each other.
    void check() const {
        if (width_ > 0 && tool_.was_given("--scale")) throw UsageError("give --scale or --width, not both");
        if (has_focus() && !crop_.empty()) throw UsageError("give --crop or --focus, not both");
    }

    /// A crop is a part of the whole map's picture, legend and all. A focus has its own legend.
    [[nodiscard]] TextLayout layout(const Lookup& lookup, const std::vector<bool>& is_focused) const {
        const Crop whole = whole_map(lookup.ids.width(), lookup.ids.height());
        Crop crop = crop_.empty() ? whole : parse_crop(crop_);
        if (has_focus()) crop = frame_around(lookup.ids, lookup.wrap, is_focused);
        const int width = width_ == 0 && has_focus() && !tool_.was_given("--scale")
                              ? static_cast<int>(std::min(1200.0, 16 * crop.width))
                              : width_;
        const View view = make_view(lookup.ids.width(), lookup.ids.height(), lookup.wrap, crop,
                                    width > 0 ? width / crop.width : scale_);
        return {view, has_focus() ? view.box() : Box{0, 0, whole.width, whole.height}};
    }

private:
    const Tool& tool_;
    double scale_ = 1;
    int width_ = 0;
    std::string crop_;
    std::vector<std::string> focus_;
};

}  // namespace mapbake::tools
