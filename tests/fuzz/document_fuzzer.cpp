#include <cstdlib>

#include "mapbake/core/error.hpp"
#include "mapbake/formats/borders_json.hpp"
#include "mapbake/formats/style_file.hpp"
#include "mapbake/formats/world_json.hpp"
#include "mapbake/model/style.hpp"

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

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    mapbake::Storage storage(mapbake::Storage::Record::nothing);
    storage.put("input", {data, data + size});
    if (size > 0 && data[0] == '{') {
        read_or_refuse(mapbake::load_world, storage);
        read_or_refuse(mapbake::load_borders, storage);
    } else {
        read_or_refuse(mapbake::load_style, storage);
    }
    return 0;
}
