#pragma once

#include <string>

#include "common/tool.hpp"

namespace mapbake::tools {

/// The options of `export` that concern game engines and the WebGL page.
class EngineOptions {
public:
    explicit EngineOptions(Tool& tool) : tool_(tool) {
        tool.choice("--engine", {"godot", "unity", "bevy"}, engine_, "Write textures, a shader and a script for it");
        tool.integer("--max-texture", "PX", max_texture_, 256, 16384, "Split textures that are larger");
    }

    /// False if the command line asks for neither an engine nor the page.
    bool export_if_asked(const Path& /*folder*/, const std::string& format) {
        if (!engine_.empty() || format == "html") throw UsageError("this build cannot write that");
        if (tool_.was_given("--max-texture")) throw UsageError("--max-texture is for --engine and .html");
        return false;
    }

private:
    Tool& tool_;
    std::string engine_;
    int max_texture_ = 0;
};

}  // namespace mapbake::tools
