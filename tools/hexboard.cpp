#include <fmt/core.h>

#include "common/encoding_option.hpp"
#include "common/tool.hpp"
#include "mapbake/board/board_folder.hpp"
#include "mapbake/board/board_json.hpp"
#include "mapbake/board/shape_file.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/core/text.hpp"

namespace {

using namespace mapbake;

std::vector<Hex> parse_rectangle(const std::string& text, Orientation orientation) {
    const std::size_t cross = std::min(text.find_first_of("xX,"), text.size());
    const auto side = [&](std::string_view part) {
        const auto count = parse_integer(trim(part));
        if (!count) throw UsageError(fmt::format("--rectangle must be COLUMNSxROWS, such as 8x5, not '{}'", text));
        return static_cast<int>(std::clamp<std::int64_t>(*count, 0, hex_limits::side + 1));
    };
    const int columns = side(text.substr(0, cross));
    return rectangle_hexes(columns, side(text.substr(std::min(cross + 1, text.size()))), orientation);
}

/// A size that the user did not choose is lowered until `bake` can read the image.
HexLayout fit_layout(std::span<const Hex> hexes, double size, bool is_chosen, Orientation orientation) {
    const auto longer_side = [](const HexLayout& layout) { return std::max(layout.width(), layout.height()); };
    const HexLayout wanted(hexes, size, orientation);
    if (longer_side(wanted) <= limits::image_side) return wanted;
    const double most = std::floor(size * (limits::image_side - 2) / longer_side(wanted));
    if (!is_chosen) return {hexes, most, orientation};
    throw UsageError(fmt::format("the image would be {}x{} pixels, and the limit is {} a side: --hex-size {} would fit",
                                 wanted.width(), wanted.height(), limits::image_side, most));
}

}  // namespace

int main(int argc, char** argv) {
    tools::Tool tool("hexboard",
                     "Makes a hex board: its linked graph as board.json, and a plain source that 'mapbake bake' reads.",
                     {"mapbake hexboard -o island --rings 2 --hex-size 64 --seed 7 --sea",
                      "mapbake hexboard -o field --rectangle 12x8 --orientation flat",
                      "mapbake hexboard -o atoll --shape samples/board/atoll.txt --table samples/board/deal.csv"});
    int rings = 2;
    double size = 48;
    std::string rectangle;
    std::string shape;
    std::string facing = "pointy";
    std::string seed_text = "1";
    std::string table_path;
    bool has_sea = false;
    tool.add_output("FOLDER", "Gets board.json, provinces.png and provinces.csv; - prints board.json alone");
    tool.integer("--rings", "N", rings, 0, hex_limits::rings,
                 "The rings round the centre hex (default: 2, for 19 hexes)");
    tool.text("--rectangle", "WxH", rectangle, "Columns and rows of hexes, instead of rings");
    tool.text("--shape", "FILE", shape, "A text with # for land, ~ for sea and . for no hex, instead of rings");
    tool.flag("--sea", has_sea, "Add a ring of sea round the land");
    tool.number("--hex-size", "PX", size, HexLayout::least_size, HexLayout::greatest_size,
                "From a hex's centre to its corners (default: 48)");
    tool.choice("--orientation", {"pointy", "flat"}, facing, "What a hex has at its top (default: pointy)");
    tool.text("--seed", "N", seed_text, "Which deal of resources and numbers (default: 1)");
    tool.text("--table", "FILE.csv", table_path, "What to deal, in the columns kind, value and count");
    const tools::EncodingOption encoding(tool);
    tool.add_force("Replace the folder's files even if they are not as hexboard left them");
    tool.add_compression();
    return tool.run(argc, argv, [&] {
        if (std::ranges::count(std::array{tool.was_given("--rings"), !rectangle.empty(), !shape.empty()}, true) > 1)
            throw UsageError("give only one of --rings, --rectangle and --shape");
        const std::int64_t seed = parse_integer(seed_text).value_or(-1);
        if (seed < 0)
            throw UsageError(fmt::format("--seed must be a whole number from 0 to 2^63 - 1, not '{}'", seed_text));
        const Orientation orientation = facing == "flat" ? Orientation::flat : Orientation::pointy;
        std::vector<Hex> hexes = ring_hexes(rings);
        if (!rectangle.empty()) hexes = parse_rectangle(rectangle, orientation);
        if (!shape.empty()) hexes = parse_shape(shape, tool.storage().read(shape), orientation);
        if (has_sea) add_sea(hexes);
        const HexLayout layout = fit_layout(hexes, size, tool.was_given("--hex-size"), orientation);
        if (layout.size() != size)
            tool.reporter.note(fmt::format("the hex size is {}, so that the image can be baked", layout.size()));
        const DealTable table = parse_deal_table(
            table_path, table_path.empty() ? std::string(default_deal_table)
                                           : read_table_file(table_path, tool.storage(), encoding.name()).text);
        const HexBoard board = make_hex_board(std::move(hexes), layout, table, seed);
        tool.lap("link and deal");
        if (tool.output == "-") {
            write_board(tool.open_output(), board);
        } else {
            OutputFolder& folder = tool.outputs().folder(tool.output, board_folder_rules(tool.is_forced()));
            write_board_folder(folder, board, tool.compression());
            for (const char* name : board_files) tool.targets.push_back((folder.path() / name).string());
        }
        tool.lap("write the files");
        tool.reporter.detail(fmt::format("{}, {} and {}", counted(board.graph.cells.size(), "cell"),
                                         counted(board.graph.sites.size(), "site"),
                                         counted(board.graph.roads.size(), "road")));
    });
}
