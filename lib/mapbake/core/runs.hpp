#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "mapbake/core/image.hpp"
#include "mapbake/core/picture.hpp"

namespace mapbake {

/// Equal pixels side by side. A run starts where the one before it ends, and the first of a row at 0.
struct Run {
    int end = 0;
    std::uint32_t value = 0;

    bool operator==(const Run&) const = default;
};

/// A picture of labels (colours, ids or regions) as runs. A real map has about fifty times fewer runs than pixels,
/// so whatever can work on runs does. Neighbouring runs of a row always differ.
class RunImage {
public:
    RunImage() = default;
    explicit RunImage(int width) : width_(width) {}

    /// Extends the last row up to column `end`. The row is complete, and the next begins, when that is the width.
    void append(int end, std::uint32_t value) {
        if (runs_.size() > row_starts_.back() && runs_.back().value == value) {
            runs_.back().end = end;
        } else {
            runs_.push_back({end, value});
        }
        if (end == width_) row_starts_.push_back(runs_.size());
    }
    void append_rows(const RunImage& below);

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return static_cast<int>(row_starts_.size()) - 1; }
    [[nodiscard]] std::span<const Run> runs() const { return runs_; }
    [[nodiscard]] std::span<const Run> row(int y) const {
        return {runs_.data() + row_starts_[y], runs_.data() + row_starts_[y + 1]};
    }
    [[nodiscard]] std::uint32_t at(int x, int y) const {
        const auto runs = row(y);
        return std::partition_point(runs.begin(), runs.end(), [x](const Run& run) { return run.end <= x; })->value;
    }
    [[nodiscard]] std::uint32_t highest_value() const;
    /// Equal for equal pictures.
    [[nodiscard]] std::uint64_t fingerprint() const;

    /// The same picture with each value replaced by `replace(value)`.
    template <class Replace>
    [[nodiscard]] RunImage transformed(const Replace& replace) const {
        RunImage result(width_);
        result.runs_.reserve(runs_.size());
        for (const Run& run : runs_) result.append(run.end, replace(run.value));
        return result;
    }

    /// Calls `visit(y, start, run)` for every run, in reading order.
    template <class Visit>
    void for_each_run(const Visit& visit) const {
        for (int y = 0; y < height(); ++y) {
            int start = 0;
            for (const Run& run : row(y)) visit(y, std::exchange(start, run.end), run);
        }
    }

    bool operator==(const RunImage&) const = default;

private:
    int width_ = 0;
    std::vector<Run> runs_;
    std::vector<std::size_t> row_starts_{0};
};

/// Reads all of `source`. A pixel's value is its bytes in little-endian order: R + 256 G + 65536 B (+ 2^24 A).
/// `inspect` is shown the rows so far after each band, and may throw.
RunImage read_runs(RowSource& source, const std::function<void(const RunImage&)>& inspect = {});

/// The reverse of `read_runs`.
Picture to_picture(const RunImage& image, PixelFormat format);

/// Calls `visit(start, end, above, below)` for each stretch over which two rows both keep their values.
template <class Visit>
void for_each_overlap(std::span<const Run> upper, std::span<const Run> lower, const Visit& visit) {
    const Run* above = upper.data();
    const Run* below = lower.data();
    for (int start = 0; start < upper.back().end;) {
        const int end = std::min(above->end, below->end);
        visit(start, end, above->value, below->value);
        above += static_cast<int>(above->end == end);
        below += static_cast<int>(below->end == end);
        start = end;
    }
}

/// Calls `visit(a, b)` for pairs of different values that share an edge. A pair may come many times.
template <class Visit>
void for_each_contact(const RunImage& image, bool wrap, const Visit& visit) {
    const auto visit_if_different = [&](std::uint32_t a, std::uint32_t b) {
        if (a != b) visit(a, b);
    };
    for (int y = 0; y < image.height(); ++y) {
        const auto row = image.row(y);
        for (std::size_t i = 1; i < row.size(); ++i) visit(row[i - 1].value, row[i].value);
        if (wrap) visit_if_different(row.back().value, row.front().value);
        if (y == 0) continue;
        for_each_overlap(image.row(y - 1), row,
                         [&](int, int, auto above, auto below) { visit_if_different(above, below); });
    }
}

/// Sets `row[start]` to `row[end - 1]`, and may set up to 32 bytes after them. Writing whole vectors makes short runs
/// cheap, and the next run overwrites the excess.
template <class T>
void fill_run(T* row, int start, int end, T value) {
    constexpr int step = 32 / sizeof(T);
    for (int x = start; x < end; x += step) {
        for (int i = 0; i < step; ++i) row[x + i] = value;
    }
}

}  // namespace mapbake
