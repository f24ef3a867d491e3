#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "mapbake/core/path.hpp"
#include "mapbake/platform/process.hpp"

/// The file system, as the operating system gives it. Nothing here is recorded or guarded: inputs go through `Storage`,
/// and outputs through `OutputSet`. Unless it says otherwise, a function that fails throws SystemError.
namespace mapbake::platform {

/// The same for every name of one file.
struct FileId {
    std::uint64_t device = 0;
    std::uint64_t serial = 0;

    auto operator<=>(const FileId&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy misreads <=>
};

/// Times are nanoseconds since 1970.
struct FileStatus {
    FileType type = FileType::missing;
    FileId id;
    std::int64_t size = 0;
    std::int64_t modified = 0;
    /// When anything about it last changed. Unlike `modified`, no program can set this back.
    std::int64_t changed = 0;
};

/// Follows links. What cannot be reached is missing.
FileStatus status_of(const Path& path);
bool is_link(const Path& path);
/// Whether both exist, and are one file or folder.
bool are_same_file(const Path& a, const Path& b);

Path working_folder();
/// Absolute, and with the links resolved in as much of it as exists.
Path real_path(const Path& path);

/// What `folder` holds, in no order; nothing if there is no such folder. Throws InputError if it cannot be read.
std::vector<FolderEntry> list_folder(const Path& folder);

/// Makes `folder` and its parents, and adds those that it made to `made`, the outermost first.
void make_folders(const Path& folder, std::vector<Path>& made);
/// Replaces `to` atomically.
void rename_file(const Path& from, const Path& to);

/// These say whether they could, and never throw. `remove_entry` takes a file, a link or an empty folder.
bool remove_entry(const Path& path);
bool remove_tree(const Path& path);
bool make_link(const Path& link, const Path& destination);
/// Dates `path` to now by the file system's clock. The program's clock runs ahead of that by up to a tick, and would
/// make the file look newer than one that is made from it at once.
bool touch(const Path& path);

/// A regular file that is open for reading, from any number of threads.
class ReadableFile {
public:
    /// Throws InputError.
    explicit ReadableFile(const std::string& name);
    ReadableFile(const ReadableFile&) = delete;
    ReadableFile& operator=(const ReadableFile&) = delete;
    ~ReadableFile();

    /// As it was when the file was opened.
    [[nodiscard]] const FileStatus& status() const { return status_; }
    /// Gives how much it read, which is less than all only at the file's end. Throws std::system_error.
    [[nodiscard]] std::size_t read(std::uint64_t offset, std::span<std::uint8_t> bytes) const;

private:
    std::intptr_t handle_;
    FileStatus status_;
};

/// A file that is open for writing. Failures throw std::system_error, since only the caller knows what it is meant as.
class WritableFile {
public:
    /// Opens a device or a pipe. `-` is standard output.
    explicit WritableFile(const Path& stream);
    /// Starts a draft, which goes with this object unless it is moved into place. Where the system allows, it takes
    /// the name `draft` only at `close`, so that a kill leaves nothing. It gets the permissions of `model`, if any.
    WritableFile(Path draft, const Path& model);
    WritableFile(const WritableFile&) = delete;
    WritableFile& operator=(const WritableFile&) = delete;
    ~WritableFile();

    void write(std::span<const std::uint8_t> bytes) const;
    /// It may be called again.
    void close();
    /// Closes a draft, and replaces `target` with it atomically.
    void move_to(const Path& target);

private:
    std::intptr_t handle_ = -1;
    Path draft_;
    /// There is one while the draft has a name, and so must be removed.
    std::optional<InterruptDelay> named_;
};

/// Keeps other processes and threads that lock the same folder waiting. It does nothing where the file system has no
/// locks.
class FolderLock {
public:
    /// Makes the folder as `make_folders` does, and does so again if whoever held the lock has removed it.
    FolderLock(const Path& folder, std::vector<Path>& made);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    std::intptr_t handle_ = -1;
};

}  // namespace mapbake::platform
