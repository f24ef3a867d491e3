#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <system_error>
#include <utility>

#include "mapbake/core/error.hpp"
#include "mapbake/core/interruption.hpp"
#include "mapbake/platform/files.hpp"

namespace mapbake::platform {
namespace {

namespace fs = std::filesystem;

std::string last_failure() {
    return std::generic_category().message(errno);
}

[[noreturn]] void throw_last_failure() {
    throw std::system_error(errno, std::generic_category());
}

int descriptor(std::intptr_t handle) {
    return static_cast<int>(handle);
}

FileStatus to_status(const struct stat& status) {
    // Clamped, since an archive can give a file any date.
    const auto nanoseconds = [](const timespec& time) {
        return std::clamp<std::int64_t>(time.tv_sec, 0, 9'000'000'000) * 1'000'000'000 + time.tv_nsec;
    };
    const FileType unless_file = S_ISDIR(status.st_mode) ? FileType::folder : FileType::other;
    return {S_ISREG(status.st_mode) ? FileType::file : unless_file,
            {status.st_dev, status.st_ino},
            status.st_size,
            nanoseconds(status.st_mtim),
            nanoseconds(status.st_ctim)};
}

FileStatus status_of_open(std::intptr_t handle) {
    struct stat status {};
    return fstat(descriptor(handle), &status) == 0 ? to_status(status) : FileStatus();
}

/// Not every system can make a file with no name.
int open_nameless([[maybe_unused]] const Path& folder) {
#ifdef O_TMPFILE
    static const bool can_be_named = access("/proc/self/fd", X_OK) == 0;
    if (can_be_named) return open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
#endif
    return -1;
}

}  // namespace

FileStatus status_of(const Path& path) {
    struct stat status {};
    return stat(path.c_str(), &status) == 0 ? to_status(status) : FileStatus();
}

bool is_link(const Path& path) {
    std::error_code absent;
    return fs::is_symlink(path, absent);
}

bool are_same_file(const Path& a, const Path& b) {
    std::error_code absent;
    return fs::equivalent(a, b, absent);
}

Path working_folder() {
    return fs::current_path();
}

Path real_path(const Path& path) {
    const Path absolute = path.is_absolute() ? path : working_folder() / path;
    std::error_code is_unreachable;
    Path real = fs::weakly_canonical(absolute, is_unreachable);
    if (is_unreachable) real = absolute.lexically_normal();
    return real.has_filename() ? real : real.parent_path();
}

std::vector<FolderEntry> list_folder(const Path& folder) {
    const std::unique_ptr<DIR, int (*)(DIR*)> handle(opendir(folder.c_str()), closedir);
    if (!handle && (errno == ENOENT || errno == ENOTDIR)) return {};
    if (!handle) throw InputError({folder.string()}, "cannot read this folder: " + last_failure());
    std::vector<FolderEntry> entries;
    while (const dirent* entry = readdir(handle.get())) {
        std::string name = entry->d_name;
        if (name == "." || name == "..") continue;
        const bool is_folder =
            entry->d_type == DT_DIR || (entry->d_type != DT_REG && status_of(folder / name).type == FileType::folder);
        entries.push_back({std::move(name), is_folder});
    }
    return entries;
}

void make_folders(const Path& folder, std::vector<Path>& made) {
    // A run that fails removes the folders that it made, perhaps the parent that was just found.
    for (int attempts = 8; !folder.empty() && status_of(folder).type != FileType::folder; --attempts) {
        if (folder.has_relative_path()) make_folders(folder.parent_path(), made);
        if (mkdir(folder.c_str(), 0777) == 0) return made.push_back(folder);
        if ((errno != EEXIST && errno != ENOENT) || attempts == 0)
            throw SystemError({folder.string()}, "cannot make this folder: " + last_failure());
    }
}

void rename_file(const Path& from, const Path& to) {
    if (rename(from.c_str(), to.c_str()) != 0)
        throw SystemError({from.string()}, "cannot rename this file: " + last_failure());
}

bool remove_entry(const Path& path) {
    std::error_code failure;
    return fs::remove(path, failure);
}

bool remove_tree(const Path& path) {
    std::error_code failure;
    fs::remove_all(path, failure);
    return !failure;
}

bool make_link(const Path& link, const Path& destination) {
    std::error_code failure;
    fs::create_directories(link.parent_path(), failure);
    fs::create_symlink(destination, link, failure);
    return fs::read_symlink(link, failure) == destination;
}

bool touch(const Path& path) {
    return utimensat(AT_FDCWD, path.c_str(), nullptr, 0) == 0;
}

ReadableFile::ReadableFile(const std::string& name) : handle_(open(name.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    if (handle_ < 0) throw InputError({name}, "cannot open this file: " + last_failure());
    status_ = status_of_open(handle_);
    if (status_.type == FileType::file) return;
    close(descriptor(handle_));
    throw InputError({name},
                     status_.type == FileType::folder ? "this is a folder, not a file" : "this is not a regular file");
}

ReadableFile::~ReadableFile() {
    close(descriptor(handle_));
}

std::size_t ReadableFile::read(std::uint64_t offset, std::span<std::uint8_t> bytes) const {
    std::size_t done = 0;
    while (done < bytes.size()) {
        throw_if_interrupted();
        const ssize_t count =
            pread(descriptor(handle_), bytes.data() + done, bytes.size() - done, static_cast<off_t>(offset + done));
        if (count == 0) break;
        if (count < 0 && errno != EINTR) throw_last_failure();
        done += std::max<ssize_t>(count, 0);
    }
    return done;
}

WritableFile::WritableFile(const Path& stream)
    : handle_(stream == "-" ? dup(STDOUT_FILENO) : open(stream.c_str(), O_WRONLY | O_CLOEXEC)) {
    if (handle_ < 0) throw_last_failure();
}

WritableFile::WritableFile(Path draft, const Path& model)
    : handle_(open_nameless(draft.parent_path())), draft_(std::move(draft)) {
    if (handle_ < 0) {
        named_.emplace();
        handle_ = open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }
    if (handle_ < 0) throw_last_failure();
    struct stat status {};
    if (stat(model.c_str(), &status) == 0) fchmod(descriptor(handle_), status.st_mode & 0777U);
}

WritableFile::~WritableFile() {
    if (handle_ >= 0) ::close(descriptor(handle_));
    if (named_) unlink(draft_.c_str());
}

void WritableFile::write(std::span<const std::uint8_t> bytes) const {
    while (!bytes.empty()) {
        throw_if_interrupted();
        const ssize_t count = ::write(descriptor(handle_), bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) throw_last_failure();
        bytes = bytes.subspan(std::max<ssize_t>(count, 0));
    }
}

void WritableFile::close() {
    if (handle_ < 0) return;
    if (!draft_.empty() && !named_) {
        named_.emplace();
        const std::string self = "/proc/self/fd/" + std::to_string(handle_);
        if (linkat(AT_FDCWD, self.c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) != 0) throw_last_failure();
    }
    if (::close(descriptor(std::exchange(handle_, -1))) != 0) throw_last_failure();
}

void WritableFile::move_to(const Path& target) {
    close();
    if (rename(draft_.c_str(), target.c_str()) != 0) throw_last_failure();
    named_.reset();
}

FolderLock::FolderLock(const Path& folder, std::vector<Path>& made) {
    while (true) {
        throw_if_interrupted();
        make_folders(folder, made);
        handle_ = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (handle_ < 0 && errno == ENOENT) continue;
        if (handle_ < 0) throw SystemError({folder.string()}, "cannot open this folder: " + last_failure());
        const bool is_cut_short = flock(descriptor(handle_), LOCK_EX) != 0 && errno == EINTR;
        if (!is_cut_short && status_of_open(handle_).id == status_of(folder).id) return;
        close(descriptor(handle_));
    }
}

FolderLock::~FolderLock() {
    close(descriptor(handle_));
}

}  // namespace mapbake::platform
