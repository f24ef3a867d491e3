#pragma once

#include "mapbake/io/json_reader.hpp"
#include "mapbake/io/json_writer.hpp"
#include "mapbake/model/world.hpp"

/// world.json, which docs/files.md describes. It stores the paths of images relative to itself.
namespace mapbake {

/// `path` is where the file itself will be, and not a link that leads there.
void write_world(OutputFile& file, const World& world, const Path& path);

/// Throws InputError for a file that is not a consistent world.
World load_world(const Path& path, Storage& storage);

/// Only `World::images`, which takes far less time.
World::Images load_world_images(const Path& path, Storage& storage);

/// Throws InputError unless `value` is the name of one.
Kind read_kind(const JsonValue& value);

/// Opens a strait's object with its ends and type. The caller adds `through`, which files differ in, and closes it.
JsonWriter& begin_strait(JsonWriter& json, const Strait& strait);

}  // namespace mapbake
