#pragma once

#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <utility>

#include "mapbake/world/reader/game_reader.hpp"

namespace mapbake {

/// A game's map folder, whose default.map names the other files in it and lists the water.
class MapFolder {
public:
    /// Shows a game the cells of a definition row that follow the colour.
    using RowVisitor = std::function<void(ProvinceIndex, std::span<const std::string_view> cells, const Origin&)>;
    enum class Settings { required, optional };

    /// Throws InputError if a required default.map is missing.
    MapFolder(GameReader& reader, std::string folder, Settings need = Settings::required);

    /// The top level of default.map; null if there is none.
    [[nodiscard]] Item settings() const { return settings_; }
    /// The path of the file that default.map gives for `key`, or else of `usual_name`.
    [[nodiscard]] std::string path_of(std::string_view key, std::string_view usual_name) const;

    /// Finds the province image and the rivers, and whether the map wraps. Warns if default.map states another size.
    void read_images(std::string_view usual_name, bool usually_wraps);
    /// Adds a province for each row of definition.csv.
    void read_definitions(const RowVisitor& visit);
    /// The same where the cell after the colour is the province's name, in `encoding`.
    void read_named_definitions(Encoding encoding);
    /// Gives the provinces of each of default.map's `lists` their kind. A later list wins.
    void read_kinds(std::initializer_list<std::pair<std::string_view, Kind>> lists);
    void read_straits();

private:
    void check_named_files();

    GameReader& reader_;
    std::string folder_;
    Item settings_;
};

}  // namespace mapbake
