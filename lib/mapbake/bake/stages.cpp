#include "mapbake/bake/stages.hpp"

#include <fmt/core.h>

#include <cmath>

#include "mapbake/bake/moved_ids.hpp"
#include "mapbake/compute/choose_device.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/export/svg.hpp"
#include "mapbake/folder/file_names.hpp"
#include "mapbake/folder/texture_files.hpp"
#include "mapbake/formats/borders_json.hpp"
#include "mapbake/formats/style_file.hpp"
#include "mapbake/formats/world_json.hpp"
#include "mapbake/ink/font.hpp"
#include "mapbake/io/png_chain.hpp"
#include "mapbake/raster/composite.hpp"
#include "mapbake/raster/upscale.hpp"
#include "mapbake/render/render.hpp"
#include "mapbake/scene/scene_maker.hpp"
#include "mapbake/textures/source_images.hpp"
#include "mapbake/vector/trace.hpp"
#include "mapbake/world/read_world.hpp"

namespace mapbake {
namespace {

class Stages {
public:
    Stages(const BakeRequest& request, Storage& storage, OutputFolder& folder, Diagnostics& diagnostics,
           const BakeObserver& observer)
        : request_(request),
          storage_(storage),
          folder_(folder),
          diagnostics_(diagnostics),
          observer_(observer),
          style_(load_style(request.style, storage)) {}

    void run() {
        prepare();
        parts_.world = read_world(request_.sources, request_.reading, diagnostics_, storage_);
        const World& world = parts_.world;
        check_output_size(world.width * request_.scale, world.height * request_.scale);
        observer_.stage_done("read the sources");
        parts_.textures = make_textures(world, request_.mode, style_.fill, diagnostics_, storage_);
        observer_.stage_done("read the images");
        const auto write_sources_textures = [&] {
            write_world(folder_.open(file_names::world), world, folder_.path() / file_names::world);
            write_textures(folder_, parts_.textures, style_.fill, request_.compression, storage_);
        };
        parallel_invoke({[&] { draw_from_fields(); }, write_sources_textures});
        const Path earlier = folder_.path() / file_names::world;
        if (const auto found = fingerprint_of_file(earlier); found && found != folder_.fingerprint(file_names::world))
            warn_of_moved_ids(world, earlier, diagnostics_);
        observer_.stage_done("write the textures, the fields and the map");
        if (request_.is_vector) draw_from_curves();
    }

private:
    [[nodiscard]] bool has_enlarged_map() const { return request_.is_vector || request_.scale > 1; }

    [[nodiscard]] std::string enlarged_name() const {
        return file_names::enlarged_map(request_.scale_name.empty() ? fmt::format("{}", request_.scale)
                                                                    : request_.scale_name);
    }

    /// Whatever can fail without the sources.
    void prepare() {
        for (const char* name : {file_names::world, file_names::lookup, file_names::mask, file_names::map})
            folder_.check(name);
        if (has_enlarged_map()) folder_.check(enlarged_name());
        style_.fonts.insert(style_.fonts.begin(), request_.fonts.begin(), request_.fonts.end());
        if (!request_.has_names) style_.names.enabled = style_.province_names.enabled = false;
        if (request_.is_vector && !request_.fonts.empty() && has_text(style_)) Font(request_.fonts, storage_);
        device_for(0);
    }

    /// `auto` may choose differently for each job, and any other choice is opened once.
    Device& device_for(double gpu_saving) {
        if (devices_.empty() || (devices_.back()->traits().is_host && gpu_saving > 0))
            observer_.device_opened(*devices_.emplace_back(choose_device(request_.device, gpu_saving)));
        return gpu_saving > 0 ? *devices_.back() : *devices_.front();
    }

