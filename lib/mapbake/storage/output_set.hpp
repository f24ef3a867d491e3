#pragma once

#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "mapbake/core/error.hpp"
#include "mapbake/platform/process.hpp"
#include "mapbake/storage/draft.hpp"
#include "mapbake/storage/storage.hpp"

namespace mapbake {

class OutputFolder;
struct FolderRules;

/// All that one run writes. Files are drafted out of sight, and `commit` puts them in place together; without it the
/// disk stays as it was. An input is never replaced, under any name or link: that throws UsageError. Failures to write
/// throw SystemError. Files may be opened and written from several threads.
class OutputSet {
public:
    /// What becomes of a file that has the new content already. It is never written again.
    enum class IfEqual { touch, keep_date };

    /// Thrown by `commit`, before it changes anything, if a file that is to be updated is no longer as it was read.
    struct Conflict : SystemError {
        using SystemError::SystemError;
    };

    /// `inputs` must outlive this. `is_protected` may name more existing files to keep; it is called by one thread at
    /// a time.
    explicit OutputSet(const Storage& inputs, std::function<bool(const Path&)> is_protected = {});
    ~OutputSet();

    /// A file that the user has named, and so may be replaced whoever wrote it. Links are followed, and missing folders
    /// are made. A device, a pipe or `-` (standard output) is written at once.
    OutputFile& open(const Path& path, IfEqual if_equal = IfEqual::touch);
    void write(const Path& path, std::string_view content, IfEqual if_equal = IfEqual::touch);

    /// The one way to change an input: gives `content` to the file that held `old_content`, or that did not exist.
    /// `path` itself is replaced, even if it is a link. Of two runs that update one file, the later gets a `Conflict`.
    void update(const Path& path, std::optional<std::string> old_content, std::string_view content);

    /// A folder in which mapbake chooses the names. Throws UsageError if `path` is something else.
    OutputFolder& folder(const Path& path, FolderRules rules);

    /// Checks every file, and only then moves in those that differ. Call it once.
    void commit();
    /// After that: the edited outputs that were made again, each with where the earlier file now is.
    [[nodiscard]] std::vector<std::pair<Path, Path>> set_aside() const;

private:
    friend class OutputFolder;

    struct Named {
        std::unique_ptr<Draft> draft;
        IfEqual if_equal = IfEqual::touch;
        bool is_update = false;
        std::optional<std::string> old_content;
    };

    [[nodiscard]] bool is_input(const Path& path);
    /// Throws unless a file may take the place of what is at `path`.
    void guard(const Path& path);
    /// Throws UsageError if this run writes `target` already.
    void reserve(const Path& name, const Path& target);
    /// Writes a draft whole. A set of many cannot keep them all open.
    void fill(Draft& draft, const std::function<void(OutputFile&)>& writer);
    Draft& add(Named file);
    /// Gives the folder's lock until the commit is over.
    void lock(const Path& folder);
    void prepare(Draft& draft);
    void check_updates();

    /// From when there is something on the disk to clean up.
    std::optional<platform::InterruptDelay> interrupt_delay_;
    const Storage& inputs_;
    std::function<bool(const Path&)> is_protected_;
    std::mutex mutex_;
    std::list<platform::FolderLock> locks_;
    std::set<Path> locked_;
    /// These go again unless the set is committed.
    std::vector<Path> made_folders_;
    std::set<std::string> targets_;
    std::size_t filled_ = 0;
    std::vector<Named> files_;
    std::vector<std::unique_ptr<OutputFolder>> folders_;
};

/// A set of one file, for a program that has no inputs to guard.
void write_file(const Path& path, const std::function<void(OutputFile&)>& writer);
void write_file(const Path& path, std::string_view content);

}  // namespace mapbake
