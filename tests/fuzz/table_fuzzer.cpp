#include <cstdint>
#include <cstdlib>

#include "properties.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (!mapbake::test::table_is_sound({reinterpret_cast<const char*>(data), size})) std::abort();
    return 0;
}
