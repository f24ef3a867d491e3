#include "mapbake/import/contacts.hpp"

#include <algorithm>
#include <array>

#include "mapbake/core/parallel.hpp"

namespace mapbake {
namespace {

enum class InkAt : std::uint8_t { nowhere, near_by, border };

/// Tells ink from the blends of two shades.
class InkTest {
public:
    InkTest(Shade a, Shade b, int tolerance) : start_(channels_of(a)), along_(channels_of(b) - start_) {
        const float span = sum_of(along_ * along_);
        const auto noise = static_cast<float>((10 + 4 * tolerance) * (10 + 4 * tolerance));
        // Blending in linear light, sharpening and blurred hues all stray further where the contrast is greater.
        slack_ = noise + span / (tolerance > 0 ? 8.F : 16.F);
        per_span_ = 1 / (span + 1);
        are_alike_ = span < noise;
    }

    /// Of the pixels from `first` up to `end`, which are `pitch` apart.
    [[nodiscard]] bool finds_ink(const Shade* pixels, std::ptrdiff_t pitch, int first, int end) const {
        for (int i = first; i < end; ++i) {
            const Four offset = channels_of(pixels[i * pitch]) - start_;
            const Four off = offset - along_ * std::clamp(sum_of(offset * along_) * per_span_, 0.F, 1.F);
            if (sum_of(off * off) > slack_) return true;
        }
        return false;
    }

    /// At a border just before the pixel `at`, of `count`. Between like shades, it may be in the gap of a double line.
    [[nodiscard]] InkAt find_ink(bool must_be_thin, const Shade* pixels, std::ptrdiff_t pitch, int at,
                                 int count) const {
        if (finds_ink(pixels, pitch, at - 1, at + 1)) {
            const bool is_spread = must_be_thin && (finds_ink(pixels, pitch, std::max(at - 6, 0), at - 3) ||
                                                    finds_ink(pixels, pitch, at + 3, std::min(at + 6, count)));
            return is_spread ? InkAt::near_by : InkAt::border;
        }
        const bool is_near = are_alike_ && finds_ink(pixels, pitch, std::max(at - 4, 0), std::min(at + 4, count));
        return is_near ? InkAt::near_by : InkAt::nowhere;
    }

private:
    Four start_;
    Four along_;
    float slack_;
    float per_span_;
    bool are_alike_;
};

std::vector<Contact> find_contacts_in(RowRange rows, const Drawing& drawing, const RunImage& labels,
                                      const std::vector<Core>& cores, int tolerance) {
    ContactList band;
    std::vector<InkAt> last_ink;
    const auto add = [&](std::uint32_t a, std::uint32_t b, int length, const auto&... place) {
        const std::size_t index = band.find(a, b);
        Contact& contact = band.list[index];
        if (index == last_ink.size()) last_ink.emplace_back();
        // Once a border is long, every eighth pixel tells enough.
        const bool is_in_doubt = tolerance > 0
                                     ? contact.length < 64 && shade_gap(cores[a].shade, cores[b].shade) <= 2 * tolerance
                                     : cores[a].was_one_with(cores[b]);
        if (contact.length < 6 || is_in_doubt || contact.length % 8 + length >= 8)
            last_ink[index] =
                InkTest(cores[a].shade, cores[b].shade, tolerance).find_ink(cores[a].was_one_with(cores[b]), place...);
        contact.length += length;
        contact.inked += last_ink[index] != InkAt::nowhere ? length : 0;
        contact.loose += last_ink[index] == InkAt::near_by ? length : 0;
    };
    for (int y = rows.first; y < rows.end; ++y) {
        const auto runs = labels.row(y);
        for (std::size_t i = 1; i < runs.size(); ++i)
            add(runs[i - 1].value, runs[i].value, 1, drawing.row(y), 1, runs[i - 1].end, drawing.width());
        if (y == 0) continue;
        for_each_overlap(labels.row(y - 1), runs, [&](int from, int to, auto above, auto below) {
            if (above != below)
                add(above, below, to - from, drawing.row(0) + (from + to) / 2, drawing.width(), y, drawing.height());
        });
    }
    return std::move(band.list);
}

}  // namespace

std::size_t ContactList::find(std::uint32_t one, std::uint32_t other) {
    const auto [a, b] = std::minmax(one, other);
    std::uint32_t& recent = recent_[(a * 0x9E3779B1U + b * 0x85EBCA6BU) >> 22U];
    if (recent < list.size() && list[recent].a == a && list[recent].b == b) return recent;
    const auto [place, is_new] = places_.try_emplace(std::uint64_t{a} << 32U | b, list.size());
    if (is_new) list.push_back({a, b});
    return recent = static_cast<std::uint32_t>(place->second);
}

void ContactList::add(const Contact& part) {
    Contact& contact = list[find(part.a, part.b)];
    contact.length += part.length;
    contact.inked += part.inked;
    contact.loose += part.loose;
}

std::vector<Contact> find_contacts(const Drawing& drawing, const RunImage& labels, const std::vector<Core>& cores,
                                   int tolerance) {
    ContactList all;
    pipeline_in_batches(
        labels.height(), 160,
        [&](std::size_t first, std::size_t end, int /*worker*/) {
            return find_contacts_in({static_cast<int>(first), static_cast<int>(end)}, drawing, labels, cores,
                                    tolerance);
        },
        [&](const std::vector<Contact>& band) {
            for (const Contact& contact : band) all.add(contact);
        });
    // Without noise, only a line keeps two cores of one shade apart for long, however faint it is.
    for (Contact& contact : all.list) {
        if (cores[contact.a].was_one_with(cores[contact.b])) continue;
        if (tolerance == 0 && cores[contact.a].shade == cores[contact.b].shade &&
            (contact.length > 4 || contact.inked > 0))
            contact.inked = contact.length;
    }
    return std::move(all.list);
}

Crossings sample_crossings(const Drawing& drawing, const Cores& cores, int tolerance) {
    Crossings crossings;
    for (int y = 0; y < drawing.height(); y += 1 + drawing.height() / 64) {
        const auto runs = cores.labels.row(y);
        for (std::size_t i = 1; i + 1 < runs.size(); ++i) {
            const auto [start, left] = runs[i - 1];
            crossings.slight +=
                static_cast<int>(left != 0 && runs[i].value != 0 &&
                                 shade_gap(cores.list[left].shade, cores.list[runs[i].value].shade) <= 4 * tolerance);
            if (runs[i].value != 0 || left == runs[i + 1].value) continue;
            const Shade one = cores.list[left].shade;
            const Shade other = cores.list[runs[i + 1].value].shade;
            if (InkTest(one, other, tolerance).finds_ink(drawing.row(y), 1, start, runs[i].end)) {
                ++crossings.inked;
            } else {
                ++(shade_gap(one, other) <= 4 * tolerance ? crossings.slight : crossings.clear);
            }
        }
    }
    return crossings;
}

}  // namespace mapbake
