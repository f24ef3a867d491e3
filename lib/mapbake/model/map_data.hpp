#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "mapbake/model/borders.hpp"
#include "mapbake/model/palette.hpp"
#include "mapbake/model/world.hpp"

namespace mapbake {

/// A traced map with its world and colours. It refers to its parts, which must outlive it.
class MapData {
public:
    /// `palette` must cover every id, and have been made for `mode`. Only its colours may change afterwards.
    MapData(const Borders& traced, const World& described, const Palette& colors, std::string_view mode);

    /// Null for id 0, and for any other that the world lacks.
    [[nodiscard]] const Province* province(std::uint32_t id) const { return provinces_.find(id); }
    /// Empty if it has none.
    [[nodiscard]] std::string_view owner_of(std::uint32_t id) const;

    /// The province's region in the mode: its key, such as a tag, and its name. Empty if it has none.
    struct RegionName {
        std::string_view key;
        std::string_view name;
    };
    [[nodiscard]] RegionName region_of(std::uint32_t id) const;

    /// For each region's number, the id of a province that is in it by the world's own word, or 0.
    [[nodiscard]] const std::vector<std::uint32_t>& representatives() const;
    /// The region with this number.
    [[nodiscard]] RegionName region(std::uint16_t number) const { return region_of(representatives()[number]); }

    /// Whether the regions are the owners.
    [[nodiscard]] bool is_by_owner() const { return attribute_ != nullptr && attribute_->name == owner_attribute; }

    const Borders& borders;
    const World& world;
    const Palette& palette;

private:
    ProvincesById provinces_;
    const Attribute* attribute_;
    /// Found when they are first asked for: most exports never do.
    mutable std::once_flag representatives_found_;
    mutable std::vector<std::uint32_t> representatives_;
};

}  // namespace mapbake
