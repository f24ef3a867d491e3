#include "mapbake/check/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "mapbake/core/text.hpp"
#include "mapbake/io/encoding.hpp"
#include "mapbake/io/image_file.hpp"
#include "mapbake/io/json_writer.hpp"
#include "mapbake/io/png_writer.hpp"
#include "mapbake/platform/files.hpp"
#include "mapbake/textures/match_colors.hpp"

namespace mapbake {
namespace {

std::string as_utf8(std::string_view bytes) {
    return decode_text(bytes, Encoding::utf8);
}

std::string escape_for_github(std::string_view text, std::string_view also = "") {
    std::string escaped;
    for (const char c : as_utf8(text)) {
        const bool is_special = c == '%' || c == '\r' || c == '\n' || also.find(c) != std::string_view::npos;
        const bool is_control = static_cast<unsigned char>(c) < ' ';
        escaped += is_special ? fmt::format("%{:02X}", c) : std::string(1, is_control ? '?' : c);
    }
    return escaped;
}

void paint(std::uint8_t* row, int width, int start, int end, Rgb color) {
    for (int x = std::max(start, 0); x < std::min(end, width); ++x) {
        row[3 * x] = color.r;
        row[3 * x + 1] = color.g;
        row[3 * x + 2] = color.b;
    }
}

/// Rings of one colour, by their centres from the top.
struct Rings {
    Rgb color;
    std::vector<Pixel> centers;

    void paint_row(int y, std::uint8_t* row, int width) const {
        const int inner = std::clamp(width / 400, 5, 24);
        const int outer = inner + std::max(2, inner / 3);
        auto center = std::ranges::lower_bound(centers, y - outer, {}, &Pixel::y);
        for (; center != centers.end() && center->y <= y + outer; ++center) {
            const int dy = center->y - y;
            const auto reach = [&](int radius) {
                return static_cast<int>(std::lround(std::sqrt(std::max(0, radius * radius - dy * dy))));
            };
            paint(row, width, center->x - reach(outer), center->x - reach(inner) + 1, color);
            paint(row, width, center->x + reach(inner), center->x + reach(outer) + 1, color);
            if (dy == 0) paint(row, width, center->x, center->x + 1, color);
        }
    }
};

Rings rings_for(const Report& report, Severity severity, Rgb color) {
    Rings rings{color};
    for (const Finding& finding : report.findings) {
        if (finding.severity == severity && finding.pixel) rings.centers.push_back(*finding.pixel);
    }
    std::ranges::sort(rings.centers, {}, &Pixel::y);
    return rings;
}

}  // namespace

std::string summary_of(const Report& report) {
    std::string text =
        counted(report.count(Severity::error), "error") + ", " + counted(report.count(Severity::warning), "warning");
    if (!report.world.game.empty()) text += " for " + report.world.game;
    if (const std::size_t notes = report.count(Severity::note))
        text += fmt::format("; the base has {} of its own", counted(notes, "finding"));
    return text;
}

std::string to_json(const Report& report) {
    JsonWriter json(2);
    json.begin_object().key("format").integer(1).key("game").string_or_null(report.world.game);
    json.key("errors").integer(static_cast<std::int64_t>(report.count(Severity::error)));
    json.key("warnings").integer(static_cast<std::int64_t>(report.count(Severity::warning)));
    json.key("findings").begin_array();
    for (const Finding& finding : report.findings) {
        json.begin_object().key("severity").string(name_of(finding.severity)).key("code").string(finding.code);
        json.key("message").string(as_utf8(finding.message)).key("file").string_or_null(as_utf8(finding.where.file));
        if (finding.where.line > 0) json.key("line").integer(finding.where.line);
        if (finding.where.column > 0) json.key("column").integer(finding.where.column);
        if (finding.pixel) json.key("x").integer(finding.pixel->x).key("y").integer(finding.pixel->y);
        json.end_object();
    }
    return json.end_array().end_object().take();
}

std::string to_github_annotations(const Report& report) {
    const Path here = platform::working_folder();
    std::string text;
    for (const Finding& finding : report.findings) {
        if (finding.severity == Severity::note) continue;
        const Location& where = finding.where;
        text += fmt::format("::{} ", name_of(finding.severity));
        if (!where.file.empty()) {
            const Path file = (here / where.file).lexically_normal().lexically_proximate(here);
            text += fmt::format("file={},", escape_for_github(file.generic_string(), ":,"));
        }
        if (where.line > 0) text += fmt::format("line={},", where.line);
        if (where.column > 0) text += fmt::format("col={},", where.column);
        text += fmt::format("title={}::{}\n", finding.code, escape_for_github(finding.message));
    }
    return text + fmt::format("::notice title=mapbake check::{}\n", summary_of(report));
}

void write_findings_picture(OutputFile& file, const Report& report, Storage& storage) {
    ImageFile image(report.world.images.at("provinces"), storage, Channels::provinces);
    const RunImage colors = read_colors(report.world, image);
    IdMap water;
    for (const Province& province : report.world.provinces) {
        if (is_water(province.kind))
            water.set(province.id == report.world.transparent_id ? transparent_color : province.color.packed(), 1);
    }
    const RunImage pale = colors.transformed([&](std::uint32_t color) {
        return mix(Rgb::unpack(color), Rgb::hex(water.get(color) != 0 ? 0xc4dcf0 : 0xffffff), 0.82).packed();
    });
    const Rings warnings = rings_for(report, Severity::warning, Rgb::hex(0xf09000));
    const Rings errors = rings_for(report, Severity::error, Rgb::hex(0xd00020));
    const int width = pale.width();
    write_png(file, picture_by_rows({width, pale.height()}, [&](int y, std::uint8_t* row) {
                  int start = 0;
                  for (const Run& run : pale.row(y))
                      paint(row, width, std::exchange(start, run.end), run.end, Rgb::unpack(run.value));
                  warnings.paint_row(y, row, width);
                  errors.paint_row(y, row, width);
              }));
}

}  // namespace mapbake
