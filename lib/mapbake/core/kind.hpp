#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace mapbake {

/// What a province is. The values are those of the region map's blue channel.
enum class Kind : std::uint8_t { land = 0, sea = 1, lake = 2, wasteland = 3 };

inline constexpr std::array all_kinds{Kind::land, Kind::sea, Kind::lake, Kind::wasteland};

constexpr bool is_water(Kind kind) {
    return kind == Kind::sea || kind == Kind::lake;
}

constexpr std::string_view name_of(Kind kind) {
    constexpr std::array<std::string_view, 4> names{"land", "sea", "lake", "wasteland"};
    return names.at(static_cast<std::size_t>(kind));
}

}  // namespace mapbake
