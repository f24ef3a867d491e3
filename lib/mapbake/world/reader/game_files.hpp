#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/world/reader/layers.hpp"

namespace mapbake {

struct GameFile {
    std::string path;  ///< On disk.
    int layer = 0;     ///< 0 is the lowest.

    [[nodiscard]] std::string_view name() const { return std::string_view(path).substr(path.rfind('/') + 1); }
};

/// A game's folder and its mods' folders, seen as the one tree that the game sees. Paths are relative to that tree.
/// As on Windows, they may have backslashes or another letter case. Not thread-safe.
class GameFiles {
public:
    /// Later sources lie on top. `storage` must outlive this object.
    GameFiles(const std::vector<Path>& sources, Storage& storage, Diagnostics& diagnostics);

    /// Whether any layer has a file or folder at `path`.
    bool has(std::string_view path);
    /// The file at `path` in the highest layer that has one.
    std::optional<GameFile> find(std::string_view path);

    enum class Depth { folder, tree };
    /// The files in `folder` whose names end in `suffix`, in the order in which the game loads them: by name, whatever
    /// their layer. A file hides those of its name in lower layers, and a mod's `replace_path` hides them all.
    std::vector<GameFile> list(std::string_view folder, std::string_view suffix = ".txt", Depth depth = Depth::folder);

    /// Whether the layers hide whatever a lower one might have at `path`.
    bool hides_base(std::string_view path);

    /// The content of a file that was found here. Thread-safe.
    [[nodiscard]] std::string read(const std::string& path) const;
    /// The same, for a caller that keeps what it needs of it.
    [[nodiscard]] std::string read_once(const std::string& path) const { return storage_.read(path); }
    /// From now on, `read` takes no file from the disk twice.
    void keep_contents() { keeps_contents_ = true; }

    [[nodiscard]] Storage& storage() const { return storage_; }
    [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }
    /// The first source's own folder.
    [[nodiscard]] const std::string& base_root() const;

private:
    struct Listing {
        std::vector<FolderEntry> entries;  ///< Sorted by name.
        std::unordered_map<std::string, const FolderEntry*> by_lower_name;
    };
    struct Match {
        std::string path;
        bool is_folder = true;
        bool is_exact = true;
    };
    struct Found {
        std::string relative;
        GameFile file;
    };

    [[nodiscard]] int layer_count() const { return static_cast<int>(layers_.size()); }
    Listing& listing(const std::string& folder);
    std::optional<Match> resolve(const Layer& layer, std::string_view path);
    void collect(const std::string& folder, std::string_view suffix, Depth depth, std::vector<Found>& found);

    Storage& storage_;
    Diagnostics& diagnostics_;
    std::vector<Layer> layers_;
    std::unordered_map<std::string, Listing> listings_;
    std::set<std::string> misspelled_;
    bool keeps_contents_ = false;
    mutable std::mutex contents_mutex_;
    mutable std::unordered_map<std::string, std::string> contents_;
};

}  // namespace mapbake
