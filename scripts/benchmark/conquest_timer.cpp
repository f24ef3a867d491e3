// Times the region field after a change of owner. Prints, in seconds: the whole field anew, then the median and the
// slowest update over a sample of land provinces. Fails unless the updated field equals the whole one.

#include <fmt/core.h>

#include <algorithm>

#include "common/tool.hpp"
#include "mapbake/compute/host_device.hpp"
#include "mapbake/folder/bake_folder.hpp"
#include "mapbake/raster/province_measures.hpp"
#include "mapbake/raster/region_field.hpp"
#include "timing.hpp"

int main(int argc, char** argv) {
    using namespace mapbake;
    tools::Tool tool("conquest-timer", "Times the region field's update.", {"mapbake-conquest-timer out"});
    std::string folder;
    tool.text("DIR", "", folder, "A bake folder", tools::required);
    return tool.run(argc, argv, [&] {
        const BakeFolder baked(folder, tool.storage());
        const Lookup lookup = baked.lookup();
        const FieldOptions options{.wrap = lookup.wrap};
        RegionField field(lookup.ids, baked.palette(lookup.ids, {}), options);
        auto land = measure_provinces(lookup.ids);
        std::erase_if(land, [&](const auto& province) { return field.palette()[province.id].kind != Kind::land; });
        if (land.empty()) throw InputError({folder}, "this map has no land");

        std::vector<double> updates;
        for (std::size_t index = 0; index < land.size(); index += land.size() / 300 + 1) {
            PaletteEntry entry = field.palette()[land[index].id];
            updates.push_back(least_seconds(3, [&] {
                ++entry.region;
                field.change(land[index].id, entry);
            }));
        }
        Image whole;
        const double anew = least_seconds(9, [&] {
            whole = to_image(distance_field(region_labels(lookup.ids, field.palette()), options, host_device()));
        });
        if (whole.bytes() != field.image().bytes()) throw SystemError({}, "the updated field is not the whole one");
        std::ranges::sort(updates);
        fmt::print("{} {} {}\n", anew, updates[updates.size() / 2], updates.back());
    });
}
