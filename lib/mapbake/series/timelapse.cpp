#include "mapbake/series/timelapse.hpp"

#include <fmt/core.h>

#include "mapbake/core/limits.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/io/apng.hpp"
#include "mapbake/io/png_mark.hpp"
#include "mapbake/labels/legend.hpp"
#include "mapbake/platform/files.hpp"
#include "mapbake/series/canvas.hpp"
#include "mapbake/series/fingerprints.hpp"

namespace mapbake {
namespace {

/// How long an animation rests on its last frame.
constexpr double closing_seconds = 2;

/// `parts` is empty, or a subfolder's name and a slash.
std::string frame_name(const std::string& parts, std::size_t index) {
    return fmt::format("{}frame-{:05}.png", parts, index + 1);
}

/// Removes our frames from the one at `first` on.
void remove_frames(OutputFolder& folder, const std::string& parts, std::size_t first) {
    for (const FolderEntry& entry : platform::list_folder(folder.path() / parts)) {
        const std::int64_t number = parse_integer(leading_digits(trim(entry.name, "frame-"))).value_or(0);
        if (std::cmp_greater(number, first) && entry.name == frame_name("", number - 1))
            folder.remove(parts + entry.name);
    }
}

/// Goes through one shard's frames, which follow each other so that little changes between them.
class FrameRenderer {
public:
    FrameRenderer(SceneMaker& maker, const Timelapse& timelapse, Device& device, const SeriesOptions& options,
                  bool keeps_changes)
        : maker_(maker),
          timelapse_(timelapse),
          options_(options),
          first_(timelapse.dates.size() * (options.shard.number - 1) / options.shard.count),
          end_(timelapse.dates.size() * options.shard.number / options.shard.count),
          static_hash_(static_fingerprint(maker.scene(), options)),
          canvas_(maker.scene(), checked(timelapse.layout.view), device, keeps_changes) {}

    /// `make` says whether it wrote the frame.
    SeriesTally for_each_frame(const std::function<bool(std::size_t index)>& make) const {
        SeriesTally tally;
        for (std::size_t index = first_; index < end_; ++index) {
            ++(make(index) ? tally.written : tally.kept);
            if (options_.progress)
                options_.progress(tally.written + tally.kept, static_cast<std::int64_t>(end_ - first_));
        }
        return tally;
    }

    /// Sets the scene of a frame, and gives its fingerprint.
    const std::string& show(std::size_t index) {
        if (std::exchange(shown_, index) == index) return fingerprint_;
        timelapse_.go_to(timelapse_.dates[index]);
        maker_.add_text(timelapse_.layout);
        const View& view = timelapse_.layout.view;
        if (timelapse_.has_caption) {
            const double pitch = std::max(std::sqrt(1.0 * view.width * view.height) / 26, 20.0) / view.scale;
            const Panel panel(maker_.font(), to_string(timelapse_.dates[index]), {}, pitch, Box::endless);
            const Vec corner = Vec{view.box().left, view.box().top} + Vec{pitch, pitch} * 0.4;
            maker_.add_layer({"caption", LayerLevel::frame, panel.ink(corner, maker_.scene().style.legend)});
        }
        timelapse_.before_writing();
        return fingerprint_ = picture_fingerprint(static_hash_, maker_.scene(), view);
    }

    Canvas& draw(std::size_t index) {
        if (std::exchange(drawn_, index) == index) return canvas_;
        show(index);
        canvas_.draw(maker_.scene());
        return canvas_;
    }

private:
    static const View& checked(const View& view) {
        if (std::int64_t{view.width} * view.height > limits::frame_pixels)
            throw UsageError(fmt::format("a frame would be {}x{} pixels; the limit is {} in all", view.width,
                                         view.height, limits::frame_pixels));
        return view;
    }

