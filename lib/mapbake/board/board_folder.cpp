#include "mapbake/board/board_folder.hpp"

#include <fmt/core.h>

#include <bit>
#include <map>

#include "mapbake/board/board_json.hpp"
#include "mapbake/core/hash.hpp"
#include "mapbake/io/png_writer.hpp"
#include "mapbake/io/table.hpp"
#include "mapbake/model/style.hpp"
#include "mapbake/storage/file_use.hpp"

namespace mapbake {
namespace {

constexpr std::string_view board_record = ".hexboard";

/// `color` with the bits of `shade` flipped in its channels by turns, the faintest first.
Rgb shaded(Rgb color, std::uint32_t shade) {
    std::uint32_t packed = color.packed();
    for (unsigned bit = 0; shade != 0; ++bit, shade >>= 1U) packed ^= (shade & 1U) << (bit % 3 * 8 + bit / 3);
    return Rgb::unpack(packed);
}

/// A colour of its own for each cell.
std::vector<Rgb> province_colors(const Board& board) {
    std::vector<bool> is_taken(std::size_t{1} << 24U);
    std::map<std::uint32_t, std::uint32_t> next_shades;
    std::vector<Rgb> colors;
    for (const Tile& tile : board.tiles) {
        const Rgb base = tile.resource < 0 ? Fills().sea : board.resources[tile.resource].color;
        std::uint32_t& shade = next_shades[base.packed()];
        while (is_taken[shaded(base, shade).packed()]) ++shade;
        is_taken[colors.emplace_back(shaded(base, shade)).packed()] = true;
    }
    return colors;
}

std::string province_rows(const HexBoard& board, std::span<const Rgb> colors) {
    std::string text = "id,color,name,kind,resource,number,resource_color\n";
    const Table table("", text, {"id"});
    for (std::size_t index = 0; index < colors.size(); ++index) {
        const Cell& own = board.graph.cells[index];
        const auto [resource, number] = board.tiles[index];
        const std::string kind(name_of(own.kind));
        const std::string yield = resource < 0 ? "" : board.resources[resource].name;
        const std::string roll = number == 0 ? "" : std::to_string(number);
        // A bake writes the name on the hex.
        const std::string name = resource < 0 ? kind : fmt::format("{}{}{}", yield, roll.empty() ? "" : " ", roll);
        text += table.spell_row({std::to_string(own.id), to_hex(colors[index]), name, kind, yield, roll,
                                 resource < 0 ? "" : to_hex(board.resources[resource].color)});
        text += '\n';
    }
    return text;
}

/// Up to release 0.3.0 the record had lines of `NAME HASH`, with a hash that was chained from piece to piece.
Mark older_mark_of(const Path& folder, const std::string& name) {
    const std::string record = ends_of_file(folder / board_record, 1024).head;
    if (record.empty()) return Mark::none;
    std::uint64_t hash = 0;
    for_each_piece(*Storage::unrecorded().open(folder / name),
                   [&](auto piece) { hash = hash_bytes(std::as_bytes(piece), hash); });
    return record.find(name + ' ' + hash_to_string(hash)) != std::string::npos ? Mark::certain : Mark::none;
}

}  // namespace

FolderRules board_folder_rules(bool is_forced) {
    return {.author = "hexboard", .record = board_record, .mark_of = older_mark_of, .is_forced = is_forced};
}

void write_board_folder(OutputFolder& folder, const HexBoard& board, Compression compression) {
    const std::vector<Rgb> colors = province_colors(board);
    std::vector<std::uint32_t> pixels{0};
    for (const auto [r, g, b] : colors)
        pixels.push_back(std::bit_cast<std::uint32_t>(std::array{r, g, b, std::uint8_t{255}}));
    write_board(folder.open(board_files[0]), board);
    folder.write(board_files[1], province_rows(board, colors));
    write_png(folder.open(board_files[2]), hex_image(HexIndex(board.hexes), board.layout, pixels), {compression});
}

}  // namespace mapbake
