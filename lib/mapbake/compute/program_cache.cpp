#include "mapbake/compute/program_cache.hpp"

#include "mapbake/core/error.hpp"
#include "mapbake/core/hash.hpp"
#include "mapbake/storage/file_use.hpp"
#include "mapbake/storage/output_set.hpp"

namespace mapbake {
namespace {

std::optional<Path> entry_path(std::uint64_t key) {
    const auto folder = platform::cache_folder();
    return folder ? std::optional(*folder / (hash_to_string(key) + ".bin")) : std::nullopt;
}

/// An entry starts with this, because drivers may crash on a damaged binary.
std::string checksum(std::uint64_t key, std::string_view binary) {
    return hash_to_string(hash_text(binary, key));
}

}  // namespace

std::optional<std::string> load_cached_program(std::uint64_t key) {
    const auto path = entry_path(key);
    if (!path) return std::nullopt;
    const std::string entry = ends_of_file(*path, SIZE_MAX).head;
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
