#include "mapbake/export/svg_borders.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mapbake/core/parallel.hpp"
#include "mapbake/export/svg_text.hpp"
#include "mapbake/raster/shading.hpp"

namespace mapbake::svg {

BorderLines::BorderLines(const Scene& scene, const View& view, int decimals)
    : scene_(scene), decimals_(decimals), reach_(shading_reach(scene.style, view.scale)) {
    // In the order of the rings, most arcs go on from the one before.
    for (const Face& face : scene.borders.faces) {
        for (const Ring& ring : face.rings) {
            for (const ArcRef ref : ring) {
                const Arc& arc = scene.borders.arcs[index_of(ref)];
                const bool is_this_side = arc.right == outside || face.id == std::min(arc.left, arc.right);
                if (is_this_side && arc.is_border() &&
                    view.shows(scene.arc_boxes[index_of(ref)].grown(reach_), scene.period()))
                    arcs_.at(list_of(class_of(arc, scene.palette), casts_glow(arc, scene.palette))).push_back(ref);
            }
        }
    }
}

void BorderLines::write(OutputFile& file, BorderClass border, bool glowing) const {
    const std::vector<ArcRef>& refs = arcs_.at(list_of(border, glowing));
    write_paths(file, refs);
    if (scene_.period() == 0) return;
    const Borders& borders = scene_.borders;
    const Box frame{0, 0, 1.0 * borders.width, 1.0 * borders.height};
    for (const int shift : {-borders.width, borders.width}) {
        std::vector<ArcRef> near;
        std::ranges::copy_if(refs, std::back_inserter(near), [&](ArcRef ref) {
            return scene_.arc_boxes[index_of(ref)].grown(reach_).moved({1.0 * shift, 0}).meets(frame);
        });
        if (near.empty()) continue;
        // The inner viewport clips them to the map.
        file.write(fmt::format(R"(<svg width="{0}" height="{1}" viewBox="{2} 0 {0} {1}">)", borders.width,
                               borders.height, -shift));
        write_paths(file, near);
        file.write("</svg>");
    }
}

void BorderLines::write_paths(OutputFile& file, std::span<const ArcRef> refs) const {
    const auto paths_of = [&](std::size_t first, std::size_t end, int /*worker*/) {
        std::string text;
        PathData path(scene_.borders, decimals_);
        for (std::size_t index = first; index < end; ++index) {
            path.add(refs[index]);
            if (path.size() > longest_path || index + 1 == end) text += fmt::format("\n<path d=\"{}\"/>", path.take());
        }
        return text;
    };
    pipeline_in_batches(refs.size(), 512, paths_of, [&](const std::string& text) { file.write(text); });
}

}  // namespace mapbake::svg
