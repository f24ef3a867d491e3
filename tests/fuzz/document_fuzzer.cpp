#include <algorithm>
#include <cstdlib>

#include "mapbake/core/error.hpp"
#include "mapbake/formats/borders_json.hpp"
#include "mapbake/formats/style_file.hpp"
#include "mapbake/formats/world_json.hpp"
#include "mapbake/import/settle_draft.hpp"
#include "mapbake/import/shapes/shapes_draft.hpp"
#include "mapbake/model/style.hpp"
#include "mapbake/world/plain/plain_tables.hpp"

namespace {

/// The only way for a reader to fail is InputError.
template <class Read>
void read_or_refuse(const Read& read, mapbake::Storage& storage) {
    try {
        read("input", storage);
    } catch (const mapbake::InputError& error) {
        if (*error.what() == '\0') std::abort();
    }
}

/// Whatever is drafted must make a table, and give each province a pixel.
void import_shapes(const mapbake::Path& path, mapbake::Storage& storage) {
    mapbake::Diagnostics diagnostics;
    mapbake::SourceDraft draft;
    try {
        draft = mapbake::shapes::draft_shapes(path, {.width = 24}, storage, diagnostics).draft;
    } catch (const mapbake::UsageError&) {
        return;
    }
    std::vector<bool> is_painted(draft.provinces.size());
    for (const mapbake::Run& run : draft.labels.runs()) is_painted.at(run.value - 1) = true;
    if (std::find(is_painted.begin(), is_painted.end(), false) != is_painted.end()) std::abort();
    try {
        const mapbake::ProvinceTable table("table", mapbake::settle_draft(draft, {}, diagnostics).table);
        if (table.entries.size() != draft.provinces.size()) std::abort();
    } catch (const mapbake::InputError&) {
        std::abort();
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    mapbake::Storage storage(mapbake::Storage::Record::nothing);
    storage.put("input", {data, data + size});
    if (size > 0 && data[0] == '{') {
        read_or_refuse(mapbake::load_world, storage);
        read_or_refuse(mapbake::load_borders, storage);
        read_or_refuse(import_shapes, storage);
    } else {
        read_or_refuse(mapbake::load_style, storage);
    }
    return 0;
}
