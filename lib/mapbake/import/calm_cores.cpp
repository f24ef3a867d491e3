#include "mapbake/import/calm_cores.hpp"

#include <algorithm>
#include <cstring>

#include "mapbake/core/parallel.hpp"
#include "mapbake/import/blots.hpp"
#include "mapbake/import/contacts.hpp"

// The work is done on cells of 2x2 pixels, which have half the noise. JPEG and WebP keep no finer hues than that.
namespace mapbake {
namespace {

constexpr int cell_band_rows = 32;

/// A row of cells, with its first and last repeated on either side.
void read_cells(const Drawing& drawing, int cell_row, std::vector<Shade>& cells) {
    const int y = std::clamp(2 * cell_row, 0, drawing.height() - 1);
    const Shade* upper = drawing.row(y);
    const Shade* lower = drawing.row(std::min(y + 1, drawing.height() - 1));
    const int whole = drawing.width() / 2;
    for (int x = 0; x < whole; ++x) {
        cells[x + 1] = mean_of_two(mean_of_two(upper[2 * x], lower[2 * x], true),
                                   mean_of_two(upper[2 * x + 1], lower[2 * x + 1], true), false);
    }
    if (drawing.width() % 2 != 0) cells[whole + 1] = mean_of_two(upper[2 * whole], lower[2 * whole], true);
    cells.front() = cells[1];
    cells.back() = cells[cells.size() - 2];
}

/// Makes a cell of `rough` other than 0 where `a` and `b` differ by more than `tolerance` in a channel.
void mark_steps(const Shade* a, const Shade* b, int tolerance, std::vector<Shade>& rough) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(a);
    const auto* second = reinterpret_cast<const std::uint8_t*>(b);
    auto* marks = reinterpret_cast<std::uint8_t*>(rough.data());
    const auto most = static_cast<std::uint8_t>(tolerance);
    for (std::size_t i = 0, size = rough.size() * sizeof(Shade); i < size; ++i) {
        const auto step = static_cast<std::uint8_t>(std::max(first[i], second[i]) - std::min(first[i], second[i]));
        marks[i] |= static_cast<std::uint8_t>(step > most);
    }
}

struct MeanShade {
    Four mean{};
    float cells = 0;