    /// One pass from the top, in which each picture reads the rows of the last while they are in the cache.
    void draw_from_fields() {
        const auto& [ids, wrap] = parts_.textures.lookup;
        const RunImage regions = region_labels(ids, parts_.textures.palette);
        const Palette shown = shown_palette(ids, wrap, parts_.textures.palette, parts_.textures.mode, style_);
        FieldOptions options = request_.field;
        options.wrap = wrap;
        Device& field_device = device_for(2 * field_gpu_saving(ids, options));
        PngChain chain;
        const auto add_field = [&](const char* name, const RunImage& labels, FieldKind kind) {
            return FieldSource{
                chain.add_source(sink_of(folder_.open(name)), distance_field(labels, options, field_device),
                                 {request_.compression, field_notes(labels, kind, options)}),
                options.radius};
        };
        const FieldSource province_field = add_field(file_names::province_field, ids, FieldKind::province);
        const FieldSource region_field = add_field(file_names::region_field, regions, FieldKind::region);
        Picture map =
            composite({ids, shown, region_field, province_field, wrap,
                       load_ground(style_, parts_.textures.heights, ids.width(), ids.height(), wrap, storage_)},
                      style_, device_for(0));
        ByteSink map_file = sink_of(folder_.open(file_names::map));
        if (request_.is_vector || !has_enlarged_map()) {
            chain.add(std::move(map_file), std::move(map), {request_.compression});
        } else {
            RowSource& rows = chain.add_source(std::move(map_file), std::move(map), {request_.compression});
            chain.add(sink_of(folder_.open(enlarged_name())),
                      upscale(rows, {static_cast<int>(request_.scale)}, device_for(0)), {request_.compression});
        }
        chain.write();
    }

    void draw_from_curves() {
        const auto& [ids, wrap] = parts_.textures.lookup;
        parts_.borders = trace(ids, {wrap, request_.tolerance});
        observer_.stage_done("trace");
        const auto view_at = [&, width = ids.width(), height = ids.height()](double scale) {
            return make_view(width, height, parts_.borders.wrap, whole_map(width, height), scale);
        };
        const View own_size = view_at(1);
        const View enlarged = view_at(request_.scale);
        Device& device = device_for(render_gpu_saving(enlarged));
        const auto draw = [&] {
            SceneMaker maker(parts_, style_, {}, diagnostics_, storage_);
            // The SVG gets the enlarged picture's province names.
            maker.add_text(
                {.view = own_size, .frame = own_size.box(), .can_zoom = true, .zoom = std::max(request_.scale, 1.0)});
            write_svg(folder_.open(file_names::svg), maker.map(), maker.scene(), own_size);
            maker.add_text({.view = enlarged, .frame = own_size.box()});
            write_png(folder_.open(enlarged_name()), render(maker.scene(), enlarged, device), {request_.compression});
        };
        parallel_invoke({draw, [&] { write_borders(folder_.open(file_names::borders), parts_.borders); }});
        observer_.stage_done("write the borders, the SVG and the finished map");
    }

    const BakeRequest& request_;
    Storage& storage_;
    OutputFolder& folder_;
    Diagnostics& diagnostics_;
    const BakeObserver& observer_;
    Style style_;
    std::vector<std::unique_ptr<Device>> devices_;
    MapParts parts_;
};

void check_range(std::string_view what, double value, double least, double most) {
    if (!(value >= least && value <= most))
        throw UsageError(fmt::format("the {} must be from {} to {}, not {}", what, least, most, value));
}

}  // namespace

void check_request(const BakeRequest& request) {
    if (request.folder.empty()) throw UsageError("name a folder to bake into");
    check_range("radius", request.field.radius, 1, limits::field_radius);
    check_range("tolerance", request.tolerance, 0, TraceOptions::max_tolerance);
    if (request.is_vector) return check_range("scale", request.scale, View::least_scale, View::greatest_scale);
    check_range("scale", request.scale, 1, UpscaleOptions::max_scale);
    if (request.scale != std::floor(request.scale))
        throw UsageError("only a vector bake takes a scale with a fraction");
}

void run_stages(const BakeRequest& request, Storage& storage, OutputFolder& folder, Diagnostics& diagnostics,
                const BakeObserver& observer) {
    Stages(request, storage, folder, diagnostics, observer).run();
}

}  // namespace mapbake
