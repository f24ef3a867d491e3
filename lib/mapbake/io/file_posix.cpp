#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <memory>
#include <system_error>
#include <utility>

#include "mapbake/core/error.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/io/file.hpp"
#include "mapbake/io/file_log.hpp"
#include "mapbake/io/file_stamp.hpp"

namespace mapbake {
namespace {

namespace fs = std::filesystem;

std::string last_failure() {
    return std::generic_category().message(errno);
}

Path temporary_beside(const Path& target) {
    static std::atomic<unsigned> serial = 0;
    return target.parent_path() /
           (std::string(own_file_prefix) + std::to_string(getpid()) + '-' + std::to_string(serial++) + ".tmp");
}

/// A file with no name leaves nothing behind when the process is killed. Not every system can make one.
int open_nameless([[maybe_unused]] const Path& folder) {
#ifdef O_TMPFILE
    if (access("/proc/self/fd", X_OK) == 0) return open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
#endif
    return -1;
}

FileStamp to_stamp(const struct stat& status) {
    // Clamped, since an archive can give a file any date.
    const auto nanoseconds = [](const timespec& time) {
        return std::clamp<std::int64_t>(time.tv_sec, 0, 9'000'000'000) * 1'000'000'000 + time.tv_nsec;
    };
    return {status.st_size, static_cast<std::int64_t>(status.st_ino), nanoseconds(status.st_mtim),
            nanoseconds(status.st_ctim)};
}

}  // namespace

std::optional<FileStamp> stamp_of(const std::string& path) {
    struct stat status {};
    return stat(path.c_str(), &status) == 0 ? std::optional(to_stamp(status)) : std::nullopt;
}

void touch(const std::string& path) {
    utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
}

InputFile::InputFile(std::string name, Logged logged)
    : name_(std::move(name)), descriptor_(open(name_.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    const std::string failure = descriptor_ < 0 ? last_failure() : "";
    struct stat status {};
    if (descriptor_ < 0 || fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) {
        if (logged == Logged::yes) log_unreadable(name_);
        if (descriptor_ < 0) throw InputError({name_}, "cannot open this file: " + failure);
        close(descriptor_);
        throw InputError({name_},
                         S_ISDIR(status.st_mode) ? "this is a folder, not a file" : "this is not a regular file");
    }
    size_ = static_cast<std::uint64_t>(status.st_size);
    try {
        if (logged == Logged::yes) log_read(*this, to_stamp(status));
    } catch (...) {
        close(descriptor_);
        throw;
    }
}

InputFile::~InputFile() {
    close(descriptor_);
}

void InputFile::read(std::uint64_t offset, std::span<std::uint8_t> bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) throw SystemError({name_}, "cannot read this file: " + last_failure());
        if (count == 0)
            throw InputError({name_}, "the file is truncated: it ends after " + std::to_string(size_) + " bytes");
        offset += static_cast<std::uint64_t>(count);
        bytes = bytes.subspan(static_cast<std::size_t>(count));
    }
}

OutputFile::OutputFile(Path path) : path_(std::move(path)) {
    if (is_logging_files()) written_.emplace();
    struct stat status {};
    const bool exists = stat(path_.c_str(), &status) == 0;
    if (path_ == "-") {
        descriptor_ = dup(STDOUT_FILENO);
    } else if (exists && !S_ISREG(status.st_mode)) {
        descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
    } else {
        std::error_code failure;
        target_ = exists ? fs::canonical(path_, failure) : fs::absolute(path_, failure);
        if (!failure) fs::create_directories(target_.parent_path(), failure);
        if (failure) throw SystemError({path_.string()}, "cannot make the folder for this file: " + failure.message());
        descriptor_ = open_nameless(target_.parent_path());
        if (descriptor_ < 0) {
            temporary_ = temporary_beside(target_);
            descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
        }
        if (descriptor_ >= 0 && exists) fchmod(descriptor_, status.st_mode & 0777U);
    }
    if (descriptor_ < 0) fail();
}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0) close(descriptor_);
    if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::write(std::span<const std::uint8_t> bytes) {
    if (written_) written_->add(bytes);
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) fail();
        bytes = bytes.subspan(static_cast<std::size_t>(count));
    }
}

void OutputFile::write(std::string_view text) {
    write({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
}

void OutputFile::commit() {
    if (!target_.empty() && temporary_.empty()) {
        temporary_ = temporary_beside(target_);
        unlink(temporary_.c_str());
        const std::string self = "/proc/self/fd/" + std::to_string(descriptor_);
        if (linkat(AT_FDCWD, self.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0) fail();
    }
    if (close(std::exchange(descriptor_, -1)) != 0) fail();
    if (!target_.empty() && rename(temporary_.c_str(), target_.c_str()) != 0) fail();
    temporary_.clear();
    if (written_) log_write(path_, written_->hash());
}

void OutputFile::fail() const {
    const std::string cause = last_failure();
    throw SystemError({path_.string()}, "cannot write this file: " + cause);
}

std::string read_file(const std::string& name, InputFile::Logged logged) {
    const InputFile file(name, logged);
    if (file.size() > limits::text_file_bytes) {
        throw InputError({name}, "the file has " + std::to_string(file.size()) + " bytes; the limit is " +
                                     std::to_string(limits::text_file_bytes));
    }
    std::string content;
    content.reserve(file.size() + spare_text_bytes);
    content.resize(file.size());
    file.read(0, {reinterpret_cast<std::uint8_t*>(content.data()), content.size()});
    return content;
}

void write_file(const Path& path, std::string_view content) {
    OutputFile file(path);
    file.write(content);
    file.commit();
}

bool path_exists(const Path& path) {
    log_sought(path);
    return stamp_of(path.string()).has_value();
}

std::vector<FolderEntry> list_folder(const std::string& folder) {
    const std::unique_ptr<DIR, int (*)(DIR*)> handle(opendir(folder.c_str()), closedir);
    if (!handle && (errno == ENOENT || errno == ENOTDIR)) {
        log_sought(folder);
        return {};
    }
    struct stat status {};
    if (!handle || fstat(dirfd(handle.get()), &status) != 0)
        throw InputError({folder}, "cannot read this folder: " + last_failure());
    std::vector<FolderEntry> entries;
    while (const dirent* entry = readdir(handle.get())) {
        const std::string name = entry->d_name;
        if (name == "." || name == "..") continue;
        std::error_code ignored;
        const bool is_folder =
            entry->d_type == DT_DIR || (entry->d_type != DT_REG && fs::is_directory(Path(folder) / name, ignored));
        entries.push_back({name, is_folder});
    }
    log_listing(folder, to_stamp(status), entries);
    return entries;
}

Path executable_path() {
    return fs::read_symlink("/proc/self/exe");
}

}  // namespace mapbake