    [[nodiscard]] bool is_near(Four other, float tolerance) const {
        return !any_of((mean - other) * (mean - other) > tolerance * tolerance);
    }
    void add(const MeanShade& other) {
        cells += other.cells;
        mean += (other.mean - mean) * (other.cells / cells);
    }
};

/// Runs of calm cells of about one shade. A run's value is its number in `shades`, from 1.
struct CalmRuns {
    RunImage numbers;
    std::vector<MeanShade> shades;
};

void add_calm_row(const Shade* cells, const std::vector<Shade>& rough, float tolerance, CalmRuns& runs) {
    const int width = runs.numbers.width();
    for (int x = 0; x < width;) {
        if (rough[x] != 0) {
            while (x < width && rough[x] != 0) ++x;
            runs.numbers.append(x, 0);
            continue;
        }
        Four sum = channels_of(cells[x]);
        float count = 1;
        for (++x; x < width && rough[x] == 0; ++x, ++count) {
            const Four next = channels_of(cells[x]);
            const Four off = next * count - sum;
            if (any_of(off * off > tolerance * tolerance * count * count)) break;
            sum += next;
        }
        runs.shades.push_back({sum / count, count});
        runs.numbers.append(x, static_cast<std::uint32_t>(runs.shades.size()));
    }
}

CalmRuns find_calm_runs(const Drawing& drawing, int tolerance) {
    const int width = ceil_div(drawing.width(), 2);
    CalmRuns all{RunImage(width)};
    pipeline_in_batches(
        ceil_div(drawing.height(), 2), cell_band_rows,
        [&](std::size_t first, std::size_t end, int /*worker*/) {
            CalmRuns band{RunImage(width)};
            std::vector<Shade> above(width + 2);
            std::vector<Shade> here(width + 2);
            std::vector<Shade> below(width + 2);
            std::vector<Shade> rough(width);
            read_cells(drawing, static_cast<int>(first) - 1, here);
            read_cells(drawing, static_cast<int>(first), below);
            for (std::size_t y = first; y < end; ++y) {
                above.swap(here);
                here.swap(below);
                read_cells(drawing, static_cast<int>(y) + 1, below);
                std::ranges::fill(rough, 0);
                for (const Shade* beside : {&above[1], &below[1], here.data(), &here[2]})
                    mark_steps(&here[1], beside, tolerance * 3 / 2, rough);
                add_calm_row(&here[1], rough, static_cast<float>(tolerance), band);
            }
            return band;
        },
        [&](const CalmRuns& band) {
            const auto before = static_cast<std::uint32_t>(all.shades.size());
            all.numbers.append_rows(band.numbers.transformed([&](std::uint32_t n) { return n == 0 ? 0 : n + before; }));
            all.shades.insert(all.shades.end(), band.shades.begin(), band.shades.end());
        });
    return all;
}

/// Comparing the means of whole sets, and not neighbouring cells, keeps a gentle edge from joining its two sides.
RunImage join_calm_runs(CalmRuns& runs, int tolerance) {
    DisjointSets sets(runs.shades.size());
    for_each_contact(runs.numbers, false, [&](std::uint32_t a, std::uint32_t b) {
        if (a == 0 || b == 0) return;
        const int one = sets.find(static_cast<int>(a) - 1);
        const int other = sets.find(static_cast<int>(b) - 1);
        if (one == other || !runs.shades[one].is_near(runs.shades[other].mean, static_cast<float>(tolerance))) return;
        runs.shades[std::min(one, other)].add(runs.shades[std::max(one, other)]);
        sets.join(one, other);
    });
    return runs.numbers.transformed([&](std::uint32_t n) {
        return n == 0 ? 0 : static_cast<std::uint32_t>(sets.find(static_cast<int>(n) - 1)) + 1;
    });
}

/// The cores in pixels. Each takes those beside it that have its shade, which leaves far fewer to be shared out.
RunImage widened(const Drawing& drawing, const RunImage& cells, const std::vector<Core>& cores, int tolerance) {
    constexpr int farthest = 8;
    const auto most = static_cast<float>(tolerance * tolerance * 5);
    const auto widen_row = [&](int y, RunImage& labels) {
        const Shade* row = drawing.row(y);
        const auto fitting = [&](std::uint32_t core, int from, int step, int room) {
            const Four shade = channels_of(cores[core].shade);
            int count = 0;
            while (count < std::min(room, farthest) &&
                   squared_length(channels_of(row[from + count * step]) - shade) <= most)
                ++count;
            return count;
        };
        const auto runs = cells.row(y / 2);
        for (std::size_t i = 0; i < runs.size(); ++i) {
            const int end = std::min(2 * runs[i].end, drawing.width());
            if (runs[i].value != 0) {
                labels.append(end, runs[i].value);
                continue;
            }
            const int start = i == 0 ? 0 : 2 * runs[i - 1].end;
            const int left = start + (i == 0 ? 0 : fitting(runs[i - 1].value, start, 1, end - start));
            const int right = end - (i + 1 == runs.size() ? 0 : fitting(runs[i + 1].value, end - 1, -1, end - left));
            if (left > start) labels.append(left, runs[i - 1].value);
            if (right > left) labels.append(right, 0);
            if (end > right) labels.append(end, runs[i + 1].value);
        }
    };
    RunImage labels(drawing.width());
    pipeline_in_batches(
        drawing.height(), 2 * cell_band_rows,
        [&](std::size_t first, std::size_t end, int /*worker*/) {
            RunImage band(drawing.width());
            for (std::size_t y = first; y < end; ++y) widen_row(static_cast<int>(y), band);
            return band;
        },
        [&](const RunImage& band) { labels.append_rows(band); });
    return labels;
}

Cores find_cores_within(const Drawing& drawing, int tolerance, int least_pixels) {
    CalmRuns runs = find_calm_runs(drawing, tolerance);
    const RunImage cells = join_calm_runs(runs, tolerance);
    const Pieces pieces = find_pieces(cells);
    Cores cores;
    std::vector<std::uint32_t> labels;
    for (const auto& [set, in_cells] : pieces.list) {
        const Build build = in_cells.doubled();
        const bool is_core =
            set != 0 && build.pixels >= least_pixels && build.width() >= (build.pixels > 60 ? 2.2 : 1.5);
        labels.push_back(is_core ? static_cast<std::uint32_t>(cores.list.size()) : 0);
        if (is_core) cores.list.push_back({shade_of(runs.shades[set - 1].mean), build});
    }
    cores.labels = widened(drawing, paint_pieces(cells, pieces, labels), cores.list, tolerance);
    return cores;
}

/// Whether lines make the borders, and a texture such as paper's breaks up what is between them.
bool is_mottled(const Crossings& crossings) {
    return crossings.inked > 3 * crossings.clear + 10 && 3 * crossings.slight > crossings.inked;
}

}  // namespace

Cores find_calm_cores(const Drawing& drawing, int& tolerance, int least_pixels) {
    Cores cores = find_cores_within(drawing, tolerance, least_pixels);
    while (tolerance < 14 && is_mottled(sample_crossings(drawing, cores, tolerance))) {
        tolerance += tolerance / 2;
        cores = find_cores_within(drawing, tolerance, least_pixels);
    }
    // Provinces of a few pixels are all edge, and nowhere calm. More tolerance would let cores leak through lines.
    for (const int times : {2, 3}) {
        if (far_from_cores(cores, 12).highest_value() == 0 ||
            sample_crossings(drawing, cores, times * tolerance).are_mostly_inked())
            break;
        Cores rough = find_cores_within(drawing, times * tolerance, least_pixels);
        for (Core& core : rough.list) core.is_rough = true;
        add_cores(cores, rough, far_from_cores(cores, 6));
    }
    return cores;
}

}  // namespace mapbake
