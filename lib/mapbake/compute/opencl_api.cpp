#include "mapbake/compute/opencl_api.hpp"

#include "mapbake/platform/shared_library.hpp"

namespace mapbake {
namespace {

std::optional<OpenClApi> open_icd_loader() {
    const auto loader = SharedLibrary::open("OpenCL", 1);
    if (!loader) return std::nullopt;
    OpenClApi api;
    bool is_whole = true;
#define MAPBAKE_FIND(name) is_whole &= (api.name = loader->find<decltype(cl##name)>("cl" #name)) != nullptr;
    MAPBAKE_OPENCL_FUNCTIONS(MAPBAKE_FIND)
#undef MAPBAKE_FIND
    return is_whole ? std::optional(api) : std::nullopt;
}

}  // namespace

const OpenClApi* opencl_api() {
    static const std::optional<OpenClApi> api = open_icd_loader();
    return api ? &*api : nullptr;
}

}  // namespace mapbake
