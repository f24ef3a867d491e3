#pragma once

#include <optional>
#include <string>

#include "mapbake/folder/texture_files.hpp"
#include "mapbake/model/borders.hpp"

namespace mapbake {

/// Reads a bake folder. A file that is missing, damaged, or from another bake than the rest throws InputError.
class BakeFolder {
public:
    /// Its textures are protected in `storage`, whether or not they are read.
    BakeFolder(Path path, Storage& storage);

    [[nodiscard]] Lookup lookup() const;
    [[nodiscard]] World world() const;
    /// The region map, colour map and stripe map. See `load_colors` for `fills`.
    [[nodiscard]] Palette palette(const RunImage& ids, const Fills& fills) const;
    [[nodiscard]] FieldFile province_field(const RunImage& ids) const;
    [[nodiscard]] FieldFile region_field(const RunImage& ids, const Palette& palette) const;
    /// A folder may lack these three.
    [[nodiscard]] std::optional<RunImage> rivers(const RunImage& ids) const;
    [[nodiscard]] Path heights(const RunImage& ids) const;
    [[nodiscard]] std::optional<Borders> borders() const;

    /// The mode that the textures were made for; empty if they do not say.
    [[nodiscard]] std::string noted_mode() const;
    /// The same, or else the world's default. Throws if `world`, the folder's own, has since been changed so that its
    /// regions or kinds are not those of `palette`.
    [[nodiscard]] std::string checked_mode(const World& world, const Palette& palette) const;

private:
    Path path_;
    Storage& storage_;
};

}  // namespace mapbake
