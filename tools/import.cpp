#include <fmt/core.h>

#include <algorithm>
#include <climits>

#include "common/encoding_option.hpp"
#include "common/tool.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/import/picture_draft.hpp"
#include "mapbake/import/save_source.hpp"
#include "mapbake/import/shapes/foreign_formats.hpp"
#include "mapbake/import/shapes/shapes_draft.hpp"
#include "mapbake/io/decoders/picture_file.hpp"

namespace {

using namespace mapbake;

/// A draft, and what to tell the user of how it was found.
struct Import {
    SourceDraft draft;
    std::vector<std::string> notes;
};

Import import_drawing(const Path& path, const PictureOptions& options, const std::string& encoding, tools::Tool& tool) {
    const Path file = find_picture(path, tool.storage(), tool.diagnostics);
    auto [draft, found] = draft_picture(*open_picture(file, tool.storage(), tool.diagnostics), file, tool.output,
                                        options, encoding, tool.storage(), tool.diagnostics);
    std::vector<std::string> notes{fmt::format("{}: {}", path.string(), describe(found))};
    if (!options.rule)
        notes.back() += found.rule == ProvinceRule::colors ? " (or give --as outlines)" : " (or give --as colors)";
    if (found.uses_palette) notes.push_back(fmt::format("the colours are those of {}", draft.table_file));
    if (found.shared_pixels > 0) {
        notes.push_back(fmt::format("{} of lines, soft edges, lettering and specks went to the provinces beside them",
                                    counted(found.shared_pixels, "pixel")));
    }
    if (found.lost_colors > 0) {
        notes.push_back(
            fmt::format("that includes {} in a colour of its own; --min-area 1 keeps small ones, and a "
                        "table beside the picture keeps any that it lists",
                        found.lost_colors == 1 ? "an area" : fmt::format("{} areas, each", found.lost_colors)));
    }
    if (found.joined_areas > 0 && !found.uses_palette)
        notes.push_back(fmt::format("{} joined another of the same colour", counted(found.joined_areas, "area")));
    return {std::move(draft), std::move(notes)};
}

class ShapesImporter {
public:
    explicit ShapesImporter(tools::Tool& tool) : tool_(tool) {
        tool.section("For shapes");
        tool.integer("--width", "PX", width_, 1, limits::image_side,
                     "The map's width (default: enough for the small provinces)");
        tool.text("--by", "FIELD", options_.by, "Make one province of the features that share this property");
        tool.text("--name", "FIELD", options_.name, "The property that has the names (default: a guess)");
        tool.text("--owner", "FIELD", options_.owner, "The property that has the countries (default: a guess)");
        tool.choice("--coordinates", {coordinate_names.begin(), coordinate_names.end()}, coordinates_,
                    "Longitudes and latitudes, or a plane (default: as the file and their range suggest)");
        tool.reporter.advise("guessed-coordinates", "--coordinates and --width change that");
        tool.reporter.advise("guessed-fields", "--by, --name and --owner choose others");
        tool.reporter.advise("map-wraps", "bake it with --wrap");
        tool.reporter.advise("map-too-small", "give more --width");
        tool.reporter.advise("too-many-crossings", "give less --width");
    }

    Import import(const Path& path) {
        if (width_ > 0) options_.width = width_;
        if (const auto* const name = std::ranges::find(coordinate_names, coordinates_); name != coordinate_names.end())
            options_.coordinates = static_cast<shapes::Coordinates>(name - coordinate_names.begin());
        auto [draft, remarks] = shapes::draft_shapes(path, options_, tool_.storage(), tool_.diagnostics);
        Import result{std::move(draft)};
        for (const auto& [text, code] : remarks) result.notes.push_back(tool_.reporter.with_advice({}, text, code));
        return result;
    }

private:
    static constexpr std::array<const char*, 3> coordinate_names{"degrees", "y-up", "y-down"};

