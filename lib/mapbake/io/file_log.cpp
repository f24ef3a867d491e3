#include "mapbake/io/file_log.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <mutex>
#include <tuple>
#include <utility>

#include "mapbake/core/hash.hpp"

namespace mapbake {
namespace {

struct FileLog {
    std::atomic<bool> is_on = false;
    std::string unhashed;
    std::mutex mutex;
    std::vector<FileUse> uses;

    void add(FileUse use) {
        const std::lock_guard lock(mutex);
        uses.push_back(std::move(use));
    }
};

FileLog& file_log() {
    static FileLog instance;
    return instance;
}

/// File times move in ticks: of up to 10 ms, or of up to two seconds where they have no fraction. Two changes in one
/// tick can leave the same stamp, so a stamp proves nothing until its tick is over.
std::uint64_t settled_stamp(const FileStamp& stamp) {
    using namespace std::chrono_literals;
    const std::chrono::nanoseconds latest(std::max(stamp.modified, stamp.changed));
    const auto margin = latest % 1s == 0s ? 2050ms : 25ms;
    return latest + margin < std::chrono::system_clock::now().time_since_epoch() ? hash_stamp(stamp) : 0;
}

std::uint64_t hash_content(const InputFile& file) {
    constexpr std::uint64_t piece_bytes = 64 << 10;
    Hasher hasher;
    std::vector<std::uint8_t> piece;
    for (std::uint64_t at = 0; at < file.size(); at += piece_bytes) {
        piece.resize(std::min(piece_bytes, file.size() - at));
        file.read(at, piece);
        hasher.add(piece);
    }
    return hasher.hash();
}

/// A sum, since the entries come in no order.
std::uint64_t hash_listing(std::span<const FolderEntry> entries) {
    std::uint64_t sum = 1;
    for (const auto& [name, is_folder] : entries) {
        if (!name.starts_with(own_file_prefix)) sum += hash_text(name, is_folder ? 1 : 0);
    }
    return sum;
}

std::uint64_t hash_destination(const Path& path) {
    std::error_code absent;
    const Path destination = std::filesystem::canonical(path, absent);
    return absent ? 0 : hash_text(destination.string());
}

}  // namespace

void start_file_log(std::string unhashed) {
    file_log().unhashed = std::move(unhashed);
    file_log().is_on = true;
}

bool is_logging_files() {
    return file_log().is_on;
}

std::vector<FileUse> finish_file_log() {
    file_log().is_on = false;
    std::vector<FileUse> uses = std::exchange(file_log().uses, {});
    const auto identity = [](const FileUse& use) { return std::tie(use.kind, use.path); };
    // The first use stays, so that a file which changed between two is found to have changed.
    std::ranges::stable_sort(uses, {}, identity);
    const auto are_same = [&](const FileUse& a, const FileUse& b) { return identity(a) == identity(b); };
    uses.erase(std::unique(uses.begin(), uses.end(), are_same), uses.end());
    return uses;
}

void log_read(const InputFile& file, const FileStamp& stamp) {
    FileLog& log = file_log();
    if (!log.is_on) return;
    FileUse use{FileUse::Kind::read, file.name(), settled_stamp(stamp)};
    if (use.stamp == 0 && (log.unhashed.empty() || !use.path.starts_with(log.unhashed)))
        use.content = hash_content(file);
    log.add(std::move(use));
}

void log_listing(const std::string& folder, const FileStamp& stamp, std::span<const FolderEntry> entries) {
    if (file_log().is_on) file_log().add({FileUse::Kind::listed, folder, settled_stamp(stamp), hash_listing(entries)});
}

void log_unreadable(const std::string& path) {
    if (file_log().is_on) file_log().add({stamp_of(path) ? FileUse::Kind::read : FileUse::Kind::sought, path});
}

void log_write(const Path& path, std::uint64_t content) {
    if (file_log().is_on) file_log().add({FileUse::Kind::written, path.string(), 0, content});
}

void log_sought(const Path& path) {
    if (file_log().is_on) file_log().add({FileUse::Kind::sought, path.string(), 0, hash_destination(path)});
}

bool is_unchanged(const FileUse& use) {
    if (use.kind == FileUse::Kind::sought) return hash_destination(use.path) == use.content;
    const auto stamp = stamp_of(use.path);
    if (!stamp) return false;
    if (hash_stamp(*stamp) == use.stamp) return true;
    if (use.kind == FileUse::Kind::read) return use.content != 0 && hash_file(use.path) == use.content;
    try {
        return hash_listing(list_folder(use.path)) == use.content;
    } catch (const InputError&) {
        return false;
    }
}

bool was_read(const Path& path, std::span<const FileUse> uses) {
    const std::string name = path.filename().string();
    return std::ranges::any_of(uses, [&](const FileUse& use) {
        std::error_code absent;
        return use.kind == FileUse::Kind::read && use.path.ends_with(name) &&
               std::filesystem::equivalent(use.path, path, absent);
    });
}

UsageError overwrite_error(const Path& input) {
    return UsageError("that would overwrite " + input.string() + ", which is needed as an input");
}

std::uint64_t hash_file(const Path& path) {
    // The first exception of a process takes as long as hashing a few megabytes.
    if (!stamp_of(path.string())) return 0;
    try {
        return hash_content(InputFile(path.string()));
    } catch (const Error&) {
        return 0;
    }
}

std::uint64_t hash_stamp(const FileStamp& stamp) {
    return hash_bytes(std::as_bytes(std::span(&stamp, 1)));
}

}  // namespace mapbake
