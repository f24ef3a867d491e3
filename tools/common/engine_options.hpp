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
        tool.flag("--force", force_, "With --engine: replace files that were changed, or that no export wrote");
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
        tool_.keep_textures(folder);
        Tool::keep_inputs(Path(tool_.output) / file_names::lookup, {folder / file_names::lookup});

        const int usual_side = engine_.empty() ? preview_max_side : EngineMap::greatest_max_side;
        EngineMap map(folder, load_style(tool_.style), max_texture_ > 0 ? max_texture_ : usual_side, tool_.diagnostics);
        tool_.settle_warnings();
        tool_.lap("read the folder");
        engine_.empty() ? write_page(map) : write_folder(map);
        tool_.lap("make and write the textures");
        return true;
    }

private:
    void refuse(std::initializer_list<std::string> options, const std::string& reason) const {
        const auto* given = std::ranges::find_if(options, [&](const auto& option) { return tool_.was_given(option); });
        if (given != options.end()) throw UsageError(*given + " " + reason);
    }

    void write_page(EngineMap& map) const {
        OutputFile file(tool_.output);
        write_preview(file, map, tool_.compression());
        file.commit();
    }

    void write_folder(EngineMap& map) const {
        const auto engine = static_cast<Engine>(std::ranges::find(engines_, engine_) - engines_.begin());
        write_engine_files(tool_.output, map, engine, {tool_.compression(), force_});
        tool_.targets = {(Path(tool_.output) / engine_description_file).string()};
    }

    Tool& tool_;
    /// In the order of `Engine`.
    std::vector<std::string> engines_{"godot", "unity", "bevy"};
    std::string engine_;
    int max_texture_ = 0;
    bool force_ = false;
};

}  // namespace mapbake::tools
