#include "mapbake/compute/program_cache.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "mapbake/core/error.hpp"
#include "mapbake/core/hash.hpp"
#include "mapbake/io/file.hpp"

namespace mapbake {
namespace {

std::optional<Path> entry_path(std::uint64_t key) {
    for (const auto& [variable, below] : {std::pair("MAPBAKE_CACHE", "."), std::pair("XDG_CACHE_HOME", "mapbake"),
                                          std::pair("HOME", ".cache/mapbake")}) {
        const char* folder = std::getenv(variable);
        if (folder != nullptr && *folder != '\0') return Path(folder) / below / (hash_to_string(key) + ".bin");
    }
    return std::nullopt;
}

/// An entry starts with this, because drivers may crash on a damaged binary.
std::string checksum(std::uint64_t key, std::string_view binary) {
    return hash_to_string(hash_text(binary, key));
}

}  // namespace

std::optional<std::string> load_cached_program(std::uint64_t key) {
    const auto path = entry_path(key);
    if (!path) return std::nullopt;
    // Not read_file: the cache is no input, and must stay out of depfiles.
    std::ostringstream content;
    content << std::ifstream(*path, std::ios::binary).rdbuf();
    const std::string entry = content.str();
    const std::size_t head = hash_to_string(0).size();
    if (entry.size() <= head || !entry.starts_with(checksum(key, std::string_view(entry).substr(head))))
        return std::nullopt;
    return entry.substr(head);
}

void store_cached_program(std::uint64_t key, std::string_view binary) {
    try {
        if (const auto path = entry_path(key)) write_file(*path, checksum(key, binary).append(binary));
    } catch (const Error&) {
        return;  // the next run compiles again
    }
}

}  // namespace mapbake
