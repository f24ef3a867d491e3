#include "mapbake/engines/asset_folder.hpp"

#include <fmt/core.h>

#include <vector>

#include "mapbake/core/error.hpp"
#include "mapbake/core/hash.hpp"
#include "mapbake/core/text.hpp"

namespace mapbake {
namespace {

namespace fs = std::filesystem;

// Godot and Unity leave names that start with a dot alone.
constexpr const char* asset_list_name = ".mapbake-files";
constexpr const char* aside_name = ".mapbake-new";
/// Stands in the list where other files have their hash.
constexpr std::string_view sidecar_mark = "sidecar";

/// Not logged, which would make an output one of the depfile's inputs.
std::string content_or_nothing(const Path& path) {
    try {
        return read_file(path.string(), InputFile::Logged::no);
    } catch (const InputError&) {
        return {};
    }
}

/// Version control may change the line ends of a text, and that is no edit.
std::string asset_hash(const Path& path) {
    std::string content = content_or_nothing(path);
    if (path.extension() != ".png") std::erase(content, '\r');
    return hash_to_string(hash_text(content));
}

/// Each file's hash, by its name.
std::map<std::string, std::string> read_asset_list(const Path& folder) {
    const std::string text = content_or_nothing(folder / asset_list_name);
    std::map<std::string, std::string> hashes;
    for (std::string_view rest = text; !rest.empty();) {
        std::string_view name = take_line(rest);
        const std::string_view hash = take_until(name, ' ');
        if (!name.empty() && name.find_first_of("/\\:") == std::string_view::npos) hashes.emplace(name, hash);
    }
    return hashes;
}

void remove_leftovers(const Path& folder, const std::map<std::string, std::string>& leftovers) {
    // A sidecar's name sorts after its file's, and it goes only where that has gone.
    for (const auto& [name, hash] : leftovers) {
        const Path path = folder / name;
        if (hash == sidecar_mark ? !fs::exists(folder / path.stem()) : hash == asset_hash(path)) fs::remove(path);
    }
}

}  // namespace

AssetFolder::AssetFolder(Path folder, bool force)
    : folder_(std::move(folder)), aside_(folder_ / aside_name), force_(force) {
    if (folder_ == "-" || (fs::exists(folder_) && !fs::is_directory(folder_)))
        throw UsageError(fmt::format("an engine's files need a folder, and '{}' is not one", folder_.string()));
}

AssetFolder::~AssetFolder() {
    std::error_code ignored;
    fs::remove_all(aside_, ignored);
}

Path AssetFolder::add(const std::string& name) {
    files_.emplace(name, false);
    return aside_ / name;
}

Path AssetFolder::add_sidecar(const std::string& name) {
    files_.emplace(name, true);
    return aside_ / name;
}

void AssetFolder::commit() {
    auto earlier = read_asset_list(folder_);
    std::string list;
    std::vector<std::string> changed;
    for (const auto& [name, is_sidecar] : files_) {
        const auto listed = earlier.extract(name);
        const std::string hash = asset_hash(aside_ / name);
        list += fmt::format("{} {}\n", is_sidecar ? sidecar_mark : hash, name);
        if (fs::exists(folder_ / name)) {
            const std::string present = asset_hash(folder_ / name);
            if (present == hash || (is_sidecar && listed && !force_)) continue;
            if (!force_ && (!listed || listed.mapped() != present)) {
                throw InputError({(folder_ / name).string()},
                                 fmt::format("{}: move it away, or replace it with --force",
                                             listed ? "this file was changed after it was exported"
                                                    : "this file is in the way, and no export wrote it"));
            }
        }
        changed.push_back(name);
    }
    for (const std::string& name : changed) {
        std::error_code failure;
        fs::rename(aside_ / name, folder_ / name, failure);
        if (failure) throw SystemError({(folder_ / name).string()}, "cannot write this file: " + failure.message());
    }
    remove_leftovers(folder_, earlier);
    if (list != content_or_nothing(folder_ / asset_list_name)) write_file(folder_ / asset_list_name, list);
}

}  // namespace mapbake
