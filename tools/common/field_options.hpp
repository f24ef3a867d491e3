#pragma once

#include <string>

#include "common/tool.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/raster/field.hpp"

namespace mapbake::tools {

/// The options of the tools that make distance fields.
class FieldSettings {
public:
    explicit FieldSettings(Tool& tool) {
        tool.integer("--radius", "R", radius_, 1, limits::field_radius,
                     "The distance that is white in a field, in pixels (default: 32)");
        tool.choice("--method", {"exact", "jfa"}, method_, "Exact (default, and faster), or by jump flooding");
        tool.choice("--bits", {"8", "16"}, bits_, "The depth of a field's PNG (default: 8)");
    }

    [[nodiscard]] FieldOptions options() const {
        return {.radius = radius_,
                .method = method_ == "exact" ? FieldMethod::exact : FieldMethod::jump_flood,
                .format = bits_ == "8" ? PixelFormat::gray8 : PixelFormat::gray16};
    }

private:
    int radius_ = FieldOptions().radius;
    std::string method_ = "exact";
    std::string bits_ = "8";
};

}  // namespace mapbake::tools
