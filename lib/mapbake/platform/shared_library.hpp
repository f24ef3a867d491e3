#pragma once

#include <optional>
#include <string>

namespace mapbake {

/// A library that is opened at run time, so that the program also starts where it is missing. It stays loaded.
class SharedLibrary {
public:
    /// Looks where the system does, under the system's form of the name: "OpenCL" and 1 are libOpenCL.so.1 on Linux.
    /// Nothing if it is missing or cannot be loaded.
    static std::optional<SharedLibrary> open(const std::string& name, int major_version);

    /// Null if there is none. As with a linked library, a preloaded one that has the function takes its place.
    template <class Function>
    Function* find(const char* name) const {
        return reinterpret_cast<Function*>(address_of(name));
    }

private:
    explicit SharedLibrary(void* handle) : handle_(handle) {}
    [[nodiscard]] void* address_of(const char* name) const;

    void* handle_;
};

}  // namespace mapbake
