#pragma once

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/import/shapes/features.hpp"
#include "mapbake/import/source_draft.hpp"
#include "mapbake/storage/storage.hpp"

/// Makes provinces of polygons.
///
/// 1. The file is read into layers of features (read_shapes), which are laid out on a plane (frame, date_line).
/// 2. The layers become one (layers), and its features are grouped into provinces (fields, provinces).
/// 3. These are painted (scanner, rasterize), and those that got no pixel get one (rescue).
/// 4. Their properties become the tables (tabulate).
namespace mapbake::shapes {

/// What is not given is guessed.
struct ShapeOptions {
    std::optional<int> width;
    std::optional<Coordinates> coordinates;
    /// The names of properties. Features with the same value of `by` are one province.
    std::string by;
    std::string name;
    std::string owner;
};

/// Something that was found or decided.
struct Remark {
    std::string text;
    /// As `Error::code`.
    std::string_view code;
};

struct ShapesDraft {
    SourceDraft draft;
    std::vector<Remark> remarks;
};

/// Every feature with a polygon is in a province that has a pixel, and the rest is one province of sea. Throws
/// InputError, and UsageError for a property that is not there.
ShapesDraft draft_shapes(const Path& path, const ShapeOptions& options, Storage& storage, Diagnostics& diagnostics);

}  // namespace mapbake::shapes
