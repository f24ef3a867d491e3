#pragma once

#include <array>
#include <vector>

#include "mapbake/model/border_class.hpp"
#include "mapbake/scene/scene.hpp"
#include "mapbake/scene/view.hpp"
#include "mapbake/storage/output_file.hpp"

namespace mapbake::svg {

/// The borders whose lines or glows reach a view, by their class and by whether they cast a glow. `scene` must outlive
/// it.
class BorderLines {
public:
    BorderLines(const Scene& scene, const View& view, int decimals);

    [[nodiscard]] bool has(BorderClass border, bool glowing) const {
        return !arcs_.at(list_of(border, glowing)).empty();
    }

    /// Paths with no style. Those near the seam are repeated beyond it, from where they reach the map's other side.
    void write(OutputFile& file, BorderClass border, bool glowing) const;

private:
    static std::size_t list_of(BorderClass border, bool glowing) {
        return 2 * static_cast<std::size_t>(border) + (glowing ? 1 : 0);
    }

    void write_paths(OutputFile& file, std::span<const ArcRef> refs) const;

    const Scene& scene_;
    int decimals_;
    double reach_;
    std::array<std::vector<ArcRef>, 2 * all_border_classes.size()> arcs_;
};

}  // namespace mapbake::svg
