#pragma once

#include <optional>
#include <string>

#include "common/tool.hpp"
#include "mapbake/vector/trace.hpp"

namespace mapbake::tools {

/// The options of the tools that work on a bake folder's curves.
class VectorOptions {
public:
    VectorOptions(Tool& tool, const std::string& tolerance_help) : tool_(tool) {
        tool.text("DIR", "", folder_, "A bake folder, after 'lookup'", required);
        tool.number("--tolerance", "PX", tolerance_, 0, TraceOptions::max_tolerance, tolerance_help);
    }

    [[nodiscard]] Path folder() const { return folder_; }
    [[nodiscard]] std::optional<double> tolerance() const {
        return tool_.was_given("--tolerance") ? std::optional(tolerance_) : std::nullopt;
    }

private:
    const Tool& tool_;
    std::string folder_;
    double tolerance_ = 0;
};

constexpr const char* retrace_help = "Trace with this tolerance, whatever borders.json has";

}  // namespace mapbake::tools
