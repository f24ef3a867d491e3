#include "mapbake/engines/engine_files.hpp"

#include <fmt/core.h>

#include "mapbake/core/hash.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/engines/engine_sources.hpp"
#include "mapbake/engines/shader.hpp"
#include "mapbake/engines/templates.hpp"
#include "mapbake/io/png_writer.hpp"

namespace mapbake {
namespace {

struct WrittenTexture {
    std::string_view texture;
    std::string file;
};

bool is_engine_table(std::string_view texture) {
    return std::ranges::find(engine_tables, texture) != engine_tables.end();
}

void add_godot_files(OutputFolder& assets, const EngineMap& map, const std::vector<WrittenTexture>& textures) {
    for (const auto& written : textures) assets.write_sidecar(written.file + ".import", engine_source("godot.import"));
    assets.write("map.gdshader", map_shader(map, ShaderLanguage::godot));
    assets.write("map.gd", engine_source("godot.gd"));
}

std::string quoted_list(std::span<const std::string_view> names) {
    std::vector<std::string> quoted;
    for (const std::string_view name : names) quoted.push_back(fmt::format("\"{}\"", name));
    return join(quoted, ", ");
}

void add_unity_files(OutputFolder& assets, const EngineMap& map, const std::vector<WrittenTexture>& textures) {
    // Scenes refer to an asset by its GUID, so that follows from the name alone and outlasts any change of the map.
    const auto add_meta = [&](const std::string& file, std::string_view importer = "") {
        std::string guid = hash_to_string(hash_text(file, 1)) + hash_to_string(hash_text(file, 2));
        assets.write_sidecar(file + ".meta", fmt::format("fileFormatVersion: 2\nguid: {}\n{}", guid, importer));
        return guid;
    };
    const auto add_text = [&](const std::string& file, std::string_view text) {
        assets.write(file, text);
        return add_meta(file);
    };
    std::vector<std::string> references;
    for (const auto& [texture, file] : textures) {
        const bool is_readable = texture == "lookup" || is_engine_table(texture);
        const std::string importer = fill_template("unity_texture.meta", {{"is_readable", is_readable ? "1" : "0"}});
        references.push_back(fmt::format("  - {{fileID: 2800000, guid: {}, type: 3}}", add_meta(file, importer)));
    }
    const std::string script = fill_template(
        "unity.cs", {{"table_names", quoted_list(engine_tables)}, {"tile_names", quoted_list(engine_tile_textures)}});
    add_text("Map.prefab",
             fill_template("unity.prefab", {{"script", add_text("MapbakeMap.cs", script)},
                                            {"shader", add_text("map.shader", map_shader(map, ShaderLanguage::hlsl))},
                                            {"description", add_meta(engine_description_file)},
                                            {"textures", join(references, "\n")}}));
}

void add_bevy_files(OutputFolder& assets, const EngineMap& map) {
    std::string tiles;
    for (const TextureTile& tile : map.tiles())
        tiles +=
            fmt::format("    (\"{}\", [{}], [{}]),\n", tile.suffix, box_literal(tile.area), box_literal(tile.frame));
    std::string fields;
    std::string loads;
    int binding = first_texture_binding;
    for (const std::string_view texture : engine_textures()) {
        fields += fmt::format("    #[texture({})]\n    {}: Handle<Image>,\n", binding++, uniform_name(texture));
        loads += fmt::format("            {}: load(\"{}\", {}),\n", uniform_name(texture), texture,
                             is_engine_table(texture) ? "\"\"" : "suffix");
    }
    const std::string table_size = std::to_string(map.plan().table_width * map.plan().table_rows);
    assets.write("map.wgsl", map_shader(map, ShaderLanguage::wgsl));
    assets.write(
        "map.rs",
        fill_template("bevy.rs", {{"tiles", tiles}, {"table_size", table_size}, {"fields", fields}, {"loads", loads}}));
}

}  // namespace

FolderRules engine_folder_rules(bool is_forced) {
    // Godot and Unity leave names that start with a dot alone.
    return {.author = "export",
            .record = ".mapbake-files",
            .if_equal = OutputSet::IfEqual::keep_date,
            .is_forced = is_forced};
}

void write_engine_files(OutputFolder& assets, EngineMap& map, Engine engine, Compression compression) {
    std::vector<WrittenTexture> textures;
    map.make_textures([&](std::string_view texture, const std::string& file, const Picture& picture) {
        assets.write(file, [&](OutputFile& png) { write_png(png, picture, {compression}); });
        textures.push_back({texture, file});
    });
    assets.write(engine_description_file, map.description());
    if (engine == Engine::godot) add_godot_files(assets, map, textures);
    if (engine == Engine::unity) add_unity_files(assets, map, textures);
    if (engine == Engine::bevy) add_bevy_files(assets, map);
    for (const std::string& name : assets.left_over()) assets.remove(name);
}

}  // namespace mapbake
