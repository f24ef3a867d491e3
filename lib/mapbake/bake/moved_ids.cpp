#include "mapbake/bake/moved_ids.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "mapbake/core/text.hpp"
#include "mapbake/formats/world_json.hpp"
#include "mapbake/world/plain/plain_source.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {
namespace {

/// Finds in one world the provinces of another.
class Successors {
public:
    explicit Successors(const World& world) : world_(world), by_id_(world) {
        for (const Province& province : world.provinces) {
            by_key_.emplace(province.key, &province);
            if (by_color_.get(color_in(world, province)) == 0) by_color_.set(color_in(world, province), province.id);
        }
    }

    static std::uint32_t color_in(const World& world, const Province& province) {
        return province.id == world.transparent_id ? transparent_color : province.color.packed();
    }

    /// A key that is only the id may be a row's number, so it counts only along with the colour or the name.
    [[nodiscard]] const Province* of(const Province& old, std::uint32_t color) const {
        if (const auto same = by_key_.find(old.key); same != by_key_.end()) {
            const Province& province = *same->second;
            const Province* by_color = by_id_.find(by_color_.get(color));
            const bool keeps_name =
                old.name != old.key && province.name == old.name && (by_color == nullptr || by_color->name != old.name);
            if (old.key != std::to_string(old.id) || color_in(world_, province) == color || keeps_name)
                return &province;
        }
        return by_id_.find(by_color_.get(color));
    }

private:
    const World& world_;
    ProvincesById by_id_;
    std::unordered_map<std::string_view, const Province*> by_key_;
    IdMap by_color_;
};

std::string_view remedy_for(const World& world) {
    const auto is_any = [&](const auto& test) { return std::ranges::any_of(world.provinces, test); };
    if (world.game != plain_game) return "the game's files decide them";
    if (!is_any([](const Province& province) {
            return province.key != color_key(province.color.packed()) && province.key != transparent_word;
        })) {
        return "without a table they follow the picture. To pin them, make one with 'mapbake init', from the earlier "
               "picture to get the earlier ids";
    }
    if (is_any([](const Province& province) { return province.key == "0"; }))
        return "a table that counts from 0 has one added to each. To pin them, count from 1";
    return "to pin them, give each row its earlier number in the column 'id'; without numbers there, they follow the "
           "order of the rows";
}

}  // namespace

void warn_of_moved_ids(const World& world, const Path& earlier, Diagnostics& diagnostics) {
    World before;
    try {
        before = load_world(earlier, Storage::unrecorded());
    } catch (const InputError&) {
        return;
    }
    const auto is_same = [](const Province& a, const Province& b) {
        return a.id == b.id && a.color == b.color && a.key == b.key;
    };
    if (before.game != world.game || std::ranges::equal(before.provinces, world.provinces, is_same)) return;
    constexpr std::size_t most_shown = 3;
    const Successors successors(world);
    std::size_t found = 0;
    std::size_t moved = 0;
    std::vector<std::string> examples;
    for (const Province& old : before.provinces) {
        const Province* now = successors.of(old, Successors::color_in(before, old));
        found += now != nullptr ? 1 : 0;
        if (now == nullptr || now->id == old.id || ++moved > most_shown) continue;
        const bool has_name = now->name != std::to_string(now->id);
        examples.push_back(fmt::format("{} from {} to {}", has_name ? now->name : to_hex(now->color), old.id, now->id));
    }
    if (moved == 0 || 2 * found < std::min(before.provinces.size(), world.provinces.size())) return;
    diagnostics.warn("moved-ids", {earlier.string()},
                     fmt::format("this bake moves the ids of {} since the last ({}{}); {}", counted(moved, "province"),
                                 join(examples, ", "), moved > most_shown ? ", ..." : "", remedy_for(world)));
}

}  // namespace mapbake
