#include "mapbake/core/error.hpp"
#include "mapbake/formats/borders_json.hpp"
#include "mapbake/formats/style_file.hpp"
#include "mapbake/formats/world_json.hpp"
#include "mapbake/model/style.hpp"
#include "scratch_file.hpp"

namespace {

/// The only way for a reader to fail is InputError.
template <class Read>
void read_or_refuse(const Read& read, const std::string& path) {
    try {
        read(path);
    } catch (const mapbake::InputError& error) {
        if (*error.what() == '\0') std::abort();
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string path = mapbake::test::scratch_file({data, size});
    if (size > 0 && data[0] == '{') {
        read_or_refuse(mapbake::load_world, path);
        read_or_refuse(mapbake::load_borders, path);
    } else {
        read_or_refuse(mapbake::load_style, path);
    }
    return 0;
}
