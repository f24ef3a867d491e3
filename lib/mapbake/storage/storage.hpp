#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "mapbake/core/path.hpp"

namespace mapbake {

/// A file that is open for reading, from any number of threads.
class InputFile {
public:
    virtual ~InputFile() = default;

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::uint64_t size() const { return size_; }
    /// Fills `bytes` from `offset` on, or throws InputError because the file is truncated.
    void read(std::uint64_t offset, std::span<std::uint8_t> bytes) const;

protected:
    std::string name_;
    std::uint64_t size_ = 0;

private:
    /// Gives how much it read, which is less than all only at the file's end.
    [[nodiscard]] virtual std::size_t read_some(std::uint64_t offset, std::span<std::uint8_t> bytes) const = 0;
};

struct FileUse;

/// Where input bytes come from: the disk, with any files in memory laid over it. It records what was asked of the disk,
/// for depfiles, for a bake's no-change check, and so that an `OutputSet` replaces no input. Thread-safe, but for
/// `put`.
class Storage {
public:
    enum class Record {
        nothing,
        names,
        /// Also what `is_unchanged` needs. Files that have only just changed are read twice for that.
        versions
    };
    /// `read` reserves this much after the text, or a parser that reads past its end would have to copy it all.
    static constexpr std::size_t spare_text_bytes = 64;

    explicit Storage(Record record = Record::names);
    ~Storage();

    /// The disk, with no record: for programs that need none, and for looking at what is no input.
    static Storage& unrecorded();

    /// These throw InputError. `read` takes a whole text file, up to `limits::text_file_bytes`.
    std::unique_ptr<const InputFile> open(const Path& path);
    std::string read(const Path& path);
    /// In no order; nothing if there is no such folder.
    std::vector<FolderEntry> list(const Path& folder);
    /// The result also counts as depending on where `path` leads.
    FileType type_of(const Path& path);
    bool exists(const Path& path) { return type_of(path) != FileType::missing; }

    /// From now on `content` is read at this spelling of `path`, whatever the disk has or lacks there.
    void put(const Path& path, std::string content);
    /// Keeps outputs away from a file that belongs with the inputs, whether or not it is read.
    void protect(const Path& path);

    /// The record so far, in its order, from the entry `first` on. A use may be repeated.
    [[nodiscard]] std::vector<FileUse> uses(std::size_t first = 0) const;
    /// The names under which the file at `path` was read or protected, through any link.
    [[nodiscard]] std::vector<std::string> names_of(const Path& path) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace mapbake
