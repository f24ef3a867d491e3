#include <fmt/core.h>

#include "common/tool.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/io/image_file.hpp"
#include "mapbake/world/drawing_signs.hpp"
#include "mapbake/world/plain/extend_table.hpp"
#include "mapbake/world/plain/plain_source.hpp"
#include "mapbake/world/province_image.hpp"

namespace {

using namespace mapbake;

/// A new provinces.csv would hide the table that its folder has under another spelling.
Path table_to_extend(const Path& image, const Path& named, Storage& storage) {
    Path wanted = named.empty() ? Path(image).replace_filename("provinces.csv") : named;
    if (to_lower(wanted.stem().string()) == "countries")
        throw UsageError(fmt::format("{} is the name of a source's table of countries", wanted.filename().string()));
    // A path such as `new/../table.csv` leads nowhere until its folders are made.
    if (!storage.exists(wanted) && storage.exists(platform::real_path(wanted))) return platform::real_path(wanted);
    const std::string name = to_lower(wanted.filename().string());
    if ((name != "provinces.csv" && name != "provinces.tsv") || storage.exists(wanted)) return wanted;
    Diagnostics unheeded;
    GameFiles folder({wanted.has_parent_path() ? wanted.parent_path() : "."}, storage, unheeded);
    const auto used = find_province_table(folder);
    if (used && !named.empty())
        throw UsageError(fmt::format("that folder's table is {}, which a new one could hide", used->string()));
    return used.value_or(wanted);
}

}  // namespace

int main(int argc, char** argv) {
    tools::Tool tool(
        "init",
        "Writes a provinces.csv with a row for each colour of an image. If the table exists, adds the colours\n"
        "that it lacks, and keeps every id and edit.",
        {"mapbake init my-map/provinces.png", "mapbake init sketch.bmp -o tables/provinces.csv"});
    std::string image_path;
    tool.text("IMAGE", "", image_path, "A PNG or BMP with one colour for each province", tools::required);
    tool.add_output("FILE", "The table (default: provinces.csv beside the image), or - for standard output",
                    tools::Tool::Need::optional);
    bool is_as_is = false;
    tool.flag("--as-is", is_as_is, "Take each colour as a province, even if the image looks like a drawing");
    return tool.run(argc, argv, [&] {
        Storage& storage = tool.storage();
        ImageFile image(image_path, storage, Channels::provinces);
        const RunImage colors = read_province_colors(image, Transparency::keep, image_path);
        const std::string file = table_to_extend(image_path, tool.output, storage).string();
        const FileType type = file == "-" ? FileType::other : storage.type_of(file);
        const auto old_text = type == FileType::file ? std::optional(storage.read(file)) : std::nullopt;
        const ExtendedTable table = extend_province_table(file, old_text.value_or(""), colors, tool.diagnostics);
        if (table.added_rows > 0 && !is_as_is) refuse_drawing(colors, image_path);
        tool.settle_warnings();
        if (type == FileType::other || type == FileType::folder) {
            tool.outputs().write(file, table.text);
        } else if (table.added_rows > 0) {
            tool.outputs().update(platform::is_link(file) ? platform::real_path(file) : Path(file), old_text,
                                  table.text);
        }
        tool.targets = {file};
        tool.commit();
        tool.reporter.note(
            fmt::format("{}: {} added, {} kept", file, counted(table.added_rows, "province"), table.kept_rows));
        tool.lap("extend the table");
    });
}
