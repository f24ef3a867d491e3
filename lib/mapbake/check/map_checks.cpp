#include "mapbake/check/map_checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "mapbake/check/shapes.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/io/image_file.hpp"
#include "mapbake/textures/match_colors.hpp"
#include "mapbake/world/drawing_signs.hpp"
#include "mapbake/world/games/games.hpp"

namespace mapbake {
namespace {

constexpr std::int64_t most_pixels_of_tiny = 8;
/// A picture of noise has a corner at every pixel.
constexpr std::size_t most_corners = 100'000;

/// In the picture of labels, a province's label is its index plus one.
class MapChecker {
public:
    MapChecker(const Reading& reading, Storage& storage)
        : reading_(reading), storage_(storage), world_(reading.world), limits_(reading.rules.limits) {}

    Findings run() {
        if (reading_.has_all_provinces && limits_.needs_gapless_ids) check_ids();
        if (const auto image = world_.images.find("provinces"); image != world_.images.end()) {
            image_ = image->second.string();
            check_sizes();
            read_labels();
            // A drawing's faults of shape all have that one cause.
            if (std::ranges::count(findings_, "drawn-picture", &Finding::code) > 0) return std::move(findings_);
            check_shapes();
            check_corners();
            check_contacts();
        }
        if (reading_.has_all_provinces) check_provinces();
        return std::move(findings_);
    }

private:
    void add(std::string_view code, Location where, std::string message, std::optional<Pixel> pixel = std::nullopt) {
        findings_.push_back({{code, std::move(where), std::move(message)}, pixel});
    }

    void add_at(std::string_view code, Pixel pixel, std::string_view message) {
        add(code, {image_}, fmt::format("{}, at x={} y={}", message, pixel.x, pixel.y), pixel);
    }

    [[nodiscard]] const Fact* fact(ProvinceIndex province, std::string_view field) const {
        return reading_.ledger.deciding(reading_.ledger.of_province(province), field);
    }

    void check_ids() {
        std::map<std::uint32_t, ProvinceIndex> by_id;
        for (ProvinceIndex i = 0; i < world_.provinces.size(); ++i) by_id.emplace(world_.provinces[i].id, i);
        std::uint32_t expected = 1;
        for (const auto& [id, province] : by_id) {
            if (id != expected) {
                add("id-gap", fact(province, fields::definition)->where(),
                    fmt::format("the ids jump from {} to {}, and the game needs them all", expected - 1, id));
            }
            expected = id + 1;
        }
    }

    void check_sizes() {
        const std::string size = fmt::format("{}x{}", world_.width, world_.height);
        const int step = limits_.side_multiple;
        if (step != 0 && (world_.width % step != 0 || world_.height % step != 0))
            add("over-limit", {image_}, fmt::format("the image is {}; its sides must be multiples of {}", size, step));
        if (limits_.most_pixels != 0 && std::int64_t{world_.width} * world_.height > limits_.most_pixels) {
            add("over-limit", {image_},
                fmt::format("the image is {}; the game takes {} pixels at most", size, limits_.most_pixels));
        }
        const auto rivers = world_.images.find("rivers");
        if (rivers == world_.images.end()) return;
        try {
            const ImageShape shape = ImageFile(rivers->second, storage_).shape();
            if (shape.width == world_.width && shape.height == world_.height) return;
            add("wrong-size", {rivers->second.string()},
                fmt::format("the rivers are {}x{} pixels, and the provinces {}", shape.width, shape.height, size));
        } catch (const InputError& error) {
            add("unreadable", error.where(), error.what());
        }
    }

    void read_labels() {
        ImageFile file(image_, storage_, Channels::provinces);
        const RunImage colors = read_colors(world_, file, image_);
        const auto patches = list_patches(colors);
        IdMap labels;
        if (reading_.has_all_provinces) {
            ColorMatch match = match_colors(world_, colors, patches);
            for (ColorFault& fault : match.faults)
                add(fault.code, {image_}, std::move(fault.message), Pixel{fault.patch.x, fault.patch.y});
            for (const Province& province : world_.provinces) names_.push_back(province.key);
            labels_by_id_ = ProvincesById(world_);
            for (const Patch& patch : patches) {
                if (const auto id = match.ids.get(patch.value)) labels.set(patch.value, labels_by_id_.number_of(id));
            }
        } else {
            if (const auto cause = find_drawing_cause(colors)) add("drawn-picture", {image_}, *cause);
            for (const Patch& patch : patches) {
                names_.push_back(color_key(patch.value));
                labels.set(patch.value, static_cast<std::uint32_t>(names_.size() - 1));
            }
        }
        labels_ = colors.transformed([&](std::uint32_t color) { return labels.get(color); });
        shapes_ = measure_shapes(labels_, static_cast<std::uint32_t>(names_.size() - 1), world_.wrap_x);
    }

