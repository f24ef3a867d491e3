#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mapbake/core/kind.hpp"
#include "mapbake/core/runs.hpp"
#include "mapbake/model/box.hpp"

namespace mapbake {

/// A column of provinces.csv besides `id`, `color`, `kind`, `x`, `y` and `pixels`, which every draft gets. A table
/// gains it only if some province has a value in it.
struct DraftColumn {
    std::string heading;
    /// Each import writes it anew. In other columns, the user's edits stay.
    bool is_measured = false;
};

struct DraftProvince {
    /// Its id, if what was imported names one. Otherwise it gets the next number.
    std::string key;
    /// The colour that it should have, if no other province has it: packed, or `transparent_color`.
    std::optional<std::uint32_t> color;
    Kind kind = Kind::land;
    /// One for each of the draft's columns.
    std::vector<std::string> cells;
    /// A fingerprint of its polygons in the file's own coordinates, or `uncovered_shape`. Empty in a picture.
    std::string shape;
};

/// The `shape` and the name of the sea that no polygon covers.
constexpr std::string_view uncovered_shape = "rest";
constexpr std::string_view uncovered_name = "Sea";

/// What a picture of shapes shows, in units that do not depend on their extent, and in which pixels are evenly spaced.
struct DraftFrame {
    Box box;
    /// After which x repeats, or 0.
    double period = 0;
};

/// A file that goes into the folder as it is.
struct CarriedFile {
    std::string name;
    std::string content;
};

/// What an importer has found, before it is made a plain source.
struct SourceDraft {
    /// Each pixel's place in `provinces`, from 1. Every province has a pixel.
    RunImage labels;
    std::vector<DraftColumn> columns;
    std::vector<DraftProvince> provinces;
    /// Whether a province's colour says which one it is, as its key would.
    bool are_colors_keys = false;
    /// Whether the tables are all data, which may change. A table that nobody has edited since the last such import is
    /// then made anew, but for its ids and colours, and an edited countries.csv gains the countries that it lacks.
    bool has_data = false;
    /// For a folder that has no provinces.csv yet: a table to start from, and the name of its file.
    std::string table;
    std::string table_file;
    /// For a folder that has no countries.csv yet.
    std::string countries = "tag,name,color\n";
    std::vector<CarriedFile> carried;
    std::optional<DraftFrame> frame;
};

/// What a folder has before an import.
struct EarlierSource {
    std::string table_file;
    /// Empty if there is no table.
    std::string table;
    /// From `read_province_colors`.
    std::optional<RunImage> colors;
    /// These two are there if shapes were imported; see `spell_record`.
    std::optional<DraftFrame> frame;
    std::string record;
    /// Whether a picture of another map is refused.
    bool is_guarded = false;
};

}  // namespace mapbake
