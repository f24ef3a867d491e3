#pragma once

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <span>
#include <string>

namespace mapbake::test {

/// The path of a file that holds `bytes` until the next call, for readers that take only paths.
inline std::string scratch_file(std::span<const std::uint8_t> bytes) {
    static const std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("mapbake-fuzz-" + std::to_string(std::random_device()()));
    std::filesystem::remove(path);
    if (!std::ofstream(path, std::ios::binary).write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)))
        std::abort();
    return path.string();
}

}  // namespace mapbake::test
