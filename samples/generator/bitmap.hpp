#pragma once

#include <array>
#include <span>
#include <vector>

#include "mapbake/core/color.hpp"
#include "mapbake/core/numbers.hpp"
#include "mapbake/storage/output_file.hpp"

namespace mapbake::generator {

/// Writes a BMP of 8 bits if there is a palette, and of 24 if not. `fill` appends one row's bytes.
template <class Fill>
void write_bitmap(OutputFile& file, std::uint32_t width, std::uint32_t height, std::span<const Rgb> palette,
                  const Fill& fill) {
    const std::uint32_t bytes = palette.empty() ? 3 : 1;
    const std::uint32_t stride = round_up(bytes * width, 4U);
    const auto offset = static_cast<std::uint32_t>(54 + 4 * palette.size());
    const std::uint32_t one_plane_and_bits = 1 | bytes << 19U;
    const std::array<std::uint32_t, 13> header{offset + stride * height, 0, offset,         40, width, height,
                                               one_plane_and_bits,       0, stride * height};
    file.write("BM");
    file.write({reinterpret_cast<const std::uint8_t*>(header.data()), sizeof header});
    for (const Rgb color : palette) file.write(std::array<std::uint8_t, 4>{color.b, color.g, color.r});
    std::vector<std::uint8_t> row;
    for (int y = static_cast<int>(height) - 1; y >= 0; --y, row.clear()) {
        fill(y, row);
        row.resize(stride);
        file.write(row);
    }
}

}  // namespace mapbake::generator
