#include "mapbake/import/shapes/shapes_draft.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mapbake/core/limits.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/import/shapes/layers.hpp"
#include "mapbake/import/shapes/rasterize.hpp"
#include "mapbake/import/shapes/read_shapes.hpp"
#include "mapbake/import/shapes/rescue.hpp"
#include "mapbake/import/shapes/scanner.hpp"
#include "mapbake/import/shapes/tabulate.hpp"

namespace mapbake::shapes {
namespace {

class Drafter {
public:
    Drafter(ShapeFile& file, const ShapeOptions& options)
        : options_(options),
          coordinates_(options.coordinates ? *options.coordinates : guess_coordinates(file)),
          extent_(lay_out(file, coordinates_)),
          layers_(merge_layers(std::move(file.layers), extent_.period)),
          fields_(layers_.features),
          by_(given(options.by)),
          provinces_(group_features(layers_.features, fields_, by_)),
          roles_{by_ ? by_ : fields_.guess_key(), choose_name(), std::nullopt, file.counts_from_one} {
        roles_.owner = choose_owner();
        if (provinces_.list.size() >= limits::provinces) {
            throw InputError({}, fmt::format("there would be {} provinces; the limit is {}", provinces_.list.size() + 1,
                                             limits::provinces));
        }
    }

    ShapesDraft draft(const std::string& file) {
        std::vector<double> areas;
        for (const Province& province : provinces_.list) areas.push_back(province.area);
        const Frame frame = make_frame(extent_, options_.width, std::move(areas));
        describe_map(file, frame);
        describe_layers();
        paint(frame);
        result_.draft.frame = {frame.box, frame.period};
        describe_tables(tabulate(provinces_, fields_, roles_, result_.draft));
        return std::move(result_);
    }

private:
    [[nodiscard]] Field given(const std::string& name) const {
        return name.empty() ? std::nullopt : Field(fields_.require(name));
    }

    [[nodiscard]] Field choose_name() const {
        if (!options_.name.empty()) return given(options_.name);
        if (const Field name = fields_.find_detail(by_, "name")) return name;
        const Field name = fields_.guess_name();
        const auto has_one = [&](const Province& province) {
            return take_vote(provinces_, province, fields_, name).is_unanimous;
        };
        return name && std::ranges::all_of(provinces_.list, has_one) ? name : by_;
    }

    [[nodiscard]] Field choose_owner() const {
        if (!options_.owner.empty()) return given(options_.owner);
        if (const Field owner = fields_.guess_owner()) return owner;
        for (const std::string& layer : layers_.groupings) {
            if (const Field owner = fields_.find(layer)) return owner;
        }
        return to_lower(layers_.provinces[0]).find("countries") != std::string::npos ? roles_.name : std::nullopt;
    }

    void remark(std::string text, std::string_view code = {}) { result_.remarks.push_back({std::move(text), code}); }

    void paint(const Frame& frame) {
        RunImage labels = rasterize(layers_.features, provinces_.labels, frame);
        const auto rescued = rescue_labels(labels, provinces_.list.size(), [&](std::uint32_t label) {
            return frame.pixel_at(inner_point(layers_.features[provinces_.list[label - 1].features[0]], frame.period));
        });
        const auto sea = static_cast<std::uint32_t>(provinces_.list.size() + 1);
        result_.draft.labels = labels.transformed([&](std::uint32_t label) { return label == 0 ? sea : label; });
        if (rescued.empty()) return;
        const std::string& name = fields_.value(provinces_.list[rescued[0] - 1].features[0], roles_.name);
        remark(fmt::format("{}{} got one pixel, being smaller than that or covered by others",
                           counted(rescued.size(), "province"),
                           name.empty() ? "" : fmt::format(" ({}{})", name, rescued.size() > 1 ? ", ..." : "")));
    }

    void describe_map(const std::string& file, const Frame& frame) {
        constexpr std::array names{"longitudes and latitudes", "plane coordinates with y upwards",
                                   "plane coordinates with y downwards"};
        remark(fmt::format("{}: {} in {}, drawn {}at {}x{} pixels", file, counted(layers_.features.size(), "feature"),
                           names.at(static_cast<std::size_t>(coordinates_)),
                           frame.period > 0 ? "in Miller's projection " : "", frame.width, frame.height()),
               options_.coordinates ? "" : "guessed-coordinates");
        if (frame.period > 0 && extent_.box.width() > frame.period - 1)
            remark("the map goes round the globe", "map-wraps");
    }

    void describe_layers() {
        if (layers_.provinces.size() + layers_.groupings.size() + layers_.outlines.size() == 1) return;
        std::string text = fmt::format("the provinces are those of '{}'", join(layers_.provinces, "' and '"));
        for (const std::string& layer : layers_.groupings) text += fmt::format("; '{}' is a column", layer);
        for (const std::string& layer : layers_.outlines) text += fmt::format("; '{}' only repeats them", layer);
        remark(text);
    }

    void describe_tables(const Tabulation& tables) {
        const auto source = [&](std::string_view role, Field field) {
            return field ? fmt::format("{} from '{}'", role, fields_.names()[*field]) : fmt::format("no {}", role);
        };
        remark(fmt::format("{}, {}, {}", tables.has_keys ? source("ids", roles_.key) : "ids from 1",
                           source("names", roles_.name), source("owners", roles_.owner)),
               fields_.names().empty() || !(options_.name + options_.owner).empty() ? "" : "guessed-fields");
        if (!tables.summed.empty()) remark(fmt::format("added up in each province: {}", join(tables.summed, ", ")));
        if (!tables.voted.empty()) {
            remark(fmt::format("these differ within a province, which gets what most of it shares, or a blank: {}",
                               join(tables.voted, ", ")));
        }
    }

    const ShapeOptions& options_;
    Coordinates coordinates_;
    Extent extent_;
    MergedLayers layers_;
    Fields fields_;
    Field by_;
    Provinces provinces_;
    Roles roles_;
    ShapesDraft result_;
};

}  // namespace

ShapesDraft draft_shapes(const Path& path, const ShapeOptions& options, Storage& storage, Diagnostics& diagnostics) {
    ShapeFile file = read_shapes(path, storage, diagnostics);
    take_fingerprints(file);
    try {
        return Drafter(file, options).draft(file.name);
    } catch (const InputError& error) {
        throw InputError({file.name}, error.what(), error.code());
    }
}

}  // namespace mapbake::shapes
