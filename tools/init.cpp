#include <fmt/core.h>

#include "common/tool.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/io/image_file.hpp"
#include "mapbake/world/plain/extend_table.hpp"
#include "mapbake/world/province_image.hpp"

int main(int argc, char** argv) {
    using namespace mapbake;
    tools::Tool tool(
        "init",
        "Writes a provinces.csv with a row for each colour of an image. If the table exists, adds the colours\n"
        "that it lacks, and keeps every id and edit.",
        {"mapbake init my-map/provinces.png", "mapbake init sketch.bmp -o tables/provinces.csv"});
    std::string image_path;
    tool.text("IMAGE", "", image_path, "A PNG or BMP with one colour for each province", tools::required);
    tool.add_output("FILE", "The table (default: provinces.csv beside the image), or - for standard output",
                    tools::Tool::Need::optional);
    return tool.run(argc, argv, [&] {
        if (tool.output.empty()) tool.output = Path(image_path).replace_filename("provinces.csv").string();
        ImageFile image(image_path);
        const RunImage colors = read_province_colors(image, Transparency::keep);
        const bool exists = tool.output != "-" && std::filesystem::is_regular_file(tool.output);
        const ExtendedTable table =
            extend_province_table(tool.output, exists ? read_file(tool.output) : "", colors, tool.diagnostics);
        tool.settle_warnings();
        if (table.added_rows > 0) write_file(tool.output, table.text);
        tool.reporter.note(
            fmt::format("{}: {} added, {} kept", tool.output, counted(table.added_rows, "province"), table.kept_rows));
        tool.lap("extend the table");
    });
}
