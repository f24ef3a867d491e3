#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/io/file.hpp"

namespace mapbake {

struct GameFile {
    std::string path;  ///< On disk.
    int layer = 0;     ///< 0 is the base game, and each mod is one higher.

    [[nodiscard]] std::string_view name() const { return std::string_view(path).substr(path.rfind('/') + 1); }
};

/// A game's folder and its mods' folders, seen as the one tree that the game sees. Paths are relative to that tree.
/// As on Windows, they may have backslashes or another letter case. Not thread-safe.
class GameFiles {
public:
    /// Later folders lie on top. Throws InputError for one that is no folder.
    GameFiles(const std::vector<Path>& folders, Diagnostics& diagnostics);

    /// Whether any layer has a file or folder at `path`.
    bool has(std::string_view path);
    /// The file at `path` in the highest layer that has one.
    std::optional<GameFile> find(std::string_view path);

    enum class Depth { folder, tree };
    /// The files in `folder` whose names end in `suffix`, in the order in which the game loads them: by name, whatever
    /// their layer. A file hides those of its name in lower layers, and a mod's `replace_path` hides them all.
    std::vector<GameFile> list(std::string_view folder, std::string_view suffix = ".txt", Depth depth = Depth::folder);

    [[nodiscard]] const std::string& root(int layer) const { return layers_.at(layer).root; }
    [[nodiscard]] int layer_count() const { return static_cast<int>(layers_.size()); }

private:
    struct Layer {
        std::string root;
        std::set<std::string> replaced_folders;  ///< In lower case.
    };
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

    void add_layer(const Path& folder);
    Listing& listing(const std::string& folder);
    std::optional<Match> resolve(const Layer& layer, std::string_view path);
    void collect(const std::string& folder, std::string_view suffix, Depth depth, std::vector<Found>& found);

    Diagnostics& diagnostics_;
    std::vector<Layer> layers_;
    std::unordered_map<std::string, Listing> listings_;
};

}  // namespace mapbake
