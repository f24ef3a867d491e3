#pragma once

#include "mapbake/io/file.hpp"
#include "mapbake/io/json_reader.hpp"
#include "mapbake/io/json_writer.hpp"
#include "mapbake/model/world.hpp"

/// world.json, which docs/files.md describes. It stores the paths of images relative to itself.
namespace mapbake {

void save_world(const World& world, const Path& path);

/// Throws InputError for a file that is not a consistent world.
World load_world(const Path& path);

/// Throws InputError unless `value` is the name of one.
Kind read_kind(const JsonValue& value);

/// Opens a strait's object with its ends and type. The caller adds `through`, which files differ in, and closes it.
JsonWriter& begin_strait(JsonWriter& json, const Strait& strait);

}  // namespace mapbake