    void check_shapes() {
        for (std::size_t label = 1; label < shapes_.size(); ++label) {
            const auto& [whole, parts, smallest, width, height] = shapes_[label];
            if (parts == 0) continue;
            const std::string& name = names_[label];
            if (whole.pixels <= most_pixels_of_tiny) {
                add_at("tiny-province", {whole.x, whole.y},
                       fmt::format("province {} has only {}", name, counted(whole.pixels, "pixel")));
            }
            if (parts > 1) {
                add_at("detached-province", {smallest.x, smallest.y},
                       fmt::format("province {} is in {} parts; the smallest has {}", name, parts,
                                   counted(smallest.pixels, "pixel")));
            }
            if (width * limits_.span_divisor > world_.width || height * limits_.span_divisor > world_.height) {
                add_at(
                    "large-province", {whole.x, whole.y},
                    fmt::format("province {} spans {}x{} pixels, which is more than 1/{} of the map's width or height",
                                name, width, height, limits_.span_divisor));
            }
        }
    }

    void check_corners() {
        const auto corners = find_four_way_corners(labels_, world_.wrap_x, most_corners);
        for (const auto& [pixel, labels] : corners) {
            add_at("four-way-corner", pixel,
                   fmt::format("provinces {}, {}, {} and {} meet in one corner", names_[labels[0]], names_[labels[1]],
                               names_[labels[2]], names_[labels[3]]));
        }
        if (corners.size() == most_corners)
            add("four-way-corner", {image_}, fmt::format("only the first {} corners are listed", most_corners));
    }

    void check_contacts() {
        const Rules& rules = reading_.rules;
        const Attribute* groups =
            reading_.has_all_provinces && reading_.has_all_groups
                ? world_.find_attribute(rules.connected.empty() ? rules.grouping : rules.connected)
                : nullptr;
        DisjointSets joined(names_.size());
        std::unordered_set<std::uint64_t> borders;
        const auto touch = [&](std::uint32_t a, std::uint32_t b) {
            if (a == 0 || b == 0) return;
            if (limits_.most_borders != 0 && borders.size() <= limits_.most_borders)
                borders.insert(std::uint64_t{std::min(a, b)} << 32U | std::max(a, b));
            if (groups != nullptr && groups->values[a - 1] == groups->values[b - 1]) joined.join(a, b);
        };
        for_each_contact(labels_, world_.wrap_x, touch);
        if (borders.size() > limits_.most_borders) {
            add("over-limit", {image_},
                fmt::format("the provinces have more than the {} borders that the game takes", limits_.most_borders));
        }
        if (groups == nullptr) return;
        for (const Strait& strait : world_.straits)
            touch(labels_by_id_.number_of(strait.from), labels_by_id_.number_of(strait.to));
        check_groups(*groups, joined);
    }

    void check_groups(const Attribute& groups, DisjointSets& joined) {
        std::map<std::string_view, std::vector<std::uint32_t>> parts_by_group;
        for (std::uint32_t label = 1; label < names_.size(); ++label) {
            const std::string& group = groups.values[label - 1];
            if (!group.empty() && shapes_[label].parts > 0 && joined.find(label) == static_cast<int>(label) &&
                !is_water(world_.provinces[label - 1].kind))
                parts_by_group[group].push_back(label);
        }
        for (const auto& [group, parts] : parts_by_group) {
            if (parts.size() < 2) continue;
            const Fact* listing = fact(parts[1] - 1, groups.name);
            add("detached-region", listing != nullptr ? listing->where() : Location{image_},
                fmt::format("the {} {} is in {} parts: no border or strait leads from province {} to {}", groups.name,
                            group, parts.size(), names_[parts[0]], names_[parts[1]]),
                pixel_of(parts[1] - 1));
        }
    }

    [[nodiscard]] std::optional<Pixel> pixel_of(ProvinceIndex province) const {
        if (shapes_.empty() || shapes_[province + 1].parts == 0) return std::nullopt;
        return Pixel{shapes_[province + 1].whole.x, shapes_[province + 1].whole.y};
    }

    void check_provinces() {
        const Attribute* groups = reading_.has_all_groups ? world_.find_attribute(reading_.rules.grouping) : nullptr;
        for (ProvinceIndex index = 0; index < world_.provinces.size(); ++index) {
            if (fact(index, fields::spare) != nullptr) continue;
            const Province& province = world_.provinces[index];
            const Fact& definition = *fact(index, fields::definition);
            if (!shapes_.empty() && !pixel_of(index)) {
                add("unpainted-province", definition.where(), fmt::format("province {} has no pixels", province.key));
            } else if (groups != nullptr && province.kind == Kind::land && groups->values[index].empty()) {
                add("ungrouped-land", definition.where(),
                    fmt::format("province {} is land, and is in no {}", province.key, groups->name), pixel_of(index));
            }
        }
    }

    const Reading& reading_;
    Storage& storage_;
    const World& world_;
    const MapLimits& limits_;
    std::string image_;
    RunImage labels_;
    ProvincesById labels_by_id_;
    /// By label.
    std::vector<std::string> names_{""};
    std::vector<Shape> shapes_;
    Findings findings_;
};

}  // namespace

bool is_checked_field(std::string_view field) {
    return field == fields::definition || field == fields::spare || std::ranges::any_of(games(), [&](const Game& game) {
               return field == game.rules.grouping || field == game.rules.connected;
           });
}

Findings check_map(const Reading& reading, Storage& storage) {
    return MapChecker(reading, storage).run();
}

}  // namespace mapbake
