#include "mapbake/import/sea_guess.hpp"

#include <algorithm>

#include "mapbake/core/color.hpp"
#include "mapbake/core/disjoint_sets.hpp"
#include "mapbake/import/masks.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {
namespace {

/// From a pale grey-blue to navy and cyan, but not violet.
bool is_blue(std::uint32_t packed) {
    const Rgb color = Rgb::unpack(packed);
    return packed != transparent_color && color.b >= color.r + 16 && color.b + 8 >= color.g &&
           3 * (color.r - color.g) < color.b - color.g;
}

struct Expanse {
    std::int64_t pixels = 0;
    /// Its pixels on the picture's edge.
    std::int64_t edge = 0;
    int provinces = 0;

    void add(const Expanse& other) { *this = {pixels + other.pixels, edge + other.edge, provinces + other.provinces}; }
};

std::vector<Expanse> measure_expanses(const RunImage& labels, std::size_t count) {
    std::vector<Expanse> all(count, {.provinces = 1});
    labels.for_each_run([&](int /*y*/, int start, const Run& run) { all[run.value - 1].pixels += run.end - start; });
    const std::vector<std::int64_t> edges = edge_lengths(labels, count + 1);
    for (std::size_t i = 0; i < count; ++i) all[i].edge = edges[i + 1];
    return all;
}

class WaterGuesser {
public:
    explicit WaterGuesser(ImportedPicture& picture)
        : picture_(picture),
          provinces_(picture.provinces),
          expanses_(measure_expanses(picture.labels, provinces_.size())) {
        for (const Expanse& expanse : expanses_) whole_.add(expanse);
    }

    void guess() {
        const bool has_blue_sea = flood_blue();
        if (picture_.rule == ProvinceRule::colors) {
            flood([&](std::size_t i) { return provinces_[i].color == transparent_color; });
        } else if (!has_blue_sea) {
            const Expanse clear = total([&](std::size_t i) { return provinces_[i].color == transparent_color; });
            if (clear.edge > 0 && clear.provinces * 2 < whole_.provinces)
                return flood([&](std::size_t i) { return provinces_[i].color == transparent_color; });
        }
        if (has_blue_sea || whole_.provinces < 3) return;
        flood(
            [&](std::size_t i) { return expanses_[i].edge * 5 > whole_.edge * 3 && provinces_[i].kind == Kind::land; });
    }

private:
    template <class IsMeant>
    [[nodiscard]] Expanse total(const IsMeant& is_meant) const {
        Expanse sum;
        for (std::size_t i = 0; i < provinces_.size(); ++i) {
            if (is_meant(i)) sum.add(expanses_[i]);
        }
        return sum;
    }

    template <class IsMeant>
    void flood(const IsMeant& is_meant) {
        for (std::size_t i = 0; i < provinces_.size(); ++i) {
            if (is_meant(i)) provinces_[i].kind = Kind::sea;
        }
    }

    bool flood_blue() {
        // Where each province has its own colour, many are blue by chance, but those are no larger than the others.
        const bool is_by_color = picture_.rule == ProvinceRule::colors;
        const Expanse others = total([&](std::size_t i) { return !is_blue(provinces_[i].color); });
        const auto is_wet = [&](std::size_t i) {
            return is_blue(provinces_[i].color) && provinces_[i].kind == Kind::land &&
                   (!is_by_color || expanses_[i].pixels * others.provinces > 2 * others.pixels);
        };
        const Expanse wet = total(is_wet);
        if (wet.pixels * 8 < whole_.pixels || wet.edge == 0 || others.provinces == 0) return false;
        DisjointSets sets(provinces_.size());
        for_each_contact(picture_.labels, false, [&](std::uint32_t a, std::uint32_t b) {
            if (is_wet(a - 1) && is_wet(b - 1)) sets.join(static_cast<int>(a) - 1, static_cast<int>(b) - 1);
        });
        std::vector<Expanse> bodies(provinces_.size());
        for (int i = 0; i < std::ssize(bodies); ++i) bodies[sets.find(i)].add(expanses_[i]);
        const auto widest = std::ranges::max_element(expanses_, {}, [&](const Expanse& expanse) {
            return is_wet(&expanse - expanses_.data()) ? expanse.pixels : 0;
        });
        const Rgb sea = Rgb::unpack(provinces_[widest - expanses_.begin()].color);
        // A blue country is not quite the sea's blue.
        const auto is_sea_blue = [&](std::size_t i) { return difference(sea, Rgb::unpack(provinces_[i].color)) <= 30; };
        if (!is_by_color && total(is_sea_blue).pixels * 16 < whole_.pixels) return false;
        for (int i = 0; i < std::ssize(bodies); ++i) {
            if (!is_wet(i)) continue;
            const Expanse& body = bodies[sets.find(i)];
            const bool is_open = body.pixels * 50 > wet.pixels;
            if (is_sea_blue(i)) provinces_[i].kind = is_open || body.edge > 0 ? Kind::sea : Kind::lake;
            if (is_open && (is_by_color || expanses_[i].pixels * 50 > wet.pixels)) provinces_[i].kind = Kind::sea;
        }
        return true;
    }

    const ImportedPicture& picture_;
    std::vector<DrawnProvince>& provinces_;
    std::vector<Expanse> expanses_;
    Expanse whole_;
};

}  // namespace

void guess_water(ImportedPicture& picture) {
    WaterGuesser(picture).guess();
}

}  // namespace mapbake
