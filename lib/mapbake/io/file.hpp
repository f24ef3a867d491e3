#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mapbake/core/hash.hpp"

/// Files and folders. file_posix.cpp implements this, and is the library's only code for one operating system.
/// Reach files through here alone: depfiles and incremental bakes know only of what passes this way.
namespace mapbake {

using Path = std::filesystem::path;

/// A regular file that is open for reading, from any number of threads. Failures throw InputError.
class InputFile {
public:
    /// Whether it counts as an input, for depfiles and incremental bakes.
    enum class Logged { no, yes };

    explicit InputFile(std::string name, Logged logged = Logged::yes);
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;
    ~InputFile();

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::uint64_t size() const { return size_; }
    /// Fills `bytes` from `offset` on, or reports the file as truncated.
    void read(std::uint64_t offset, std::span<std::uint8_t> bytes) const;

private:
    std::string name_;
    int descriptor_;
    std::uint64_t size_ = 0;
};

/// A file that appears whole at `commit`, or not at all: until then whatever was at its path stays, even if the
/// process is killed. Missing folders are made. A device, a pipe or `-` (standard output) is written directly.
/// Failures throw SystemError.
class OutputFile {
public:
    explicit OutputFile(Path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::span<const std::uint8_t> bytes);
    void write(std::string_view text);
    void commit();

private:
    [[noreturn]] void fail() const;

    Path path_;
    Path target_;     ///< `path_` with links followed; empty when writing directly.
    Path temporary_;  ///< Empty while the file has no name yet.
    int descriptor_ = -1;
    std::optional<Hasher> written_;  ///< While files are being logged.
};

/// `read_file` reserves this much after the text, or a parser that reads past its end would have to copy it all.
constexpr std::size_t spare_text_bytes = 64;

/// A whole text file, up to `limits::text_file_bytes`. Throws InputError.
std::string read_file(const std::string& name, InputFile::Logged logged = InputFile::Logged::yes);
void write_file(const Path& path, std::string_view content);

/// For an input that may be missing. Unlike the standard function, it tells an incremental bake to watch the path.
bool path_exists(const Path& path);

struct FolderEntry {
    std::string name;
    bool is_folder = false;
};

/// What `folder` holds, in no order; nothing if it does not exist. Throws InputError if it cannot be read.
std::vector<FolderEntry> list_folder(const std::string& folder);

/// The program that is running.
Path executable_path();

}  // namespace mapbake
