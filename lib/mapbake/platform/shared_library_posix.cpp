#include <dlfcn.h>

#include "mapbake/platform/shared_library.hpp"

namespace mapbake {

std::optional<SharedLibrary> SharedLibrary::open(const std::string& name, int major_version) {
    const std::string file = "lib" + name + ".so." + std::to_string(major_version);
    if (dlopen(file.c_str(), RTLD_LAZY | RTLD_GLOBAL) == nullptr) return std::nullopt;
    // The program's own handle searches every global library, the preloaded ones first. Debuggers rely on that.
    return SharedLibrary(dlopen(nullptr, RTLD_LAZY));
}

void* SharedLibrary::address_of(const char* name) const {
    return dlsym(handle_, name);
}

}  // namespace mapbake
