#include "mapbake/world/reader/game_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mapbake/core/numbers.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/io/image_file.hpp"

namespace mapbake {

using script::Document;
using script::Node;

GameReader::GameReader(const Game& game, GameFiles& game_files, const ReadOptions& read_options, Diagnostics& warnings)
    : files(game_files), options(read_options), diagnostics(warnings), builder(warnings), game_(game) {
    builder.world().game = game.name;
}

GameFile GameReader::require(std::string_view path) {
    if (auto file = files.find(path)) return *file;
    throw InputError({fmt::format("{}/{}", files.root(0), path)},
                     fmt::format("this file is missing; if the folder is a mod that changes only part of {}, name the "
                                 "base game's folder first",
                                 game_.title));
}

std::unique_ptr<Document> GameReader::load(const GameFile& file) {
    return std::make_unique<Document>(file.path, read_file(file.path), diagnostics);
}

void GameReader::for_each_script(std::span<const GameFile> scripts, const ScriptVisitor& visit) {
    struct Parsed {
        std::unique_ptr<Document> document;
        Diagnostics warnings;
    };
    // Most files are tiny, so threads take them in batches.
    const std::size_t batch_size = std::clamp<std::size_t>(scripts.size() / 16, 1, 32);
    std::size_t visited = 0;
    parallel_pipeline(
        static_cast<int>(ceil_div(scripts.size(), batch_size)),
        [&](int batch, int /*worker*/) {
            const auto rest = scripts.subspan(batch * batch_size);
            std::vector<Parsed> parsed(std::min(batch_size, rest.size()));
            for (std::size_t i = 0; i < parsed.size(); ++i) {
                parsed[i].document =
                    std::make_unique<Document>(rest[i].path, read_file(rest[i].path), parsed[i].warnings);
            }
            return parsed;
        },
        [&](std::vector<Parsed> parsed) {
            for (auto& [document, warnings] : parsed) {
                diagnostics.absorb(warnings);
                visit(*document, visited++);
            }
        });
}

void GameReader::for_each_item(std::string_view path, const ItemVisitor& visit, GameFiles::Depth depth) {
    const auto file = files.find(path);
    for_each_script(file ? std::vector{*file} : files.list(path, ".txt", depth),
                    [&](const Document& document, std::size_t) {
                        for (const Node& item : document.root()) {
                            if (!item.key.empty()) visit(document, item);
                        }
                    });
}

std::optional<ProvinceIndex> GameReader::find_province(std::string_view key, const Origin& origin) {
    const auto province = builder.find_id(parse_integer(key).value_or(0));
    if (!province) diagnostics.warn("unknown-province", origin.locate(), fmt::format("there is no province '{}'", key));
    return province;
}

void GameReader::for_each_province(const Document& document, const Node& list,
                                   const std::function<void(ProvinceIndex, const Origin&)>& visit) {
    for (const Node& item : list) {
        if (!item.is_bare()) continue;
        const Origin origin(document, item);
        if (const auto province = find_province(item.value, origin)) visit(*province, origin);
    }
}

std::optional<Rgb> GameReader::color_in(const Document& document, const Node& block, std::string_view key) {
    const Node* item = block.find(key);
    if (item == nullptr) return std::nullopt;
    const auto color = script::read_color(*item, color_rules);
    if (!color) {
        diagnostics.warn(
            "bad-color", document.locate(*item),
            item->is_block ? "a colour needs three numbers" : fmt::format("no colour is called '{}'", item->value));
    } else if (color_rules.fractions_need_point && *color == Rgb{1, 1, 1}) {
        diagnostics.warn("ambiguous-color", document.locate(*item),
                         "{ 1 1 1 } is read as nearly black; white is { 255 255 255 }");
    }
    return color;
}

void GameReader::set_province_image(const GameFile& file) {
    const ImageShape shape = ImageFile(file.path).shape();
    World& world = builder.world();
    world.images["provinces"] = file.path;
    world.width = shape.width;
    world.height = shape.height;
}

void GameReader::load_localisation(std::string_view folder) {
    if (!localisation.load(files, folder, options.language) && options.language != ReadOptions().language) {
        diagnostics.warn("no-language", {files.root(0)},
                         fmt::format("there are no texts in '{}' under {}", options.language, folder));
    }
}

void GameReader::name_categories(Categories& categories) const {
    Categories named;
    for (auto& [key, category] : categories) {
        std::string name = localisation.find(key);
        if (name.empty()) name = decode_text(category.name.empty() ? key : category.name, game_.encoding);
        named.emplace_hint(named.end(), decode_text(key, game_.encoding), Category{std::move(name), category.color});
    }
    categories = std::move(named);
}

World GameReader::finish() {
    World world = builder.finish();
    for (Province& province : world.provinces) {
        std::string name = localisation.find(std::string(province_name_prefix) + province.key);
        province.key = decode_text(province.key, game_.encoding);
        if (name.empty()) name = decode_text(province.name, game_.encoding);
        province.name = name.empty() ? province.key : std::move(name);
    }
    name_categories(world.countries);
    for (Attribute& attribute : world.attributes) {
        name_categories(attribute.categories);
        for (std::string& value : attribute.values) {
            if (!is_ascii(value)) value = decode_text(value, game_.encoding);
        }
    }
    for (Strait& strait : world.straits) strait.type = decode_text(strait.type, game_.encoding);
    return world;
}

}  // namespace mapbake
