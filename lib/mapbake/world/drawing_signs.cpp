#include "mapbake/world/drawing_signs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "mapbake/core/color.hpp"
#include "mapbake/core/error.hpp"
#include "mapbake/core/pieces.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {
namespace {

constexpr int strip_rows = 12;
constexpr int most_strips = 12;
constexpr int long_run = 8;
/// A step of more than this in a channel is an edge.
constexpr int faint_step = 12;
constexpr int highest_ripple = 40;

int channel_step(std::uint32_t from, std::uint32_t to, unsigned channel) {
    return static_cast<int>(to >> 8 * channel & 255U) - static_cast<int>(from >> 8 * channel & 255U);
}

int greatest_step(std::uint32_t from, std::uint32_t to) {
    int step = 0;
    for (unsigned channel = 0; channel < 4; ++channel) step = std::max(step, std::abs(channel_step(from, to, channel)));
    return step;
}

/// How far `middle` stands out from both of its neighbours; 0 if it lies between them, or an edge is there.
int ripple_height(std::uint32_t left, std::uint32_t middle, std::uint32_t right) {
    int height = 0;
    for (unsigned channel = 0; channel < 3; ++channel) {
        const int up = channel_step(left, middle, channel);
        const int down = channel_step(right, middle, channel);
        if (std::max(std::abs(up), std::abs(down)) > highest_ripple) return 0;
        if (up * down > 0) height = std::max(height, std::min(std::abs(up), std::abs(down)));
    }
    return height;
}

void count_steps(std::span<const Run> row, RunCensus& census) {
    int short_runs = 0;
    for (std::size_t i = 1; i + 1 < row.size(); ++i) {
        const int length = row[i].end - row[i - 1].end;
        short_runs = length <= 3 ? short_runs + 1 : 0;
        census.alternations += static_cast<int>(short_runs >= 8 && row[i].value == row[i - 2].value);
        if (length >= long_run) {
            const Run& beyond = row[row[i + 1].end - row[i].end < 3 && i + 2 < row.size() ? i + 2 : i + 1];
            const int step =
                std::max(greatest_step(row[i].value, row[i + 1].value), greatest_step(row[i].value, beyond.value));
            ++census.long_runs;
            census.sharp_ends += static_cast<int>(step > faint_step);
        } else if (const int height = ripple_height(row[i - 1].value, row[i].value, row[i + 1].value)) {
            census.ripples.push_back(height);
        }
    }
}

/// Whether `ink` is slender lines that cut the rest of the picture into areas.
bool is_line_work(const RunImage& colors, std::uint32_t ink) {
    const RunImage mask = colors.transformed([&](std::uint32_t color) { return color == ink ? 1U : 0U; });
    Build lines;
    Build rest;
    int areas = 0;
    for (const ConnectedPiece& piece : find_pieces(mask).list) {
        (piece.value == 1 ? lines : rest) += piece.build;
        areas += static_cast<int>(piece.value == 0 && piece.build.width() >= 4);
    }
    // A sea with rivers or straits is slender too, but it is seldom black.
    const int margin = greatest_step(ink, 0) < 48 && ink != transparent_color ? 2 : 4;
    return areas >= 3 && lines.stroke_width() * margin <= rest.width() && lines.pixels * (margin - 1) < rest.pixels;
}

}  // namespace

std::vector<RowRange> sample_strips(int height) {
    const int count = std::clamp(height / (8 * strip_rows), std::min(4, height / strip_rows), most_strips);
    if (count < 2) return {{0, height}};
    std::vector<RowRange> strips;
    for (int i = 0; i < count; ++i) {
        const int first = (height * (2 * i + 1) / count - strip_rows) / 2;
        strips.push_back({first, first + strip_rows});
    }
    return strips;
}

bool RunCensus::is_noisy() const {
    const bool has_flat_areas = 10 * sharp_ends > 7 * long_runs && 50 * long_runs > runs;
    return 4 * fleeting_runs > runs && 12 * std::ssize(ripples) > runs && !has_flat_areas;
}

RunCensus take_census(const RunImage& colors, const std::vector<RowRange>& strips, const IdMap& known) {
    struct Use {
        std::uint32_t color = 0;
        int runs = 0;
        int pixels = 0;
        int dots = 0;
    };
    RunCensus census;
    std::vector<Use> uses;
    IdMap numbers;
    for (const RowRange strip : strips) {
        for (int y = strip.first; y < strip.end; ++y) {
            int start = 0;
            for (const Run& run : colors.row(y)) {
                if (numbers.get(run.value) == 0) {
                    uses.push_back({run.value});
                    numbers.set(run.value, static_cast<std::uint32_t>(uses.size()));
                }
                Use& use = uses[numbers.get(run.value) - 1];
                ++use.runs;
                use.dots += static_cast<int>(run.end - start == 1);
                use.pixels += run.end - std::exchange(start, run.end);
            }
            census.pixels += colors.width();
            census.runs += std::ssize(colors.row(y));
            count_steps(colors.row(y), census);
        }
    }
    census.colors = std::ssize(uses);
    for (const Use& use : uses) {
        if (known.get(use.color) != 0) continue;
        if (use.runs * std::int64_t{4} > census.runs) census.ubiquitous.push_back(use.color);
        if (use.dots * 5 >= use.runs * 3 && use.pixels < 3 * use.runs) {
            census.dots += use.dots;
            ++census.dotted_colors;
        }
        if (use.pixels * 5 >= use.runs * 8) continue;
        ++census.fleeting_colors;
        census.fleeting_runs += use.runs;
        census.fleeting_pixels += use.pixels;
    }
    return census;
}

std::optional<std::string> find_drawing_cause(const RunImage& colors, const IdMap& known) {
    const RunCensus census = take_census(colors, sample_strips(colors.height()), known);
    if (census.fleeting_colors >= 12 && census.is_noisy())
        return "this picture's colours are noisy, as if it was once a JPEG";
    // Provinces that are themselves a pixel wide leave no broad areas between them.
    const bool has_broad_areas =
        census.pixels - census.dots >= 3 * (census.runs - census.dots) && 4 * census.dots < 3 * census.pixels;
    if (has_broad_areas && census.dotted_colors >= 3 && census.dots >= 24 && 5 * census.dots > census.runs)
        return "this picture has soft (anti-aliased) edges, whose blends are no provinces";
    for (const std::uint32_t ink : census.ubiquitous) {
        if (!is_line_work(colors, ink)) continue;
        return fmt::format("this is an outline map, whose {} lines keep its areas from touching",
                           spell_province_color(ink));
    }
    return std::nullopt;
}

void refuse_drawing(const RunImage& colors, const std::string& file) {
    if (const auto cause = find_drawing_cause(colors)) throw InputError({file}, *cause, "bare-drawing");
}

}  // namespace mapbake
