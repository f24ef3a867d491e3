#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "mapbake/ink/ink.hpp"

namespace mapbake::svg {

/// Writes the ink of one document as outlines, so that it needs no font. An outline that is moved, turned or scaled, as
/// a glyph is, is defined once. The document must declare the `xlink` namespace, and the ink outlive the writer.
class InkWriter {
public:
    /// A `<g>` with this `id`, of the shapes that meet `shown`. Nothing if there are none.
    std::string layer(std::string_view id, const Ink& ink, const Box& shown) {
        return layer(id, ink, [&](const Box& box) { return box.meets(shown); });
    }
    std::string layer(std::string_view id, const Ink& ink, const std::function<bool(const Box&)>& is_shown);

private:
    void add_group(std::string& text, const InkGroup& group, Rgb usual, double layer_opacity);
    std::string id_of(const Outline& outline);

    std::unordered_map<const Outline*, std::string> ids_;
    std::string definitions_;
};

}  // namespace mapbake::svg