    SceneMaker& maker_;
    const Timelapse& timelapse_;
    const SeriesOptions& options_;
    std::size_t first_;
    std::size_t end_;
    std::uint64_t static_hash_;
    Canvas canvas_;
    std::string fingerprint_;
    std::size_t shown_ = SIZE_MAX;
    std::size_t drawn_ = SIZE_MAX;
};

}  // namespace

std::vector<Date> frame_dates(Date from, Date to, std::string_view every) {
    const std::string typed = to_lower(trim(every));
    const std::string_view digits = leading_digits(typed);
    const std::string_view unit = trim(std::string_view(typed).substr(digits.size()));
    const std::int64_t step = digits.empty() ? 1 : parse_integer(digits).value_or(0);
    const auto is = [&](std::string_view word) { return !unit.empty() && word.starts_with(unit); };
    if (step < 1 || step > 1'000'000 || !(is("years") || is("months") || is("days")))
        throw UsageError(fmt::format("'{}' is not a step: write years, months or days, as in 5y, 6m or 10d", every));
    if (to < from)
        throw UsageError(
            fmt::format("the timelapse would end, on {}, before it starts, on {}", to_string(to), to_string(from)));
    std::vector<Date> dates;
    for (Date date = from; date < to;) {
        dates.push_back(date);
        if (dates.size() >= limits::frames)
            throw UsageError(fmt::format("that would be more than {} frames: take longer steps", limits::frames));
        const std::int64_t steps = step * std::ssize(dates);
        date = is("days") ? from.after_days(steps) : from.after_months(steps * (is("years") ? 12 : 1));
    }
    dates.push_back(to);
    return dates;
}

SeriesTally write_frames(OutputFolder& folder, SceneMaker& maker, const Timelapse& timelapse, Device& device,
                         const SeriesOptions& options) {
    folder.check(frame_table_name);
    FrameRenderer renderer(maker, timelapse, device, options, false);
    const SeriesTally tally = renderer.for_each_frame([&](std::size_t index) {
        const ImageNotes notes{{drawn_note, renderer.show(index)}};
        const std::string name = frame_name("", index);
        if (drawn_at(folder, name) == note(notes, drawn_note)) return false;
        folder.publish(name, [&](OutputFile& file) {
            renderer.draw(index).write_png(file, {options.compression, notes});
        });
        return true;
    });
    remove_frames(folder, "", timelapse.dates.size());
    std::string table(frame_table_start);
    for (std::size_t index = 0; index < timelapse.dates.size(); ++index)
        table += fmt::format("{},{}\n", frame_name("", index), to_string(timelapse.dates[index]));
    folder.write(frame_table_name, table);
    return tally;
}

SeriesTally write_animation(OutputFolder& folder, const std::string& name, SceneMaker& maker,
                            const Timelapse& timelapse, Device& device, const SeriesOptions& options) {
    folder.check(name);
    const std::string parts = parts_folder(name) + '/';
    FrameRenderer renderer(maker, timelapse, device, options, true);
    const SeriesTally tally = renderer.for_each_frame([&](std::size_t index) {
        std::string drawn = index > 0 ? renderer.show(index - 1) : "";
        const std::string part = frame_name(parts, index);
        const std::string drawn_before = drawn_at(folder, part);
        // The frame before must be on the canvas, and that is cheapest while its scene is still set.
        if (index > 0 && drawn_before.empty()) renderer.draw(index - 1);
        drawn += renderer.show(index);
        if (drawn_before == drawn) return false;
        if (index > 0) renderer.draw(index - 1);
        const Canvas::Patch patch = renderer.draw(index).changes();
        const ImageNotes notes{
            {drawn_note, drawn}, {"left", std::to_string(patch.left)}, {"top", std::to_string(patch.top)}};
        folder.publish(part, [&](OutputFile& file) { write_png(file, patch.picture, {options.compression, notes}); });
        return true;
    });
    if (options.shard.count > 1) return tally;
    std::vector<AnimationFrame> frames;
    for (std::size_t index = 0; index < timelapse.dates.size(); ++index) {
        const Path part = folder.path() / frame_name(parts, index);
        const ImageNotes notes = png_mark_at(part).notes;
        const auto place = [&](std::string_view edge) {
            return static_cast<int>(parse_integer(note(notes, edge)).value_or(0));
        };
        frames.push_back({part, place("left"), place("top"), 1 / timelapse.frames_in_second});
    }
    frames.back().seconds = std::max(frames.back().seconds, closing_seconds);
    write_apng(folder.open(name), frames, maker.scene().style.fill.transparent_sea);
    remove_frames(folder, parts, 0);
    return tally;
}

}  // namespace mapbake
