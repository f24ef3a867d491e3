#include "mapbake/import/marks.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "mapbake/import/shade_index.hpp"

namespace mapbake {
namespace {

double median_of(std::vector<double> values) {
    if (values.empty()) return 0;
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

/// For each area, the mean width of what lies along its border.
std::vector<double> widths_beside(const Areas& areas, const std::vector<Surroundings>& around) {
    std::vector<double> widths(areas.list.size());
    for (const auto& [a, b, length, inked, loose] : areas.contacts) {
        widths[a] += areas.list[b].core.build.width() * length / static_cast<double>(around[a].border);
        widths[b] += areas.list[a].core.build.width() * length / static_cast<double>(around[b].border);
    }
    return widths;
}

bool is_outlined(const Surroundings& around) {
    return 2 * around.inked > around.border;
}

/// A province that is lost does more harm than a letter that stays, so each kind of mark needs a sign besides its size.
class SmallMarkFinder {
public:
    SmallMarkFinder(const Areas& areas, const MarkRules& rules)
        : areas_(areas),
          rules_(rules),
          around_(survey(areas)),
          beside_(widths_beside(areas, around_)),
          has_lines_(areas.are_outlined()),
          fills_(alike()) {
        measure_scale();
        for (std::uint32_t i = 1; i < areas.list.size(); ++i) {
            if (is_sizeable(i)) continue;
            Use& use = uses_[coarse(i)];
            ++use.areas;
            if (is_inside(i)) use.hosts.insert(around_[i].host);
        }
        for (std::uint32_t i = 1; i < areas.list.size(); ++i) {
            if (is_sizeable(i)) fills_.add(shade(i), i);
        }
        for (const Contact& contact : areas.contacts) {
            if (contact.is_inked() || contact.length < 16 || !is_sizeable(contact.a) || !is_sizeable(contact.b))
                continue;
            open_shores_.insert({coarse(contact.a), coarse(contact.b)});
            open_shores_.insert({coarse(contact.b), coarse(contact.a)});
        }
    }

    [[nodiscard]] bool is_mark(std::uint32_t i) const {
        const Core& core = areas_.list[i].core;
        if (around_[i].neighbors == 0) return false;
        if (rules_.min_area && pixels(i) < *rules_.min_area) return true;
        if (core.is_blot || (rules_.listed.get(core.shade) != 0 && around_[i].least_gap > 0)) return false;
        if (is_noise(i) || is_seam(i) || is_lettering(i)) return true;
        return !rules_.min_area && (is_hole(i) || is_pocket(i) || is_speck(i));
    }

private:
    /// Of one shade, by the areas that are not sizeable.
    struct Use {
        int areas = 0;
        /// The areas that they lie in.
        std::set<std::uint32_t> hosts;
    };

    void measure_scale() {
        std::vector<double> all;
        std::vector<double> sure;
        std::vector<double> lines;
        for (std::uint32_t i = 1; i < areas_.list.size(); ++i) {
            if (around_[i].neighbors < 2 || is_stroke(i)) continue;
            all.push_back(pixels(i));
            // The pockets between letters can outnumber the provinces.
            if (pixels(i) >= 100 || around_[i].least_gap > alike()) sure.push_back(pixels(i));
            lines.push_back(line_width(i));
        }
        small_ = std::min(all.empty() ? 40 : median_of(8 * sure.size() > all.size() ? sure : all) / 25, 150.0);
        usual_line_ = median_of(lines);
    }

    [[nodiscard]] int alike() const { return rules_.tolerance * 2; }
    [[nodiscard]] Shade shade(std::uint32_t i) const { return areas_.list[i].core.shade; }
    /// Its shade, without the noise.
    [[nodiscard]] Shade coarse(std::uint32_t i) const { return shade(i) & (rules_.tolerance == 0 ? ~0U : 0xE0E0E0E0U); }
    [[nodiscard]] double pixels(std::uint32_t i) const { return static_cast<double>(areas_.list[i].pixels); }
    [[nodiscard]] double core_pixels(std::uint32_t i) const {
        return static_cast<double>(areas_.list[i].core.build.pixels);
    }
    [[nodiscard]] double line_width(std::uint32_t i) const {
        return 2 * (pixels(i) - core_pixels(i)) / static_cast<double>(around_[i].border);
    }
    /// Noise eats into a core, so that only the whole area shows its shape.
    [[nodiscard]] Build shape(std::uint32_t i) const {
        const bool is_eaten = rules_.tolerance > 0 && !is_outlined(around_[i]) && around_[i].border > 0;
        return is_eaten ? Build{areas_.list[i].pixels, around_[i].border} : areas_.list[i].core.build;
    }
    [[nodiscard]] bool is_stroke(std::uint32_t i) const {
        const Build build = shape(i);
        if (build.elongation() < 5.5 || build.width() >= 20) return false;
        // A letter may nearly fill a small province.
        return build.width() * 4 < beside_[i] ||
               (2 * around_[i].host_border > around_[i].border && !is_outlined(around_[i]) && is_strewn(i));
    }
    [[nodiscard]] bool is_sizeable(std::uint32_t i) const {
        return pixels(i) >= 4 * small_ && !is_stroke(i) && !areas_.list[i].core.is_blot;
    }
    [[nodiscard]] bool is_inside(std::uint32_t i) const { return 3 * around_[i].host_border >= 2 * around_[i].border; }
    /// Whether small things of its shade lie in several provinces.
    [[nodiscard]] bool is_strewn(std::uint32_t i) const {
        const auto use = uses_.find(coarse(i));
        return use != uses_.end() && use->second.hosts.size() >= 3;
    }
    /// Whether some sizeable area has its shade, so that it may be an island of that.
    [[nodiscard]] bool has_fill(std::uint32_t i) const { return !fills_.near(shade(i)).empty(); }

    /// Whether it has no line around it, though an island there would have one.
    [[nodiscard]] bool lacks_line(std::uint32_t i) const {
        if (!has_lines_ || 5 * around_[i].inked > 3 * around_[i].border) return false;
        const Shade host = coarse(around_[i].host);
        if (has_fill(i)) return !open_shores_.contains({host, coarse(i)});
        const auto shore = open_shores_.lower_bound({host, 0});
        return shore == open_shores_.end() || shore->first != host;
    }

    /// Whether its shade is one to write in: black, white or a grey, or one that is strewn over several provinces.
    [[nodiscard]] bool has_pen_shade(std::uint32_t i) const {
        const bool is_bare = !is_outlined(around_[i]);
        if (is_bare && std::min(shade_gap(shade(i), opaque_shade), shade_gap(shade(i), ~Shade{0})) < 24) return true;
        if (const auto use = uses_.find(coarse(i)); use != uses_.end() && (is_grey(shade(i)) || is_dark(shade(i))))
            return use->second.areas >= (is_bare ? 2 : 3) && !use->second.hosts.empty();
        return is_strewn(i) && (is_bare || rules_.tolerance > 0 || shape(i).elongation() < 5.5);
    }

    /// Ringing and blurred hues leave calm patches along an edge, in shades that are near to those beside them.
    [[nodiscard]] bool is_noise(std::uint32_t i) const {
        if (rules_.tolerance == 0 || (pixels(i) > small_ && shape(i).width() > 4)) return false;
        return around_[i].least_open_gap <= 3 * rules_.tolerance || (pixels(i) < 2 * small_ && !has_fill(i));
    }

    /// A strip of blend along a border, as in a picture that was enlarged.
    [[nodiscard]] bool is_seam(std::uint32_t i) const {
        const Surroundings& around = around_[i];
        const double width = shape(i).width();
        if (around.neighbors < 2 || 5 * around.inked > 4 * around.border || width * (width > 4 ? 20 : 3) > beside_[i])
            return false;
        const auto is_inked_shade_of = [&](std::uint32_t other) {
            return has_lines_ && is_blend_of(shade(i), shade(other), opaque_shade);
        };
        return is_blend_of(shade(i), shade(around.host), shade(around.second_host)) || is_inked_shade_of(around.host) ||
               is_inked_shade_of(around.second_host);
    }

    [[nodiscard]] bool is_lettering(std::uint32_t i) const {
        return is_stroke(i) && (lacks_line(i) || (!has_fill(i) && has_pen_shade(i)));
    }

    /// The inside of an O, or of a town's ring.
    [[nodiscard]] bool is_hole(std::uint32_t i) const {
        if (around_[i].neighbors > 2 || around_[i].least_gap > alike() || !is_inside(i)) return false;
        if (pixels(around_[i].host) < 4 * pixels(i)) return false;
        const double line = line_width(i);
        const bool is_bold = line > 2 * usual_line_ && areas_.list[i].core.build.width() < 5 * line;
        return core_pixels(i) < 2 * small_ || is_bold;
    }

    [[nodiscard]] bool is_pocket(std::uint32_t i) const {
        return core_pixels(i) < small_ / 2 && pixels(i) < small_ && around_[i].least_gap <= alike();
    }

    [[nodiscard]] bool is_speck(std::uint32_t i) const {
        if (pixels(i) >= small_ || has_fill(i)) return false;
        return lacks_line(i) || has_pen_shade(i) || (pixels(i) < small_ / 4 && !is_outlined(around_[i]));
    }

    const Areas& areas_;
    const MarkRules& rules_;
    std::vector<Surroundings> around_;
    std::vector<double> beside_;
    bool has_lines_;
    ShadeIndex fills_;
    /// An area of fewer pixels is out of scale with the picture's provinces.
    double small_ = 0;
    double usual_line_ = 0;
    std::map<Shade, Use> uses_;
    /// The pairs of shades that meet without a line, each both ways round.
    std::set<std::pair<Shade, Shade>> open_shores_;
};

/// Whether an area is a line that is wide enough to have a core. `fills` are the shades of broad areas.
bool is_wide_line(const Core& core, const Surroundings& around, double width_beside, std::int64_t all_borders,
                  const ShadeIndex& fills, const MarkRules& rules) {
    if (core.is_blot || is_outlined(around) || core.build.elongation() < 10) return false;
    const bool is_net = around.border * 5 > all_borders * 3 && around.neighbors > 2;
    if (rules.listed.get(core.shade) != 0 && !(is_dark(core.shade) && is_net)) return false;
    const double thinness = width_beside / core.build.stroke_width();
    if (is_dark(core.shade)) return thinness > 0.8;
    if (is_net) return thinness > 1.5;
    // An island parts nothing, and a slender country has lines along some of its border.
    if (around.host_border * 3 > around.border * 2 || around.inked * 3 > around.border) return false;
    return thinness > 3 && fills.near(core.shade).empty();
}

}  // namespace

std::vector<bool> find_wide_lines(const Areas& areas, const MarkRules& rules) {
    const std::vector<Surroundings> around = survey(areas);
    const std::vector<double> beside = widths_beside(areas, around);
    std::int64_t all = 0;
    for (const Contact& contact : areas.contacts) all += contact.length;
    ShadeIndex fills(2 * rules.tolerance);
    for (std::uint32_t i = 1; i < areas.list.size(); ++i) {
        const Core& core = areas.list[i].core;
        if (core.build.width() > 8 && core.build.elongation() < 40) fills.add(core.shade, i);
    }
    std::vector<bool> lines(areas.list.size());
    ShadeIndex inks(2 * rules.tolerance);
    for (std::uint32_t i = 1; i < lines.size(); ++i) {
        lines[i] = is_wide_line(areas.list[i].core, around[i], beside[i], all, fills, rules);
        if (lines[i]) inks.add(areas.list[i].core.shade, i);
    }
    // Ink is ink in dots and blobs too.
    for (std::size_t i = 1; i < lines.size(); ++i) {
        const Core& core = areas.list[i].core;
        if (!core.is_blot && !is_outlined(around[i]) && !inks.near(core.shade).empty()) lines[i] = true;
    }
    // One slender area among borders without lines is a river or a coastal state.
    std::int64_t drawn = 0;
    for (const Contact& contact : areas.contacts)
        drawn += lines[contact.a] || lines[contact.b] || contact.is_inked() ? contact.length : 0;
    return drawn * 5 < all * 2 ? std::vector<bool>(lines.size()) : lines;
}

void join_hatching(Areas& areas, const MarkRules& rules) {
    const auto are_stripes = [&](const Contact& contact) {
        const Core& a = areas.list[contact.a].core;
        const Core& b = areas.list[contact.b].core;
        return std::max(a.build.width(), b.build.width()) < 5 &&
               std::max(a.build.elongation(), b.build.elongation()) > 6 &&
               shade_gap(a.shade, b.shade) <= 2 * rules.tolerance;
    };
    std::vector<std::int64_t> along_stripes(areas.list.size());
    for (const Contact& contact : areas.contacts) {
        if (!are_stripes(contact)) continue;
        along_stripes[contact.a] += contact.length;
        along_stripes[contact.b] += contact.length;
    }
    const std::vector<Surroundings> around = survey(areas);
    const auto share = [&](std::uint32_t i) {
        return static_cast<double>(along_stripes[i]) / static_cast<double>(around[i].border);
    };
    DisjointSets sets(areas.list.size());
    for (const Contact& contact : areas.contacts) {
        const auto [less, more] = std::minmax({share(contact.a), share(contact.b)});
        if (are_stripes(contact) && less > 0.2 && more > 0.6)
            sets.join(static_cast<int>(contact.a), static_cast<int>(contact.b));
    }
    areas.merge(sets);
}

std::vector<bool> find_small_marks(const Areas& areas, const MarkRules& rules) {
    const SmallMarkFinder finder(areas, rules);
    std::vector<bool> marks(areas.list.size());
    for (std::uint32_t i = 1; i < marks.size(); ++i) marks[i] = finder.is_mark(i);
    return marks;
}

}  // namespace mapbake