    tools::Tool& tool_;
    shapes::ShapeOptions options_;
    int width_ = 0;
    std::string coordinates_;
};

void refuse_options(const tools::Tool& tool, std::initializer_list<const char*> names, std::string_view input) {
    for (const char* name : names) {
        if (tool.was_given(name)) throw UsageError(fmt::format("{} is not for {}", name, input));
    }
}

void save(const Import& import, const std::string& encoding, tools::Tool& tool) {
    const auto [settled, image_file, table_file] = save_source(
        tool.outputs(), tool.output, import.draft, {tool.compression(), tool.is_forced(), encoding}, tool.diagnostics);
    tool.targets = {image_file.string()};
    tool.commit();
    for (const std::string& note : import.notes) tool.reporter.note(note);
    tool.reporter.note(fmt::format("{}: {}; {} new, {} kept", table_file.string(),
                                   counted(import.draft.provinces.size(), "province"), settled.added_rows,
                                   settled.kept_rows));
    if (settled.added_water > 0)
        tool.reporter.note(fmt::format("{} taken for water; the column 'kind' says which",
                                       counted(settled.added_water, "new province")));
    if (settled.edited_cells > 0)
        tool.reporter.note(
            fmt::format("{} kept as edited, and not as imported", counted(settled.edited_cells, "cell")));
    if (settled.differing_cells > 0)
        tool.reporter.note(fmt::format("{} kept, and not as imported: the folder has no record of what was edited",
                                       counted(settled.differing_cells, "cell")));
    for (const CarriedFile& file : import.draft.carried)
        tool.reporter.note(fmt::format("copied {} from beside the picture", file.name));
}

}  // namespace

int main(int argc, char** argv) {
    tools::Tool tool(
        "import",
        "Turns a drawing or polygons into a plain source: one exact colour for each province, and a table of them.\n"
        "Run again after a redraw, it keeps the ids and edits of the provinces that are still there.",
        {"mapbake import sketch.jpg -o my-map", "mapbake import atlas.png -o my-map --as outlines --min-area 200",
         "mapbake import counties.geojson -o my-map --owner state"});
    std::string path;
    std::string division;
    int min_area = 0;
    tool.text("FILE", "", path, "A picture (PNG, BMP, JPEG, GIF or WebP) or shapes (GeoJSON or TopoJSON)",
              tools::required);
    tool.add_output("FOLDER", "Gets provinces.png, provinces.csv and countries.csv");
    tool.choice("--as", {"colors", "outlines"}, division,
                "Whether each colour is a province, or each enclosed area (default: as the picture suggests)");
    tool.integer("--min-area", "PX", min_area, 1, INT_MAX,
                 "Give smaller areas to their neighbours (default: what is a speck in this picture)");
    tool.add_force("Also replace a provinces.png that was painted on, that import did not write, or of another map");
    tool.reporter.advise("other-map", "choose another -o, or give --force to add them as new rows");
    tool.add_compression();
    const tools::EncodingOption encoding(tool);
    ShapesImporter shapes_importer(tool);
    return tool.run(argc, argv, [&] {
        if (tool.output == "-") throw UsageError("the output is a folder, so it cannot be standard output");
        PictureOptions options;
        if (!division.empty()) options.rule = division == "colors" ? ProvinceRule::colors : ProvinceRule::outlines;
        if (min_area > 0) options.min_area = min_area;
        const bool has_shapes = shapes::holds_shapes(path, tool.storage());
        if (has_shapes) refuse_options(tool, {"--as", "--min-area"}, "shapes");
        if (!has_shapes) refuse_options(tool, {"--width", "--by", "--name", "--owner", "--coordinates"}, "pictures");
        const Import import =
            has_shapes ? shapes_importer.import(path) : import_drawing(path, options, encoding.name(), tool);
        tool.lap("find the provinces");
        save(import, encoding.name(), tool);
        tool.lap("write the source");
    });
}
