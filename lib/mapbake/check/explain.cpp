#include "mapbake/check/explain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "mapbake/coloring/map_modes.hpp"
#include "mapbake/io/image_file.hpp"
#include "mapbake/io/table.hpp"
#include "mapbake/textures/match_colors.hpp"
#include "mapbake/world/province_finder.hpp"

namespace mapbake {
namespace {

class Explainer {
public:
    Explainer(const Reading& reading, const Question& question, Storage& storage)
        : reading_(reading),
          storage_(storage),
          world_(reading.world),
          question_(question),
          mode_(resolve_mode(world_, question.mode)) {}

    std::string run() {
        Diagnostics unheeded;
        const RunImage lookup = make_lookup(world_, unheeded, storage_);
        const Palette palette = make_palette(world_, lookup, mode_, question_.fills, {}, unheeded);
        const auto index = question_.pixel ? province_at(*question_.pixel, lookup) : asked_province();
        if (index) explain_province(*index);
        const Rgb color = palette[index ? world_.provinces[*index].id : 0].color;
        return text_ + fmt::format("In the mode {} it is drawn in {}: {}.\n", mode_, to_hex(color), cause_);
    }

private:
    [[nodiscard]] ProvinceIndex asked_province() const {
        const ProvinceFinder finder(world_);
        const auto index = finder.find(question_.province);
        if (!index) throw InputError({}, finder.complaint(question_.province));
        return *index;
    }

    std::optional<ProvinceIndex> province_at(Pixel pixel, const RunImage& lookup) {
        const std::string image = world_.images.at("provinces").string();
        if (pixel.x < 0 || pixel.y < 0 || pixel.x >= world_.width || pixel.y >= world_.height) {
            throw InputError({image}, fmt::format("x={} y={} is outside the image, which is {}x{} pixels", pixel.x,
                                                  pixel.y, world_.width, world_.height));
        }
        ImageFile file(image, storage_, Channels::provinces);
        const std::uint32_t color = read_colors(world_, file).at(pixel.x, pixel.y);
        text_ += fmt::format("The pixel x={} y={} is {}\n  {}{}\n", pixel.x, pixel.y,
                             color == transparent_color ? "transparent" : to_hex(Rgb::unpack(color)), image,
                             layer_of(image));
        const auto found = std::ranges::find(world_.provinces, lookup.at(pixel.x, pixel.y), &Province::id);
        if (found != world_.provinces.end()) return found - world_.provinces.begin();
        cause_ = color == 0 && world_.is_black_wasteland ? "black that no province has is wasteland"
                                                         : "no province has the pixel's colour";
        return std::nullopt;
    }

    /// Which source a file comes from, and which files of the sources below it takes the place of.
    [[nodiscard]] std::string layer_of(std::string_view file) const {
        const auto& layers = reading_.layers;
        const Layer* holder = layer_holding(layers, file);
        if (holder == nullptr || layers.back().source == 0) return "";
        std::string text = holder->source == 0 ? " [base" : fmt::format(" [mod {}", holder->source);
        for (const Layer& lower : std::span(layers.data(), holder)) {
            const Path hidden = Path(lower.root) / path_in_layer(layers, file);
            if (storage_.exists(hidden)) text += ", hiding " + hidden.string();
        }
        return text + ']';
    }

    void add_line(const Fact& fact, std::string_view what, std::string_view verdict = "") {
        text_ += fmt::format("  {}{}: {}{}{}\n", to_string(fact.where()), layer_of(fact.file), what,
                             fact.since ? " from " + to_string(*fact.since) : "", verdict);
    }

    void list_facts(std::span<const Fact> facts, std::string_view field) {
        std::vector<const Fact*> listed;
        for (const Fact& fact : facts) {
            if (fact.field == field) listed.push_back(&fact);
        }
        std::ranges::stable_sort(listed, {}, &Fact::since);
        const Fact* deciding = reading_.ledger.deciding(facts, field);
        for (const Fact* fact : listed) {
            const char* verdict = fact->since > reading_.ledger.cutoff ? " (not yet)" : " (overridden)";
            add_line(*fact, fmt::format("{} = {}", field, fact->value.empty() ? "none" : fact->value),
                     fact == deciding ? " (decides)" : verdict);
        }
    }

