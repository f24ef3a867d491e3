#include "mapbake/board/board_folder.hpp"

#include <fmt/core.h>

#include <bit>
#include <map>

#include "mapbake/board/board_json.hpp"
#include "mapbake/core/hash.hpp"
#include "mapbake/io/png_writer.hpp"
#include "mapbake/io/table.hpp"
#include "mapbake/model/style.hpp"

namespace mapbake {
namespace {

constexpr std::string_view fingerprints_file = ".hexboard";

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

bool is_plain_file(const Path& path) {
    std::error_code absent;
    return is_regular_file(path, absent);
}

/// Its name and hash. It is not logged, since a depfile must not list an output as an input.
std::string fingerprint_line(const Path& path) {
    // Stored fingerprints depend on this size.
    constexpr std::uint64_t block_bytes = 64 << 10;
    const InputFile file(path.string(), InputFile::Logged::no);
    std::vector<std::uint8_t> block;
    std::uint64_t hash = 0;
    for (std::uint64_t at = 0; at < file.size(); at += block_bytes) {
        block.resize(std::min(block_bytes, file.size() - at));
        file.read(at, block);
        hash = hash_bytes(std::as_bytes(std::span(block)), hash);
    }
    return fmt::format("{} {}\n", path.filename().string(), hash_to_string(hash));
}

}  // namespace

void save_board_folder(const Path& folder, const HexBoard& board, Compression compression) {
    const std::vector<Rgb> colors = province_colors(board);
    std::vector<std::uint32_t> pixels{0};
    for (const auto [r, g, b] : colors)
        pixels.push_back(std::bit_cast<std::uint32_t>(std::array{r, g, b, std::uint8_t{255}}));
    OutputFile graph(folder / board_files[0]);
    OutputFile table(folder / board_files[1]);
    OutputFile image(folder / board_files[2]);
    write_board(graph, board);
    table.write(province_rows(board, colors));
    write_png(image, hex_image(HexIndex(board.hexes), board.layout, pixels), {compression});
    for (OutputFile* file : {&image, &table, &graph}) file->commit();
    std::string fingerprints;
    for (const std::string_view name : board_files) {
        if (is_plain_file(folder / name)) fingerprints += fingerprint_line(folder / name);
    }
    write_file(folder / fingerprints_file, fingerprints);
}

std::optional<Path> find_foreign_file(const Path& folder) {
    const Path list = folder / fingerprints_file;
    const std::string fingerprints = is_plain_file(list) ? read_file(list.string(), InputFile::Logged::no) : "";
    for (const std::string_view name : board_files) {
        const Path path = folder / name;
        if (is_plain_file(path) && fingerprints.find(fingerprint_line(path)) == std::string::npos) return path;
    }
    return std::nullopt;
}

}  // namespace mapbake
