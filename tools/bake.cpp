#include "mapbake/bake/bake.hpp"

#include <fmt/core.h>

#include "common/field_options.hpp"
#include "common/source_options.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/raster/upscale.hpp"
#include "mapbake/scene/view.hpp"
#include "mapbake/vector/trace.hpp"

namespace {

using namespace mapbake;

double parse_scale(const std::string& text, bool is_vector) {
    const double scale =
        text.find_first_not_of("0123456789.") == std::string::npos ? parse_number(text).value_or(0) : 0;
    if (is_vector && (scale < View::least_scale || scale > View::greatest_scale)) {
        throw UsageError(fmt::format("--scale must be a number from {} to {}, not '{}'", View::least_scale,
                                     View::greatest_scale, text));
    }
    if (!is_vector && (text.size() != 1 || scale < 1 || scale > UpscaleOptions::max_scale)) {
        throw UsageError(fmt::format("--scale must be a whole number from 1 to {}, not '{}'; --vector takes any",
                                     UpscaleOptions::max_scale, text));
    }
    return scale;
}

void report(const BakeResult& result, tools::Tool& tool) {
    if (result.was_up_to_date) {
        const std::string rest = "; --verbose repeats its " + counted(result.warnings, "warning");
        tool.reporter.note(tool.output + " is up to date" + (result.warnings > 0 ? rest : ""));
    }
    tool.report_set_aside(result.set_aside);
    Diagnostics afterwards;
    for (const Path& picture : result.outdated)
        afterwards.warn("older-picture", {picture.string()}, "this is left from an earlier bake");
    tool.reporter.warnings(afterwards.warnings(), false);
}

}  // namespace

int main(int argc, char** argv) {
    tools::Tool tool("bake",
                     "Runs the whole chain, from a game folder or a plain source to textures and a map.\n"
                     "If nothing has changed since the last bake into DIR, nothing is done.",
                     {"mapbake bake samples/world -o out --scale 2",
                      "mapbake bake ~/eu4 ~/mods/my-mod -o out --date 1618.5.23 --style outline",
                      "mapbake bake provinces.png provinces.csv countries.csv -o out --vector --scale 4"});
    BakeRequest request{.scale_name = "1"};
    std::vector<std::string> fonts;
    bool has_no_names = false;
    tool.add_output("DIR", "The bake folder. Its files are replaced only if every stage succeeds");
    tools::SourceOptions source(tool);
    tool.text("--mode", "MODE", request.mode, "What to colour by: owner (default), province, or any attribute");
    source.add_join(tool);
    tool.add_style();
    tool.text("--scale", "N", request.scale_name, "Also write map@Nx.png, from 2 to 8 times the size");
    tool.flag("--vector", request.is_vector,
              "Also write borders.json and map.svg, and draw map@Nx.png from the curves, at any scale");
    tool.number("--tolerance", "PX", request.tolerance, 0, TraceOptions::max_tolerance,
                "With --vector: how far curves may stray, to be calmer (default: 0, which is lossless)");
    tool.texts("--font", "FILE", fonts, "With --vector: a font for the names; may be repeated");
    tool.flag("--no-names", has_no_names, "With --vector: draw no names");
    tools::FieldSettings field(tool);
    tool.add_force("Bake even if nothing has changed, and replace files that mapbake did not write");
    tool.add_device();
    tool.add_compression();
    return tool.run(argc, argv, [&] {
        for (const std::string option : {"--tolerance", "--font"}) {
            if (!request.is_vector && tool.was_given(option)) throw UsageError(option + " needs --vector");
        }
        request.scale = parse_scale(request.scale_name, request.is_vector);
        request.sources = source.sources();
        request.reading = source.options();
        request.folder = tool.output;
        request.style = tool.style;
        request.field = field.options();
        request.fonts = {fonts.begin(), fonts.end()};
        request.has_names = !has_no_names;
        request.device = tool.device_choice;
        request.compression = tool.compression();
        request.depfile = std::exchange(tool.depfile, {});
        request.is_forced = tool.is_forced();
        request.repeats_warnings = tool.is_strict() || tool.is_verbose();
        const auto end_stage = [&](std::string_view stage) {
            tool.lap(stage);
            tool.settle_warnings();
        };
        report(bake(request, tool.diagnostics, {end_stage, [&](Device& device) { tool.watch(device); }}), tool);
    });
}