    void explain_province(ProvinceIndex index) {
        const Province& province = world_.provinces[index];
        const auto facts = reading_.ledger.of_province(index);
        text_ += fmt::format("Province {}{} has the id {}, and is {}\n", province.key,
                             province.name == province.key ? "" : " (" + province.name + ")", province.id,
                             name_of(province.kind));
        if (const Fact* definition = reading_.ledger.deciding(facts, fields::definition))
            add_line(*definition, "defined with the colour " + to_hex(province.color));
        list_facts(facts, fields::kind);
        cause_ = "its colour in the image";
        if (const Attribute* attribute = world_.find_attribute(mode_)) explain_value(index, *attribute);
        if (is_water(province.kind)) cause_ = fmt::format("the style's fill for {}", name_of(province.kind));
    }

    /// The owner, and each overlord above it.
    void explain_realm(ProvinceIndex index) {
        list_facts(reading_.ledger.of_province(index), owner_attribute);
        std::set<std::string_view> seen;
        for (auto country = world_.countries.find(world_.owners()[index]);
             country != world_.countries.end() && seen.insert(country->first).second;
             country = world_.countries.find(country->second.overlord)) {
            const std::string& overlord = country->second.overlord;
            text_ += fmt::format("{} is {}\n", country->first,
                                 overlord.empty() ? "nobody's subject" : "a subject of " + overlord);
            list_facts(reading_.ledger.of_country(country->first), fields::overlord);
        }
    }

    void explain_value(ProvinceIndex index, const Attribute& attribute) {
        const auto facts = reading_.ledger.of_province(index);
        const std::string& value = attribute.values[index];
        const Categories& categories = world_.categories_of(attribute);
        const auto category = categories.find(value);
        const bool is_named = category != categories.end() && category->second.name != value;
        text_ += fmt::format("Its {}{} is {}{}\n", mode_, world_.date ? " on " + to_string(*world_.date) : "",
                             value.empty() ? "none" : value, is_named ? " (" + category->second.name + ")" : "");
        for (const Fact& fact : facts) {
            if (fact.field == fields::reason && mode_ == owner_attribute) add_line(fact, fact.value);
        }
        list_facts(facts, mode_);
        if (mode_ == realm_attribute) explain_realm(index);
        if (value.empty()) {
            cause_ = fmt::format("the style's fill for {} with no {}", name_of(world_.provinces[index].kind), mode_);
            return;
        }
        const auto color = category != categories.end() ? category->second.color : std::nullopt;
        cause_ =
            color ? "the colour of " + value : fmt::format("the sources give {} no colour, so it is made up", value);
        text_ += fmt::format("{} has {}\n", value, color ? "the colour " + to_hex(*color) : "no colour");
        const auto about = reading_.ledger.of_category(
            mode_ == realm_attribute && world_.countries.contains(value) ? owner_attribute : mode_, value);
        if (const Fact* definition = reading_.ledger.deciding(about, fields::definition))
            add_line(*definition, "defined");
        list_facts(about, fields::color);
    }

    const Reading& reading_;
    Storage& storage_;
    const World& world_;
    const Question& question_;
    std::string mode_;
    std::string text_;
    std::string cause_;
};

}  // namespace

Ledger::Filter fields_for(const Question& question) {
    return [mode = column_name(question.mode.empty() ? owner_attribute : question.mode)](std::string_view field) {
        return field == fields::definition || field == fields::kind || field == fields::reason ||
               column_name(field) == mode || (mode == realm_attribute && field == owner_attribute);
    };
}

std::string explain(const Reading& reading, const Question& question, Storage& storage) {
    return Explainer(reading, question, storage).run();
}

}  // namespace mapbake
