#include "mapbake/world/plain/extend_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "mapbake/core/color.hpp"
#include "mapbake/core/limits.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/world/plain/plain_tables.hpp"
#include "mapbake/world/province_image.hpp"

namespace mapbake {
namespace {

std::string new_row(const ProvinceTable& provinces, const std::string& key, std::uint32_t color) {
    std::vector<std::string> cells(provinces.table.columns().size());
    const auto put = [&](Column column, std::string text) {
        if (column) cells[*column] = std::move(text);
    };
    const bool is_transparent = color == transparent_color;
    put(provinces.id, key);
    put(provinces.kind, std::string(name_of(is_transparent ? Kind::sea : Kind::land)));
    for (auto& [column, text] : provinces.colors.spell(color)) cells[column] = std::move(text);
    return provinces.table.spell_row(cells);
}

}  // namespace

ExtendedTable extend_province_table(const std::string& file, std::string text, const RunImage& colors,
                                    Diagnostics& diagnostics) {
    if (trim(without_byte_order_mark(text)).empty()) text = "id,color,name,kind,owner\n";
    const ProvinceTable provinces(file, text);
    const std::vector<Patch> patches = list_patches(colors);
    if (patches.size() > limits::provinces) {
        throw InputError({file}, fmt::format("the image has {} colours; the limit is {} provinces", patches.size(),
                                             limits::provinces));
    }
    std::unordered_set<std::uint32_t> unlisted;
    for (const Patch& patch : patches) unlisted.insert(patch.value);
    std::unordered_set<std::string_view> keys;
    std::int64_t last_number = 0;
    for (std::size_t i = 0; i < provinces.entries.size(); ++i) {
        const auto& entry = provinces.entries[i];
        keys.insert(entry.key);
        if (provinces.is_numbered) last_number = std::max(last_number, parse_integer(entry.key).value_or(0));
        if (unlisted.erase(entry.color) == 0) {
            diagnostics.warn("unpainted-province", provinces.table.locate(provinces.table.rows()[i]),
                             fmt::format("province {} has no pixels; its row is kept", entry.key));
        }
    }
    const std::string line_end = line_end_of(text);
    if (!unlisted.empty()) text += missing_line_end(text);
    for (const Patch& patch : patches) {
        if (!unlisted.contains(patch.value)) continue;
        std::string key = provinces.is_numbered ? std::to_string(++last_number) : color_key(patch.value);
        while (keys.contains(key)) key += '_';
        text += new_row(provinces, key, patch.value) + line_end;
    }
    return {std::move(text), provinces.entries.size(), unlisted.size()};
}

}  // namespace mapbake
