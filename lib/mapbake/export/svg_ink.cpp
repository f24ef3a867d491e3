#include "mapbake/export/svg_ink.hpp"

#include <fmt/core.h>

#include <map>
#include <numbers>
#include <utility>

#include "mapbake/export/svg_text.hpp"

namespace mapbake::svg {
namespace {

/// Outlines are defined this many times larger, so that whole numbers are fine enough for a glyph.
constexpr double enlargement = 500;

bool is_in_place(const Pose& pose) {
    return pose.origin.x == 0 && pose.origin.y == 0 && pose.axis.x == 1 && pose.axis.y == 0;
}

void add_outline(PathText& path, const Outline& outline, double scale) {
    const auto nodes = outline.nodes();
    const auto at = [&](std::size_t index) { return to_point(nodes[index].at * scale); };
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (nodes[i].role == Outline::Role::start) path.command('m', {at(i)});
        if (nodes[i].role == Outline::Role::line_end) path.command('l', {at(i)});
        if (nodes[i].role == Outline::Role::curve_end) path.add_curve(at(i - 3), {at(i - 2), at(i - 1), at(i)});
    }
}

std::string pen_attributes(const InkGroup& group, double width) {
    if (width == 0) return "";
    return fmt::format(R"( fill="none" stroke="{}" stroke-width="{:.4g}")", to_hex(group.color), width);
}

/// Nothing if it rounds to no turn.
std::string rotation(Vec axis, double steps_in_degree) {
    const double degrees =
        std::round(std::atan2(axis.y, axis.x) * 180 / std::numbers::pi * steps_in_degree) / steps_in_degree;
    return degrees != 0 ? fmt::format("rotate({:g})", degrees) : "";
}

/// Places an enlarged outline in a group that has the pose `frame`.
std::string placement(const Pose& pose, const Pose& frame) {
    const auto within = [&](Vec way) {
        return Vec{dot(way, frame.axis), cross(frame.axis, way)} * (1 / dot(frame.axis, frame.axis));
    };
    const Vec at = within(pose.origin - frame.origin) * enlargement;
    const Vec axis = within(pose.axis);
    const long x = std::lround(at.x);
    const long y = std::lround(at.y);
    if (std::abs(length(axis) - 1) > 1e-6)
        return fmt::format(R"svg( transform="matrix({:.5g} {:.5g} {:.5g} {:.5g} {} {})")svg", axis.x, axis.y, -axis.y,
                           axis.x, x, y);
    if (const std::string turn = rotation(axis, 10); !turn.empty())
        return fmt::format(R"svg( transform="translate({} {}){}")svg", x, y, turn);
    return (x != 0 ? fmt::format(R"( x="{}")", x) : "") + (y != 0 ? fmt::format(R"( y="{}")", y) : "");
}

}  // namespace

std::string InkWriter::layer(std::string_view id, const Ink& ink, const std::function<bool(const Box&)>& is_shown) {
    if (ink.empty()) return {};
    // Names never overlap, so they can share one opacity, which also spares a viewer from blending each one apart.
    const auto is_like_first = [&](const InkGroup& group) {
        return group.opacity == ink[0].opacity && std::ranges::none_of(group.shapes, is_in_place, &InkShape::pose);
    };
    const double opacity = std::ranges::all_of(ink, is_like_first) ? ink[0].opacity : 1;
    std::string text;
    for (const InkGroup& group : ink) {
        if (!is_shown(group.box())) continue;
        InkGroup shown = group;
        std::erase_if(shown.shapes, [&](const InkShape& shape) { return !is_shown(shape.box()); });
        if (!shown.shapes.empty()) add_group(text, shown, ink[0].color, opacity);
    }
    if (text.empty()) return text;
    if (!definitions_.empty()) text.insert(0, fmt::format("<defs>{}</defs>\n", std::exchange(definitions_, {})));
    return fmt::format(
        "<g id=\"{}\" fill=\"{}\" opacity=\"{:.3g}\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\n{}</g>\n", id,
        to_hex(ink[0].color), opacity, text);
}

void InkWriter::add_group(std::string& text, const InkGroup& group, Rgb usual, double layer_opacity) {
    text += "<g";
    if (group.color != usual) text += fmt::format(R"( fill="{}")", to_hex(group.color));
    if (group.opacity != layer_opacity) text += fmt::format(R"( opacity="{:.3g}")", group.opacity);
    const bool has_frame = std::ranges::none_of(group.shapes, is_in_place, &InkShape::pose);
    const Pose frame = has_frame ? group.shapes.front().pose : Pose{{}, {enlargement, 0}};
    if (has_frame) {
        text += fmt::format(R"svg( transform="translate({:.2f} {:.2f}){}scale({:.4g})")svg", frame.origin.x,
                            frame.origin.y, rotation(frame.axis, 100), length(frame.axis) / enlargement);
    }
    text += group.title.empty() ? ">" : fmt::format("><title>{}</title>", escaped(group.title));
    // A pen's shapes share a path. Fills do not, since outlines that wind both ways would cancel.
    std::map<double, PathText> paths;
    for (const InkShape& shape : group.shapes) {
        if (!is_in_place(shape.pose)) {
            text += fmt::format(R"(<use xlink:href="#{}"{}{}/>)", id_of(*shape.outline), placement(shape.pose, frame),
                                pen_attributes(group, shape.pen * enlargement / length(shape.pose.axis)));
            continue;
        }
        PathText& path = paths.try_emplace(shape.pen, 2).first->second;
        add_outline(path, *shape.outline, 1);
        if (shape.pen == 0 || path.size() > longest_path)
            text += fmt::format("<path{} d=\"{}\"/>", pen_attributes(group, shape.pen), path.take());
    }
    for (auto& [pen, path] : paths) {
        if (path.size() > 0) text += fmt::format("\n<path{} d=\"{}\"/>", pen_attributes(group, pen), path.take());
    }
    text += "</g>\n";
}

std::string InkWriter::id_of(const Outline& outline) {
    const auto [entry, is_new] = ids_.try_emplace(&outline, fmt::format("g{:x}", ids_.size()));
    if (is_new) {
        PathText path(0);
        add_outline(path, outline, enlargement);
        definitions_ += fmt::format("\n<path id=\"{}\" d=\"{}\"/>", entry->second, path.take());
    }
    return entry->second;
}

}  // namespace mapbake::svg
