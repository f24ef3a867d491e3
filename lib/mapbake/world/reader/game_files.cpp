#include "mapbake/world/reader/game_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mapbake/core/text.hpp"

namespace mapbake {

GameFiles::GameFiles(const std::vector<Path>& sources, Storage& storage, Diagnostics& diagnostics)
    : storage_(storage), diagnostics_(diagnostics) {
    int number = 0;
    for (const Path& source : sources) {
        for (Layer& layer : layers_of(source, number++, storage, diagnostics)) layers_.push_back(std::move(layer));
    }
}

std::string GameFiles::read(const std::string& path) const {
    if (!keeps_contents_) return read_once(path);
    const std::lock_guard lock(contents_mutex_);
    const auto known = contents_.find(path);
    return (known != contents_.end() ? known : contents_.emplace(path, read_once(path)).first)->second;
}

const std::string& GameFiles::base_root() const {
    return std::ranges::find_if(layers_, &Layer::is_main)->root;
}

GameFiles::Listing& GameFiles::listing(const std::string& folder) {
    const auto [entry, is_new] = listings_.try_emplace(folder);
    if (!is_new) return entry->second;
    auto& entries = entry->second.entries;
    entries = storage_.list(folder);
    std::ranges::sort(entries, {}, &FolderEntry::name);
    return entry->second;
}

std::optional<GameFiles::Match> GameFiles::resolve(const Layer& layer, std::string_view path) {
    Match match{.path = layer.root};
    for (const std::string& name : components_of(path)) {
        auto& [entries, by_lower_name] = listing(match.path);
        const auto exact = std::ranges::lower_bound(entries, name, {}, &FolderEntry::name);
        const FolderEntry* entry = exact != entries.end() && exact->name == name ? &*exact : nullptr;
        if (entry == nullptr) {
            if (by_lower_name.empty()) {
                for (const FolderEntry& each : entries) by_lower_name.emplace(to_lower(each.name), &each);
            }
            const auto similar = by_lower_name.find(to_lower(name));
            if (similar == by_lower_name.end()) return std::nullopt;
            entry = similar->second;
            match.is_exact = false;
        }
        match.path += '/' + entry->name;
        match.is_folder = entry->is_folder;
    }
    return match;
}

bool GameFiles::has(std::string_view path) {
    return std::ranges::any_of(layers_, [&](const Layer& layer) { return resolve(layer, path).has_value(); });
}

bool GameFiles::hides_base(std::string_view path) {
    return std::ranges::any_of(layers_, [&](const Layer& layer) {
        const auto match = resolve(layer, path);
        return (match && !match->is_folder) || layer.replaced_folders.contains(folder_key(path));
    });
}

std::optional<GameFile> GameFiles::find(std::string_view path) {
    for (int layer = layer_count() - 1; layer >= 0; --layer) {
        const auto match = resolve(layers_[layer], path);
        if (!match || match->is_folder) continue;
        if (!match->is_exact && misspelled_.emplace(path).second) {
            diagnostics_.warn("path-case", {match->path},
                              fmt::format("this file is asked for as '{}', in another letter case", path));
        }
        return GameFile{match->path, layer};
    }
    return std::nullopt;
}

void GameFiles::collect(const std::string& folder, std::string_view suffix, Depth depth, std::vector<Found>& found) {
    // A folder that links to its own parent must not be followed for ever.
    constexpr int deepest = 12;
    const std::size_t first = found.size();
    const std::string prefix = folder + '/';
    std::set<std::string> subfolders;
    for (int layer = 0; layer < layer_count(); ++layer) {
        if (layers_[layer].replaced_folders.contains(folder_key(folder))) found.resize(first);
        const auto match = resolve(layers_[layer], folder);
        if (!match) continue;
        const std::string disk_prefix = match->path + '/';
        for (const auto& [name, is_folder] : listing(match->path).entries) {
            if (name.starts_with('.')) continue;
            if (is_folder) {
                if (depth == Depth::tree && std::ranges::count(folder, '/') < deepest)
                    subfolders.insert(to_lower(name));
            } else if (name.size() >= suffix.size() &&
                       equals_ignoring_case(std::string_view(name).substr(name.size() - suffix.size()), suffix)) {
                found.push_back({prefix + name, {disk_prefix + name, layer}});
            }
        }
    }
    for (const std::string& name : subfolders) collect(prefix + name, suffix, depth, found);
}

std::vector<GameFile> GameFiles::list(std::string_view folder, std::string_view suffix, Depth depth) {
    std::vector<Found> found;
    collect(std::string(folder), suffix, depth, found);
    if (!std::ranges::is_sorted(found, {}, &Found::relative)) std::ranges::stable_sort(found, {}, &Found::relative);
    std::vector<GameFile> files;
    for (std::size_t i = 0; i < found.size(); ++i) {
        const bool is_hidden = i + 1 < found.size() && found[i + 1].relative == found[i].relative;
        if (!is_hidden) files.push_back(std::move(found[i].file));
    }
    return files;
}

}  // namespace mapbake
