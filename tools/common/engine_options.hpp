#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "common/tool.hpp"
#include "mapbake/engines/engine_files.hpp"
#include "mapbake/engines/preview.hpp"

namespace mapbake::tools {

/// The options of `export` that concern game engines and the WebGL page.
class EngineOptions {
public:
    explicit EngineOptions(Tool& tool) : tool_(tool) {
        tool.choice("--engine", engines_, engine_, "Write a folder of textures, a shader and a script for this engine");
        tool.integer("--max-texture", "PX", max_texture_, EngineMap::least_max_side, EngineMap::greatest_max_side,
                     "Split larger textures (default: 16384 for an engine, 4096 for .html)");
        tool.add_force("With --engine: replace files that were changed, or that no export wrote");
        tool.add_compression();
    }

    /// False if the command line asks for neither an engine nor the page.
    bool export_if_asked(const Path& folder, const std::string& format) {
        if (engine_.empty()) refuse({"--force"}, "is for --engine");
        if (engine_.empty() && format != "html") {
            refuse({"--max-texture", "--compression"}, "is for --engine and .html");
            return false;
        }
        refuse({"--regions", "--ribbon-width", "--tolerance"}, "is not for --engine or .html");
        if (!engine_.empty()) refuse({"--format"}, "is not for --engine");
        if (!engine_.empty() && format == "html") throw UsageError("--engine writes a folder: leave it out for a page");

        const int usual_side = engine_.empty() ? preview_max_side : EngineMap::greatest_max_side;
        EngineMap map({folder, tool_.storage()}, tool_.load_style(), max_texture_ > 0 ? max_texture_ : usual_side,
                      tool_.diagnostics);
        tool_.settle_warnings();
        tool_.lap("read the folder");
        engine_.empty() ? write_preview(tool_.open_output(), map, tool_.compression()) : write_folder(map);
        tool_.lap("make and write the textures");
        return true;
    }

private:
    void refuse(std::initializer_list<std::string> options, const std::string& reason) const {
        const auto* given = std::ranges::find_if(options, [&](const auto& option) { return tool_.was_given(option); });
        if (given != options.end()) throw UsageError(*given + " " + reason);
    }

    void write_folder(EngineMap& map) const {
        const auto engine = static_cast<Engine>(std::ranges::find(engines_, engine_) - engines_.begin());
        OutputFolder& assets = tool_.outputs().folder(tool_.output, engine_folder_rules(tool_.is_forced()));
        write_engine_files(assets, map, engine, tool_.compression());
        tool_.targets = {(Path(tool_.output) / engine_description_file).string()};
    }

    Tool& tool_;
    /// In the order of `Engine`.
    std::vector<std::string> engines_{"godot", "unity", "bevy"};
    std::string engine_;
    int max_texture_ = 0;
};

}  // namespace mapbake::tools
