#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/encoding_option.hpp"
#include "common/tool.hpp"
#include "mapbake/world/read_world.hpp"

namespace mapbake::tools {

/// The options of the tools that read a game folder or a plain source.
class SourceOptions {
public:
    explicit SourceOptions(Tool& tool, const std::string& date_option = "--date",
                           const std::string& date_help = "The day to show (default: the source's start date)") {
        tool.texts("SOURCE", "", sources_,
                   "A game folder, then mods; or a plain source's folder; or its image, and any tables", required);
        tool.choice("--game", known_games(), options_.game, "The game, if its files do not give it away");
        tool.text(date_option, "Y.M.D", date_, date_help);
        tool.flag("--wrap,!--no-wrap", options_.wrap_x,
                  "Join the map's left and right sides (default: as the game does)");
        tool.flag("--as-is", options_.is_as_is,
                  "Take each colour as a province, even if the image looks like a drawing");
        tool.text("--language", "NAME", options_.language, "The language of names (default: english)");
        encoding_.emplace(tool);
        tool.reporter.advise("unused-table", "bake, parse, explain and timelapse do that with --join");
    }

    /// For the tools that show attributes.
    void add_join(Tool& tool) {
        tool.reporter.advise("unused-table", "--join does that");
        tool.texts("--join", "FILE.csv", options_.joins,
                   "Add a table's columns to the provinces, as modes; may be repeated");
    }

    [[nodiscard]] std::vector<Path> sources() const { return {sources_.begin(), sources_.end()}; }

    [[nodiscard]] ReadOptions options() const {
        ReadOptions options = options_;
        options.encoding = encoding_->name();
        if (!date_.empty()) options.date = parse_typed_date(date_);
        return options;
    }

private:
    std::vector<std::string> sources_;
    std::string date_;
    ReadOptions options_;
    std::optional<EncodingOption> encoding_;
};

}  // namespace mapbake::tools
