#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "mapbake/platform/files.hpp"
#include "mapbake/storage/storage.hpp"

/// What a run asked of the disk, and whether asking again would give the same.
namespace mapbake {

/// Files and folders whose names start so are mapbake's own, and never an input.
constexpr std::string_view own_file_prefix = ".mapbake-";

struct FileUse {
    enum class Kind : char { read = 'r', listed = 'l', sought = 's' };

    Kind kind = Kind::read;
    /// As the caller spelled it.
    std::string path;
    /// See `settled_stamp`.
    std::uint64_t stamp = 0;
    /// A hash of a folder's names, of where a sought path leads, or of the bytes of a file that has no `stamp`.
    std::uint64_t content = 0;
    /// Of a file that was read or protected.
    platform::FileId id;
};

/// In doubt, it is false.
bool is_unchanged(const FileUse& use);

/// A hash of a file's size, serial number and dates.
std::uint64_t stamp_of(const platform::FileStatus& status);
/// The same, or 0 if the file changed so lately that another change could leave the same dates.
std::uint64_t settled_stamp(const platform::FileStatus& status);

std::uint64_t hash_listing(std::span<const FolderEntry> entries);
/// 0 if there is nothing at `path`.
std::uint64_t hash_destination(const Path& path);

/// Shows `visit` the whole file, in pieces of 64 KiB.
template <class Visit>
void for_each_piece(const InputFile& file, const Visit& visit) {
    constexpr std::uint64_t most_bytes = 64 << 10;
    std::vector<std::uint8_t> piece;
    for (std::uint64_t at = 0; at < file.size(); at += most_bytes) {
        piece.resize(std::min(most_bytes, file.size() - at));
        file.read(at, piece);
        visit(std::span<const std::uint8_t>(piece));
    }
}

std::uint64_t hash_content(const InputFile& file);

struct FileEnds {
    std::string head;
    std::string tail;
};

/// Up to so many of the first and the last bytes of an earlier output; none if it cannot be read. It is not recorded.
FileEnds ends_of_file(const Path& path, std::size_t head_bytes, std::size_t tail_bytes = 0);

}  // namespace mapbake
