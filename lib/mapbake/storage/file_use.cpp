#include "mapbake/storage/file_use.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include "mapbake/core/error.hpp"
#include "mapbake/core/hash.hpp"

namespace mapbake {

bool is_unchanged(const FileUse& use) {
    if (use.kind == FileUse::Kind::sought) return hash_destination(use.path) == use.content;
    const platform::FileStatus status = platform::status_of(use.path);
    if (status.type == FileType::missing) return false;
    if (stamp_of(status) == use.stamp) return true;
    try {
        if (use.kind == FileUse::Kind::listed) return hash_listing(platform::list_folder(use.path)) == use.content;
        return use.content != 0 && hash_content(*Storage::unrecorded().open(use.path)) == use.content;
    } catch (const Error&) {
        return false;
    }
}

std::uint64_t stamp_of(const platform::FileStatus& status) {
    const std::array numbers{status.size, static_cast<std::int64_t>(status.id.serial), status.modified, status.changed};
    return hash_bytes(std::as_bytes(std::span(numbers)));
}

std::uint64_t settled_stamp(const platform::FileStatus& status) {
    using namespace std::chrono_literals;
    // File times move in ticks: of up to 10 ms, or of up to two seconds where they have no fraction.
    const std::chrono::nanoseconds latest(std::max(status.modified, status.changed));
    const auto margin = latest % 1s == 0s ? 2050ms : 25ms;
    return latest + margin < std::chrono::system_clock::now().time_since_epoch() ? stamp_of(status) : 0;
}

std::uint64_t hash_listing(std::span<const FolderEntry> entries) {
    // A sum, since the entries come in no order.
    std::uint64_t sum = 1;
    for (const auto& [name, is_folder] : entries) {
        if (!name.starts_with(own_file_prefix)) sum += hash_text(name, is_folder ? 1 : 0);
    }
    return sum;
}

std::uint64_t hash_destination(const Path& path) {
    const FileType type = platform::status_of(path).type;
    return type == FileType::missing ? 0 : hash_text(platform::real_path(path).string(), static_cast<int>(type));
}

std::uint64_t hash_content(const InputFile& file) {
    Hasher hasher;
    for_each_piece(file, [&](std::span<const std::uint8_t> piece) { hasher.add(piece); });
    return hasher.hash();
}

FileEnds ends_of_file(const Path& path, std::size_t head_bytes, std::size_t tail_bytes) {
    if (platform::status_of(path).type != FileType::file) return {};
    try {
        const auto file = Storage::unrecorded().open(path);
        FileEnds ends{std::string(std::min<std::uint64_t>(head_bytes, file->size()), '\0'),
                      std::string(std::min<std::uint64_t>(tail_bytes, file->size()), '\0')};
        file->read(0, {reinterpret_cast<std::uint8_t*>(ends.head.data()), ends.head.size()});
        file->read(file->size() - ends.tail.size(),
                   {reinterpret_cast<std::uint8_t*>(ends.tail.data()), ends.tail.size()});
        return ends;
    } catch (const Error&) {
        return {};
    }
}

}  // namespace mapbake
