#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mapbake/world/plain/file_roles.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {

/// Tells a source's tables apart by their headings, and where those leave it open, by whether the image has their
/// colours.
class TableSorter {
public:
    TableSorter(Path image, std::string encoding, Storage& storage)
        : image_(std::move(image)), encoding_(std::move(encoding)), storage_(storage) {}

    /// Gives each of `tables` its place in `source`. Throws InputError if two have the same.
    void sort(const std::vector<Path>& tables, PlainSource& source);

    /// The table of provinces beside the image that is called as it is, if there is one.
    std::optional<Path> namesake();

    /// The share of the image's opaque pixels that have one of the table's colours. Throws InputError if it is no table
    /// of provinces; the second gives 0 then.
    double coverage(const Path& table);
    double coverage_if_any(const Path& table);

private:
    struct Guess {
        /// Null if the headings fit none, or cannot be read.
        FileRole::Member role = nullptr;
        /// It has colours, and may be the table of provinces or that of countries.
        bool is_open = false;
    };

    Guess guess(const Path& path);
    /// Leaves at most one of the open guesses as the table of provinces.
    void settle_provinces(const std::vector<Path>& tables, std::vector<Guess>& guesses);

    Path image_;
    std::string encoding_;
    Storage& storage_;
    std::optional<std::vector<Patch>> patches_;
};

}  // namespace mapbake
