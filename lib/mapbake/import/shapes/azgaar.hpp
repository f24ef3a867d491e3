#pragma once

#include "mapbake/import/shapes/features.hpp"
#include "mapbake/io/json_reader.hpp"

/// The exports of Azgaar's Fantasy Map Generator.
namespace mapbake::shapes {

/// Whether this has the properties of a cell in its GeoJSON.
bool is_azgaar_cell(const Feature& feature);

bool is_azgaar_json(const JsonValue& root);

/// The cells of its JSON, with y downwards. Beside the number of each cell's state, province and so on are that one's
/// name and colour, as `state_name` and `state_color`. Throws InputError.
Layer read_azgaar_json(const JsonValue& root);

}  // namespace mapbake::shapes
