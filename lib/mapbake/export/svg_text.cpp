#include "mapbake/export/svg_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "mapbake/core/text.hpp"

namespace mapbake::svg {

std::string escaped(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 7> entities{{{"&", "&amp;"},
                                                                                     {"<", "&lt;"},
                                                                                     {">", "&gt;"},
                                                                                     {"\"", "&quot;"},
                                                                                     {"'", "&apos;"},
                                                                                     {"\uFFFE", " "},
                                                                                     {"\uFFFF", " "}}};
    std::string result;
    while (!text.empty()) {
        const auto* const entity =
            std::ranges::find_if(entities, [&](const auto& each) { return text.starts_with(each.first); });
        if (entity != entities.end()) {
            result += entity->second;
        } else {
            result += static_cast<unsigned char>(text[0]) < ' ' ? ' ' : text[0];
        }
        text.remove_prefix(entity != entities.end() ? entity->first.size() : 1);
    }
    return result;
}

std::string as_name(std::string_view text) {
    std::string name;
    for (const unsigned char c : text) {
        name += c >= 0x80 || std::isalnum(c) != 0 || c == '-' || c == '_' ? std::string(1, static_cast<char>(c))
                                                                          : fmt::format("_{:02x}", c);
    }
    return escaped(name);
}

PathText::PathText(int decimals) : decimals_(decimals) {
    for (int digits = decimals; digits < 3; ++digits) step_ *= 10;
}

int PathText::rounded(int value) const {
    return (value + (value < 0 ? -step_ : step_) / 2) / step_;
}

void PathText::add_curve(Point start, const Curve& curve) {
    const auto [first, second, end] = curve;
    // A quadratic curve is shorter to write. It strays by a 21st of this, which may be one step of the rounding, or one
    // and a half of the coarse steps that simplified borders get.
    const Point twist = end - start + (first - second) * 3;
    if (dot(twist, twist) > std::int64_t{decimals_ == 1 ? 900 : 400} * step_ * step_)
        return command('c', {first, second, end});
    const Point handle = (first - start + second - end) * 3 + (start + end) * 2;
    command('q', {{handle.x / 4, handle.y / 4}, end});
}

void PathData::add(ArcRef ref) {
    if (std::exchange(junction_, borders_.start_of(~ref)) != borders_.start_of(ref) || size() == 0)
        command('m', {borders_.junctions[borders_.start_of(ref)]});
    borders_.for_each_curve(ref, [&](Point start, const Curve& curve) {
        curve.is_line() ? command('l', {curve.end}) : add_curve(start, curve);
    });
}

void PathData::add_rings(std::span<const Face> faces) {
    for (const Face& face : faces) {
        for (const Ring& ring : face.rings) {
            junction_ = -1;
            for (const ArcRef ref : ring) add(ref);
            command('z', {});
        }
    }
}

std::string PathText::take() {
    at_ = {};
    letter_ = 0;
    return std::exchange(text_, {});
}

void PathText::command(char letter, std::initializer_list<Point> points) {
    // A letter that repeats may be left out, but after a move that would mean a line.
    bool needs_gap = std::exchange(letter_, letter) == letter && letter != 'm';
    std::array<char, 1 + 6 * (1 + longest_decimal)> text{letter};
    char* const first = text.data() + (needs_gap ? 1 : 0);
    char* out = text.data() + 1;
    const int unit = units_per_pixel / step_;
    const Point origin = at_;
    for (const Point point : points) {
        at_ = {rounded(point.x), rounded(point.y)};
        for (const int value : {at_.x - origin.x, at_.y - origin.y}) {
            // A sign, or a second point, ends the number before it.
            const bool is_fraction = value != 0 && std::abs(value) < unit;
            *out = value < 0 ? '-' : ' ';
            out += value < 0 || (needs_gap && !(has_fraction_ && is_fraction)) ? 1 : 0;
            // The 0 before a point is written over the last character, which is then put back.
            const char last = out[-1];
            char* const start = out - (is_fraction ? 1 : 0);
            char* const end = write_decimal(start, std::abs(value), decimals_);
            out[-1] = last;
            out = end;
            has_fraction_ = value % unit != 0;
            needs_gap = true;
        }
    }
    text_.append(first, out - first);
}

}  // namespace mapbake::svg
