#pragma once

#include <vector>

#include "mapbake/core/id_map.hpp"
#include "mapbake/import/cores.hpp"

namespace mapbake {

/// The pieces of one exact shade in a picture without noise.
class FlatPieces {
public:
    /// The shades that are in `listed` are known to be provinces.
    FlatPieces(RunImage shades, const IdMap& listed);

    [[nodiscard]] const RunImage& shades() const { return shades_; }
    /// Whether there is nothing to clean: no blends, lines, lettering or specks to speak of.
    [[nodiscard]] bool is_exact() const;
    /// The shades, premultiplied, that have one piece each and are neither ink nor a blend. They may be meant as
    /// provinces.
    [[nodiscard]] std::vector<Shade> lone_shades() const;
    /// All but blends, thin lines, and those of under `least_pixels` that are not listed.
    [[nodiscard]] Cores cores(int least_pixels) const;

private:
    struct Use {
        Shade shade = 0;
        bool is_listed = false;
        /// Some piece of it is broad.
        bool is_fill = false;
        int pieces = 0;
        Build build;

        [[nodiscard]] bool is_lone() const { return pieces == 1 && build.width() >= 1.3 && !is_dark(shade); }
    };

    /// Whether most pieces are of a pixel or two, as when a palette has put provinces' colours in the place of blends.
    [[nodiscard]] bool is_crumbled() const;

    RunImage shades_;
    Pieces pieces_;
    /// One for each shade. A piece's value is its shade's place here.
    std::vector<Use> uses_;
};

}  // namespace mapbake
