#include "mapbake/labels/province_names.hpp"

#include <optional>

#include "mapbake/core/id_map.hpp"
#include "mapbake/core/parallel.hpp"

namespace mapbake {
namespace {

/// In heights of a capital: from one baseline to the next, and the room around a name.
constexpr double line_pitch = 1.6;
constexpr double side_room = 0.45;
constexpr double head_room = 0.5;

/// The space that parts a name most evenly.
std::size_t middle_space(std::string_view name) {
    const std::size_t after = name.find(' ', name.size() / 2);
    const std::size_t before = name.rfind(' ', name.size() / 2);
    if (after == std::string_view::npos || before == std::string_view::npos) return std::min(after, before);
    return after - name.size() / 2 < name.size() / 2 - before ? after : before;
}

/// No text is narrower at size 1, so most names need never be shaped.
double least_width(std::string_view name) {
    const auto starts_letter = [](char c) { return (c & 0xC0) != 0x80; };
    const auto letters = static_cast<double>(std::ranges::count_if(name, starts_letter));
    return 0.45 * (name.find(' ') == std::string_view::npos ? letters : letters / 2);
}

/// The spans that are at least `width` long once `blocked` is cut out of them.
std::vector<RowSpan> free_stretches(std::span<const RowSpan> spans, std::vector<Box> blocked, double width) {
    std::ranges::sort(blocked, {}, &Box::left);
    std::vector<RowSpan> free;
    for (RowSpan rest : spans) {
        for (const Box& box : blocked) {
            if (rest.end - rest.start < width || box.left >= rest.end) break;
            if (box.top >= rest.y + 1 || box.bottom <= rest.y) continue;
            if (std::floor(box.left) - rest.start >= width)
                free.push_back({rest.y, rest.start, static_cast<int>(box.left)});
            rest.start = std::max(rest.start, static_cast<int>(std::ceil(box.right)));
        }
        if (rest.end - rest.start >= width) free.push_back(rest);
    }
    return free;
}

/// The centre nearest to `goal` of a box of `extent` that lies within the spans.
std::optional<Vec> find_place(std::span<const RowSpan> spans, Vec extent, Vec goal) {
    const int rows = static_cast<int>(std::ceil(extent.y));
    std::optional<Vec> best;
    for (auto first = spans.begin(); first != spans.end(); ++first) {
        RowSpan common = *first;
        for (auto next = first; next != spans.end() && next->y <= common.y + 1 && common.y + 1 < first->y + rows;
             ++next) {
            const RowSpan narrower{next->y, std::max(common.start, next->start), std::min(common.end, next->end)};
            if (next->y > common.y && narrower.end - narrower.start >= extent.x) common = narrower;
        }
        if (common.y + 1 < first->y + rows) continue;
        const Vec center{std::min(std::max(goal.x, common.start + extent.x / 2), common.end - extent.x / 2),
                         first->y + rows / 2.0};
        if (!best || length(center - goal) < length(*best - goal)) best = center;
    }
    return best;
}

}  // namespace

ProvinceNamePlacer::ProvinceNamePlacer(const RunImage& lookup, const Font& font,
                                       const std::function<std::string(std::uint32_t)>& name_of)
    : font_(font) {
    IdMap numbers;
    lookup.for_each_run([&](int y, int start, const Run& run) {
        std::uint32_t number = numbers.get(run.value);
        if (number == 0) {
            provinces_.push_back({run.value, name_of(run.value)});
            numbers.set(run.value, number = static_cast<std::uint32_t>(provinces_.size()));
        }
        Province& province = provinces_[number - 1];
        if (province.name.empty()) return;
        const int pixels = run.end - start;
        province.box.add(Box{1.0 * start, 1.0 * y, 1.0 * run.end, y + 1.0});
        province.sum = province.sum + Vec{(start + run.end) / 2.0, y + 0.5} * pixels;
        province.area += pixels;
        province.longest_span = std::max(province.longest_span, pixels);
        province.spans.push_back({y, start, run.end});
    });
    std::erase_if(provinces_, [](const Province& province) { return province.name.empty(); });
}

std::vector<ProvinceName> ProvinceNamePlacer::place(double size, const BoxGrid& taken,
                                                    const std::function<bool(const Box&)>& is_shown) {
    // A handful of names, on the largest provinces alone, would look like a slip.
    const auto seems_roomy = [&](const Province& province) {
        return 2.2 * least_width(province.name) * size <= province.longest_span;
    };
    if (5 * std::ranges::count_if(provinces_, seems_roomy) < std::ssize(provinces_)) return {};
    std::vector<ProvinceName> names(provinces_.size());
    for_each_in_batches(names.size(), [&](std::size_t i, int /*worker*/) {
        Province& province = provinces_[i];
        if ((least_width(province.name) + 2 * side_room) * size <= province.longest_span && is_shown(province.box))
            names[i] = place_one(province, size, taken);
    });
    std::erase_if(names, [](const ProvinceName& name) { return name.shapes.empty() && name.missing.empty(); });
    return names;
}

ProvinceName ProvinceNamePlacer::place_one(Province& province, double size, const BoxGrid& taken) const {
    if (province.lines.empty()) {
        province.lines.push_back(font_.shape(province.name));
        if (const std::size_t space = middle_space(province.name); space != std::string_view::npos) {
            province.lines.push_back(font_.shape(province.name.substr(0, space)));
            province.lines.push_back(font_.shape(province.name.substr(space + 1)));
        }
    }
    std::vector<Box> blocked;
    for (const int number : taken.meeting(province.box)) blocked.push_back(taken[number]);
    const std::span all(province.lines);
    for (const auto lines : {all.first(1), all.subspan(1)}) {
        if (lines.empty()) break;
        const double rise = line_pitch * static_cast<double>(lines.size() - 1);
        const Vec extent =
            Vec{std::max(lines.front().width(), lines.back().width()) + 2 * side_room, rise + 1 + 2 * head_room} * size;
        const auto center =
            find_place(free_stretches(province.spans, blocked, extent.x), extent, province.sum * (1 / province.area));
        if (!center) continue;
        ProvinceName name{.id = province.id, .missing = all.front().missing};
        Vec at = *center - Vec{0, rise * size / 2};
        for (const TextLine& line : lines)
            line.set_centered(name.shapes, std::exchange(at, at + Vec{0, line_pitch * size}), size);
        return name;
    }
    return {};
}

}  // namespace mapbake
