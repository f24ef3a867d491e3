#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "mapbake/storage/file_record.hpp"
#include "mapbake/storage/output_set.hpp"

namespace mapbake {

/// What a file's own bytes say of who wrote it.
enum class Mark {
    none,
    /// It starts as the command's files do, and may have been edited, so it is set aside and never deleted.
    likely,
    /// mapbake wrote it, but perhaps for the user's own purposes. It counts only in a folder that has no record.
    presumed,
    /// It is as the command wrote it.
    certain
};

/// How one command treats its folders.
struct FolderRules {
    /// The command, as messages call it.
    std::string_view author;
    /// The hidden file that lists what the command wrote. With none, marks alone count.
    std::string_view record;
    /// Optional. It vouches for files that the record lacks: by their names in the folder.
    std::function<Mark(const Path& folder, const std::string& name)> mark_of;
    /// Optional. It gives what to start from if there is no record, for folders of earlier releases.
    std::function<FileRecord(const Path& folder)> older_record;
    OutputSet::IfEqual if_equal = OutputSet::IfEqual::touch;
    /// An output that was edited is made again, and the edited one gets a hidden name. Otherwise it is refused.
    bool sets_edits_aside = false;
    /// Several runs may work in the folder at once, and take turns only to commit.
    bool is_shared = false;
    /// The folder must hold no files, or be left by a run that was killed. It keeps no record afterwards.
    bool must_be_new = false;
    /// Other people's files and edits are replaced too. Inputs never are.
    bool is_forced = false;
    /// What a refusal counts as.
    Fault fault = Fault::input;
};

/// A folder of an `OutputSet` in which mapbake chooses the names, and so replaces or removes only what it wrote: what
/// the folder's record lists with the same hash, or what bears its mark. A link to a file is replaced, and one to a
/// subfolder refused.
/// Runs into one folder take turns. Names are relative to the folder, with `/`. Thread-safe.
class OutputFolder {
public:
    using Writer = std::function<void(OutputFile&)>;

    /// Use `OutputSet::folder`.
    OutputFolder(OutputSet& set, Path path, FolderRules rules);

    /// As the caller spelled it.
    [[nodiscard]] const Path& path() const { return path_; }

    /// Throws now what `commit` would for new content under this name, so that no work is wasted.
    void check(const std::string& name);
    /// Files are put in place in the order in which they were opened.
    OutputFile& open(const std::string& name);
    /// Unlike `open`, these suit any number of files.
    void write(const std::string& name, const Writer& writer);
    void write(const std::string& name, std::string_view content);
    /// Settings for the file whose name this one extends. Other programs add to them, so once they are written they
    /// stay as they are, and go only with that file.
    void write_sidecar(const std::string& name, std::string_view content);
    /// Puts a file that bears a certain mark in place at once, so that a long job can be resumed.
    void publish(const std::string& name, const Writer& writer);
    /// At the commit, if it is the command's own and no input. Subfolders that this empties go too.
    void remove(const std::string& name);

    /// The names of this run's files, and those of earlier runs' that this one has not written.
    [[nodiscard]] std::vector<std::string> written() const;
    [[nodiscard]] std::vector<std::string> left_over() const;
    /// Of a file that this run has written whole.
    [[nodiscard]] Fingerprint fingerprint(const std::string& name) { return files_.at(name).draft->fingerprint(); }

private:
    friend class OutputSet;

    enum class Owner { nobody, command, command_or_editor, editor, stranger };
    struct File {
        std::unique_ptr<Draft> draft;
        bool is_sidecar = false;
        bool is_placed = false;
    };

    void clear_drafts() const;
    void read_record();
    [[nodiscard]] Owner owner_of(const std::string& name) const;
    /// Throws if the name leads to an input, or through a link.
    void guard(const std::string& name);
    /// Throws unless the file may be replaced.
    void admit(const std::string& name, Owner owner) const;
    [[nodiscard]] std::unique_ptr<Draft> start(const std::string& name) const;
    Draft& add(const std::string& name, bool is_sidecar);

    /// The three steps of a commit. Only the last changes what the folder shows.
    void decide();
    void prepare();
    void place();
    void decide_removals();

    OutputSet& set_;
    Path path_;
    Path real_path_;
    FolderRules rules_;
    FileRecord record_;
    mutable std::mutex mutex_;
    std::map<std::string, File> files_;
    std::vector<std::string> order_;
    std::set<std::string> removals_;
    std::vector<std::pair<Path, Path>> set_aside_;
    /// The record for while the files are being moved, which vouches for the old ones and the new, and that for after.
    std::unique_ptr<Draft> interim_record_;
    std::unique_ptr<Draft> final_record_;
};

}  // namespace mapbake
