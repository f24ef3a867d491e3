#include "mapbake/series/timelapse.hpp"

#include <fmt/core.h>

#include "common/look_options.hpp"
#include "common/series_tool.hpp"
#include "common/source_options.hpp"
#include "mapbake/coloring/map_modes.hpp"
#include "mapbake/vector/trace.hpp"
#include "mapbake/world/history.hpp"

namespace {

using namespace mapbake;

bool is_animation(const Path& output) {
    const std::string extension = to_lower(output.extension().string());
    for (const char* other : {".gif", ".svg", ".jpg", ".webp", ".avif", ".mp4", ".webm", ".mkv", ".mov", ".avi"}) {
        if (extension == other)
            throw UsageError(fmt::format(
                "the animation is a .png; for {}, write frames into a folder and give those to FFmpeg", other));
    }
    return extension == ".png" || extension == ".apng";
}

/// The provinces that the countries hold on any of about ten of the dates, or else on the first that has some.
std::vector<bool> focus_over_time(const SceneMaker& maker, const Timelapse& timelapse,
                                  const std::vector<std::string>& names) {
    std::vector<bool> is_focused(maker.scene().palette.size());
    const std::size_t count = names.empty() ? 0 : timelapse.dates.size();
    bool has_any = false;
    for (std::size_t index = 0; index < count; ++index) {
        if (has_any && index % (count / 10 + 1) != 0 && index + 1 < count) continue;
        timelapse.go_to(timelapse.dates[index]);
        const std::vector<bool> is_held = provinces_of(maker.map(), names, true);
        for (std::size_t id = 0; id < is_held.size(); ++id) is_focused[id] = is_focused[id] || is_held[id];
        has_any = std::find(is_focused.begin(), is_focused.end(), true) != is_focused.end();
    }
    if (count > 0 && !has_any) throw UsageError(fmt::format("{} has no land on any of these dates", join(names, ", ")));
    return is_focused;
}

SeriesTally write_as_frames(tools::Tool& tool, SceneMaker& maker, const Timelapse& timelapse, Device& device,
                            const SeriesOptions& options) {
    OutputFolder& folder = tool.outputs().folder(tool.output, frame_folder_rules(tool.is_forced()));
    tool.targets = {(folder.path() / frame_table_name).string()};
    return write_frames(folder, maker, timelapse, device, options);
}

SeriesTally write_as_animation(tools::Tool& tool, SceneMaker& maker, const Timelapse& timelapse, Device& device,
                               const SeriesOptions& options) {
    const Path path = platform::is_link(tool.output) ? platform::real_path(tool.output) : Path(tool.output);
    OutputFolder& folder = tool.outputs().folder(path.parent_path(), animation_folder_rules(tool.is_forced()));
    return write_animation(folder, path.filename().string(), maker, timelapse, device, options);
}

}  // namespace

int main(int argc, char** argv) {
    tools::Tool tool(
        "timelapse", "Draws history from one date to another, as numbered frames or one animated PNG.",
        {"mapbake timelapse samples/world -o history.png --to 1820 --every 5y",
         "mapbake timelapse ~/eu4 -o frames --from 1444.11.11 --to 1821.1.1 --crop 2550,250,1000,700 --width 1920",
         "parallel mapbake timelapse ~/eu4 -o frames --to 1821 --shard {}/4 ::: 1 2 3 4"});
    std::string to;
    std::string every = "1y";
    std::string typed_mode;
    double tolerance = 0;
    bool has_no_caption = false;
    Timelapse timelapse;
    tool.add_output("OUT", "A folder for the frames, or a .png for an animation. Frames that are up to date are kept");
    tools::SourceOptions source(tool, "--from", "The first day (default: the game's or mod's start date)");
    tool.text("--to", "Y.M.D", to, "The last day", tools::required);
    tool.text("--every", "STEP", every, "Years, months or days, as in 5y, 6m or 10d (default: 1y)");
    tool.number("--fps", "N", timelapse.frames_in_second, 0.1, 60, "An animation's frames in a second (default: 10)");
    tool.flag("--no-caption", has_no_caption, "Leave the date out");
    tool.text("--mode", "MODE", typed_mode, "What to colour by: owner (default), or any attribute");
    source.add_join(tool);
    tool.number("--tolerance", "PX", tolerance, 0, TraceOptions::max_tolerance,
                "How far curves may stray, to be calmer (default: 0)");
    tools::FrameOptions frame(tool);
    tools::LookOptions look(tool);
    tools::SeriesTool series(tool, "frame");
    return tool.run(argc, argv, [&] {
        frame.check();
        const SeriesOptions options = series.options();
        const bool is_one_file = is_animation(tool.output);
        const Date last = parse_typed_date(to);
        const Style style = look.style();
        History history(source.sources(), source.options(), tool.diagnostics, tool.storage());
        MapParts parts{.world = history.first()};
        if (!parts.world.date)
            throw InputError({source.sources().front().string()},
                             "this source has no history to show: give it a history.csv");
        timelapse.dates = frame_dates(source.options().date.value_or(*parts.world.date), last, every);
        tool.lap("read the sources");

        parts.textures = make_textures(parts.world, typed_mode, style.fill, tool.diagnostics, tool.storage());
        const Lookup& lookup = parts.textures.lookup;
        parts.borders = trace(lookup.ids, {lookup.wrap, tolerance});
        SceneMaker maker(parts, style, look.highlighted(), tool.diagnostics, tool.storage());
        timelapse.go_to = [&](Date date) {
            Diagnostics found;
            parts.world = history.at(date, found);
            parts.textures.palette = make_palette(parts.world, lookup.ids, parts.textures.mode, style.fill, {}, found);
            maker.recolor();
            history.tell_new(found);
        };
        timelapse.layout = frame.layout(lookup, focus_over_time(maker, timelapse, frame.focus()));
        timelapse.has_caption = !has_no_caption;
        timelapse.before_writing = [&] { series.settle_warnings(); };
        tool.lap("trace");
        const auto device = tool.open_device();
        series.report((is_one_file ? write_as_animation : write_as_frames)(tool, maker, timelapse, *device, options));
        if (is_one_file && options.shard.count > 1)
            tool.reporter.note(fmt::format("once every shard is in {}, run this without --shard to join them",
                                           parts_folder(tool.output)));
        tool.lap("draw and write the frames");
    });
}
