#include <fmt/core.h>

#include "common/encoding_option.hpp"
#include "common/tool.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/io/image_file.hpp"
#include "mapbake/world/drawing_signs.hpp"
#include "mapbake/world/plain/extend_table.hpp"
#include "mapbake/world/plain/plain_source.hpp"
#include "mapbake/world/plain/table_sorter.hpp"
#include "mapbake/world/plain/update_table.hpp"
#include "mapbake/world/province_image.hpp"

namespace {

using namespace mapbake;

/// A new provinces.csv would hide the table that its folder has under another spelling.
Path table_to_extend(const Path& image, const Path& named, const std::string& encoding, Storage& storage) {
    if (named.empty() && lower_stem(image) != "provinces") {
        if (const auto namesake = TableSorter(image, encoding, storage).namesake()) return *namesake;
    }
    Path wanted = named.empty() ? Path(image).replace_filename("provinces.csv") : named;
    const FileRole* role = role_named_by(wanted);
    if (role != nullptr && role->is_table && role->file != &PlainSource::provinces)
        throw UsageError(
            fmt::format("{} is the name of a source's table of {}", wanted.filename().string(), role->stem));
    // A path such as `new/../table.csv` leads nowhere until its folders are made.
    if (!storage.exists(wanted) && storage.exists(platform::real_path(wanted))) return platform::real_path(wanted);
    if (role == nullptr || !has_ending(wanted, {".csv", ".tsv"}) || storage.exists(wanted)) return wanted;
    const auto used = plain_files_in(wanted.parent_path()).provinces;
    if (used && !named.empty())
        throw UsageError(fmt::format("that folder's table is {}, which a new one could hide", used->string()));
    return used.value_or(wanted);
}

/// A table that may not exist yet.
class TableOutput {
public:
    TableOutput(const Path& path, const std::string& encoding, tools::Tool& tool)
        : tool_(tool),
          type_(path == "-" ? FileType::other : tool.storage().type_of(path)),
          file_(type_ == FileType::file ? read_table_file(path, tool.storage(), encoding) : TableFile{path.string()}) {}

    [[nodiscard]] const TableFile& file() const { return file_; }

    void write(const std::string& text) {
        if (type_ == FileType::other || type_ == FileType::folder) return tool_.outputs().write(file_.name, text);
        if (text != file_.text)
            update_table_file(tool_.outputs(), file_.name,
                              type_ == FileType::file ? std::optional(file_) : std::nullopt, text);
    }

private:
    tools::Tool& tool_;
    FileType type_;
    TableFile file_;
};

/// Gives a note, if there is something to say.
std::string start_countries(PlainSource source, const std::string& provinces, const std::string& encoding,
                            tools::Tool& tool) {
    const Path path = source.countries.value_or(Path(*source.provinces).replace_filename("countries.csv"));
    TableOutput output(path, encoding, tool);
    const ExtendedTable table = start_country_table(path.string(), output.file().text, [&] {
        Storage after(Storage::Record::nothing);
        after.put(*source.provinces, provinces);
        for (auto* file : {&source.countries, &source.places, &source.straits}) file->reset();
        const ReadOptions options{.encoding = encoding};
        Diagnostics unheeded;
        return PlainMap(source, options, after, unheeded, nullptr).world(options, unheeded, nullptr).countries;
    });
    output.write(table.text);
    if (table.text == output.file().text) return {};
    return fmt::format("{}: {}", path.string(),
                       table.added_rows == 0 ? "started, with no rows" : counted(table.added_rows, "row") + " added");
}

}  // namespace

int main(int argc, char** argv) {
    tools::Tool tool(
        "init",
        "Writes a provinces.csv with each colour of an image, its position and its area, and starts countries.csv.\n"
        "If the table exists, adds the colours that it lacks, and keeps every id and edit.",
        {"mapbake init my-map/provinces.png", "mapbake init sketch.bmp -o tables/provinces.csv"});
    std::string image_path;
    bool is_measured = false;
    tool.text("IMAGE", "", image_path, "A PNG or BMP with one colour for each province", tools::required);
    tool.add_output("FILE", "The table (default: provinces.csv beside the image), or - for standard output",
                    tools::Tool::Need::optional);
    tool.flag("--measure", is_measured, "Also bring x, y and pixels up to date in the rows that are there");
    bool is_as_is = false;
    tool.flag("--as-is", is_as_is, "Take each colour as a province, even if the image looks like a drawing");
    const tools::EncodingOption encoding(tool);
    return tool.run(argc, argv, [&] {
        Storage& storage = tool.storage();
        ImageFile image(image_path, storage, Channels::provinces);
        const RunImage colors = read_province_colors(image, Transparency::keep, image_path);
        const Path path = table_to_extend(image_path, tool.output, encoding.name(), storage);
        const std::string file = path.string();
        TableOutput output(path, encoding.name(), tool);
        const ExtendedTable table = extend_province_table(file, output.file().text, colors, tool.diagnostics,
                                                          is_measured ? OldRows::measure : OldRows::keep);
        if (table.added_rows > 0 && !is_as_is) refuse_drawing(colors, image_path);
        tool.settle_warnings();
        output.write(table.text);
        std::string of_countries;
        if (tool.output.empty() || lower_stem(path) == "provinces") {
            PlainSource source = plain_files_in(path.parent_path());
            source.image = image_path;
            source.provinces = path;
            of_countries = start_countries(std::move(source), table.text, encoding.name(), tool);
        }
        tool.targets = {file};
        tool.commit();
        tool.reporter.note(
            fmt::format("{}: {} added, {} kept", file, counted(table.added_rows, "province"), table.kept_rows));
        if (table.stale_rows > 0 && !is_measured)
            tool.reporter.note(fmt::format("the area or position in {} is out of date; --measure corrects it",
                                           counted(table.stale_rows, "row")));
        if (!of_countries.empty()) tool.reporter.note(of_countries);
        tool.lap("extend the table");
    });
}
