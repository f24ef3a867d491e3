#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "mapbake/core/error.hpp"
#include "mapbake/io/file.hpp"
#include "mapbake/io/file_stamp.hpp"

/// Logs what the process does through io/file.hpp, for depfiles and for bakes that redo only what they must.
namespace mapbake {

/// Files and folders whose names start so are mapbake's own, and never an input.
constexpr std::string_view own_file_prefix = ".mapbake-";

struct FileUse {
    enum class Kind : char { read = 'r', listed = 'l', sought = 's', written = 'w' };

    Kind kind = Kind::read;
    /// As the caller spelled it.
    std::string path;
    /// A hash of its `FileStamp`; 0 if it had only just changed, so that another change could leave the same one.
    std::uint64_t stamp = 0;
    /// A hash of a file's bytes, of a folder's names, or of where a sought path leads. 0 for a file that was read
    /// with a `stamp`, and for a path that was sought in vain.
    std::uint64_t content = 0;
};

/// Until this is called nothing is logged. Files that are read from paths that start with `unhashed`,
/// if that is given, get no `content`.
void start_file_log(std::string unhashed = {});
bool is_logging_files();
/// Stops logging. Gives each use once, by kind and path.
std::vector<FileUse> finish_file_log();

/// These are thread-safe. A stamp is taken before the reading starts.
void log_read(const InputFile& file, const FileStamp& stamp);
void log_listing(const std::string& folder, const FileStamp& stamp, std::span<const FolderEntry> entries);
/// A file that could not be opened. If it is there, nothing tells when that will change, so it never counts as
/// unchanged.
void log_unreadable(const std::string& path);
void log_write(const Path& path, std::uint64_t content);
/// Notes that the result depends on whether `path` exists, and on where it leads.
void log_sought(const Path& path);

/// Whether reading, listing or seeking again would give what it gave then. In doubt, it is false.
bool is_unchanged(const FileUse& use);

/// Whether `path` is one of the files that were read, under its own name.
bool was_read(const Path& path, std::span<const FileUse> uses);

/// The refusal to replace `input`.
UsageError overwrite_error(const Path& input);

/// A hash of a file's bytes; 0 if it cannot be read.
std::uint64_t hash_file(const Path& path);
std::uint64_t hash_stamp(const FileStamp& stamp);

}  // namespace mapbake
