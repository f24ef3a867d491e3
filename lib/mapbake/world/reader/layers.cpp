#include "mapbake/world/reader/layers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "mapbake/core/text.hpp"
#include "mapbake/io/json_reader.hpp"
#include "mapbake/script/document.hpp"

namespace mapbake {
namespace {

/// The entry of `folder` with this name, in any letter case.
std::optional<Path> find_entry(Storage& storage, const Path& folder, std::string_view name, bool is_folder) {
    std::optional<Path> found;
    for (const FolderEntry& entry : storage.list(folder)) {
        if (entry.is_folder == is_folder && (found ? entry.name == name : equals_ignoring_case(entry.name, name)))
            found = folder / entry.name;
    }
    return found;
}

void add_replaced_folders(const script::Document& descriptor, Layer& layer) {
    for (const script::Node& item : descriptor.root()) {
        if (item.is("replace_path")) layer.replaced_folders.insert(folder_key(item.value));
    }
}

void read_metadata(const Path& file, Layer& layer, Storage& storage, Diagnostics& diagnostics) {
    try {
        const JsonFile json(file, storage);
        const auto custom = json.root().find("game_custom_data");
        if (const auto paths = custom ? custom->find("replace_paths") : std::nullopt) {
            paths->for_each_item(
                [&](const JsonValue& path) { layer.replaced_folders.insert(folder_key(path.string())); });
        }
    } catch (const InputError& error) {
        diagnostics.warn("bad-descriptor", error.where(),
                         fmt::format("{}; the mod's replace_paths are not applied", error.what()));
    }
}

Layer read_layer(const Path& folder, int source, Storage& storage, Diagnostics& diagnostics) {
    Layer layer{.root = folder.string(), .source = source};
    while (layer.root.size() > 1 && layer.root.ends_with('/')) layer.root.pop_back();
    if (const auto file = find_entry(storage, layer.root, "descriptor.mod", false))
        add_replaced_folders({file->string(), storage.read(*file), diagnostics}, layer);
    const auto metadata = find_entry(storage, layer.root, ".metadata", true);
    if (const auto file = metadata ? find_entry(storage, *metadata, "metadata.json", false) : std::nullopt)
        read_metadata(*file, layer, storage, diagnostics);
    return layer;
}

Path folder_of_mod(const script::Document& descriptor, Storage& storage) {
    const Path file = descriptor.file();
    Path beside = file.has_parent_path() ? file.parent_path() : ".";
    if (equals_ignoring_case(file.filename().string(), "descriptor.mod")) return beside;
    std::string stated(descriptor.root().text_of("path"));
    std::ranges::replace(stated, '\\', '/');
    const auto names = components_of(stated);
    std::vector<Path> candidates;
    // The path starts at the user folder, which holds the .mod files' folder. It may also be another machine's.
    if (!names.empty())
        candidates = {(beside / ".." / stated).lexically_normal(), beside / stated, beside / names.back()};
    candidates.push_back(beside / file.stem());
    for (const Path& candidate : candidates) {
        if (storage.type_of(candidate) == FileType::folder) return candidate;
    }
    if (const script::Node* path = descriptor.root().find("path")) {
        throw InputError(descriptor.locate(*path),
                         fmt::format("there is no folder '{}'; name the mod's folder itself", stated));
    }
    if (const script::Node* archive = descriptor.root().find("archive"))
        throw InputError(descriptor.locate(*archive), "this mod is an archive: unpack it, and name its folder");
    return beside;
}

}  // namespace

bool is_mod_file(const Path& path, Storage& storage) {
    return equals_ignoring_case(path.extension().string(), ".mod") && storage.type_of(path) != FileType::folder;
}

std::vector<Layer> layers_of(const Path& source, int number, Storage& storage, Diagnostics& diagnostics) {
    if (is_mod_file(source, storage)) {
        const script::Document descriptor(source.string(), storage.read(source), diagnostics);
        Layer layer = read_layer(folder_of_mod(descriptor, storage), number, storage, diagnostics);
        add_replaced_folders(descriptor, layer);
        return {layer};
    }
    std::vector<Layer> layers;
    const auto add_extra = [&](const Path& folder) { layers.push_back({folder.string(), number, false}); };
    const auto game = find_entry(storage, source, "game", true);
    const auto has_data = [&](const Path& folder) {
        return std::ranges::any_of(std::array{"common", "map", "map_data", "in_game"}, [&](const char* name) {
            return find_entry(storage, folder, name, true).has_value();
        });
    };
    const Path main = game && has_data(*game) && !has_data(source) ? *game : source;
    if (const auto engine = find_entry(storage, source, "jomini", true); engine && main != source) add_extra(*engine);
    layers.push_back(read_layer(main, number, storage, diagnostics));
    for (const char* name : {"integrated_dlc", "dlc"}) {
        const auto folder = find_entry(storage, main, name, true);
        auto entries = folder ? storage.list(*folder) : std::vector<FolderEntry>();
        std::ranges::sort(entries, {}, &FolderEntry::name);
        for (const FolderEntry& entry : entries) {
            if (entry.is_folder) add_extra(*folder / entry.name);
        }
    }
    return layers;
}

const Layer* layer_holding(std::span<const Layer> layers, std::string_view file) {
    const Layer* best = nullptr;
    for (const Layer& layer : layers) {
        const bool holds = file.starts_with(layer.root) && file.substr(layer.root.size()).starts_with('/');
        if (holds && (best == nullptr || layer.root.size() >= best->root.size())) best = &layer;
    }
    return best;
}

std::string_view path_in_layer(std::span<const Layer> layers, std::string_view file) {
    const Layer* layer = layer_holding(layers, file);
    return layer != nullptr ? file.substr(layer->root.size() + 1) : file;
}

std::vector<std::string> components_of(std::string_view path) {
    std::string slashed(path);
    std::ranges::replace(slashed, '\\', '/');
    std::vector<std::string> components;
    for (const std::string_view part : split(slashed, '/')) {
        if (part == ".." && !components.empty()) {
            components.pop_back();
        } else if (!part.empty() && part != ".") {
            components.emplace_back(part);
        }
    }
    return components;
}

std::string folder_key(std::string_view path) {
    return to_lower(join(components_of(path), "/"));
}

}  // namespace mapbake
