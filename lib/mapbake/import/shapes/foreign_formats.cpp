#include "mapbake/import/shapes/foreign_formats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "mapbake/core/error.hpp"
#include "mapbake/core/shell_words.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/io/image_format.hpp"

namespace mapbake::shapes {
namespace {

struct ForeignFormat {
    std::string_view extension;
    std::string_view name;
    /// What tells GDAL to look inside it.
    std::string_view prefix;
};

constexpr std::array<ForeignFormat, 15> foreign_formats{{{".shp", "a shapefile"},
                                                         {".gpkg", "a GeoPackage"},
                                                         {".sqlite", "an SQLite database"},
                                                         {".gdb", "a geodatabase"},
                                                         {".kml", "KML"},
                                                         {".kmz", "KML"},
                                                         {".gml", "GML"},
                                                         {".fgb", "FlatGeobuf"},
                                                         {".parquet", "GeoParquet"},
                                                         {".dxf", "DXF"},
                                                         {".tab", "a MapInfo table"},
                                                         {".mif", "a MapInfo file"},
                                                         {".shz", "a shapefile"},
                                                         {".zip", "a zip archive", "/vsizip/"},
                                                         {".gz", "compressed", "/vsigzip/"}}};

std::string extension_of(const Path& path) {
    return to_lower(path.extension().string());
}

const ForeignFormat* find_foreign_format(const Path& path) {
    const auto* const format = std::ranges::find(foreign_formats, extension_of(path), &ForeignFormat::extension);
    return format != foreign_formats.end() ? format : nullptr;
}

}  // namespace

void ask_for_conversion(const Path& path, std::string_view format) {
    const ForeignFormat* known = find_foreign_format(path);
    Path converted = Path(path).replace_extension();
    converted += extension_of(path).ends_with("json") || converted.has_extension() ? "-converted.geojson" : ".geojson";
    throw InputError({path.string()},
                     fmt::format("this is {}; convert it with GDAL, and import the result: ogr2ogr -f GeoJSON {} {}",
                                 format, path_argument(converted.string()),
                                 path_argument(std::string(known != nullptr ? known->prefix : "") + path.string())));
}

bool holds_shapes(const Path& path, Storage& storage) {
    const std::string extension = extension_of(path);
    const ForeignFormat* format = find_foreign_format(path);
    if (storage.type_of(path) == FileType::folder && format == nullptr) {
        std::vector<std::string> shapefiles;
        for (const FolderEntry& entry : Storage::unrecorded().list(path)) {
            if (to_lower(entry.name).starts_with("provinces.") && extension_of(entry.name) == ".png") return false;
            if (extension_of(entry.name) == ".shp") shapefiles.push_back(entry.name);
        }
        if (!shapefiles.empty()) ask_for_conversion(path / std::ranges::min(shapefiles), "a shapefile");
        return false;
    }
    if (format != nullptr && storage.exists(path)) ask_for_conversion(path, format->name);
    const auto file = storage.open(path);
    if (image_format_of(*file) != ImageFormat::unknown) return false;
    for (const std::string_view part : {".shx", ".dbf", ".prj", ".cpg"}) {
        if (extension == part) ask_for_conversion(Path(path).replace_extension(".shp"), "a shapefile");
    }
    std::vector<std::uint8_t> bytes(std::min<std::uint64_t>(file->size(), 256));
    file->read(0, bytes);
    const std::string start(bytes.begin(), bytes.end());
    const std::string_view text = trim(without_byte_order_mark(start), " \t\r\n\x1E");
    return text.starts_with('{') || text.starts_with('[') || extension.find("json") != std::string::npos;
}

}  // namespace mapbake::shapes
