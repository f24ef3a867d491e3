#include "mapbake/import/shapes/fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "mapbake/core/error.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/import/shapes/layers.hpp"
#include "mapbake/io/table.hpp"

namespace mapbake::shapes {
namespace {

std::optional<Kind> kind_called(std::string_view name) {
    std::string word = to_lower(name);
    if (word.ends_with('s')) word.pop_back();
    if (word == "ocean" || word == "water") return Kind::sea;
    if (word == "reservoir") return Kind::lake;
    if (word == "impassable") return Kind::wasteland;
    const auto* const kind = std::ranges::find(all_kinds, word, name_of);
    return kind != all_kinds.end() ? std::optional(*kind) : std::nullopt;
}

}  // namespace

Fields::Fields(const std::vector<Feature>& features) : features_(features.size()) {
    constexpr std::size_t most_fields = Table::most_columns - 10;
    std::unordered_map<std::string_view, std::size_t> places;
    for (const Feature& feature : features) {
        for (const Property& property : feature.properties) {
            if (places.try_emplace(property.name, names_.size()).second) names_.push_back(property.name);
        }
        if (names_.size() > most_fields)
            throw InputError({}, fmt::format("the features have more than {} properties, the limit", most_fields));
    }
    values_.assign(names_.size(), std::vector<const std::string*>(features_));
    for (std::size_t i = 0; i < features_; ++i) {
        for (const Property& property : features[i].properties) values_[places[property.name]][i] = &property.value;
    }
    for (const std::string_view name : {"kind", "type", "province_type", "territory_type", "terrain", "featurecla",
                                        "class", "category", "natural", layer_property.data()}) {
        if (const Field field = find(name)) kind_words_.push_back(*field);
    }
    for (std::size_t field = 0; field < names_.size(); ++field) {
        const std::string name = column_name(names_[field]);
        const auto kind = kind_called(name.starts_with("is") ? trim(name.substr(2), "_") : name);
        if (kind && kind != Kind::land) kind_flags_.emplace_back(field, *kind);
    }
}

const std::string& Fields::value(std::size_t feature, Field field) const {
    static const std::string blank;
    return field && values_[*field][feature] != nullptr ? *values_[*field][feature] : blank;
}

Field Fields::find(std::string_view name) const {
    auto found = std::ranges::find(names_, name);
    if (found == names_.end()) found = std::ranges::find(names_, column_name(name), column_name);
    return found != names_.end() ? Field(found - names_.begin()) : std::nullopt;
}

std::size_t Fields::require(std::string_view name) const {
    if (const Field field = find(name)) return *field;
    throw UsageError(fmt::format("no feature has the property '{}'; they have {}", name,
                                 names_.empty() ? "none" : join(names_, ", ")));
}

Field Fields::find_detail(Field field, std::string_view detail) const {
    return field ? find(fmt::format("{}_{}", names_[*field], detail)) : std::nullopt;
}

Field Fields::find_any(std::initializer_list<std::string_view> names) const {
    for (const std::string_view name : names) {
        if (const Field field = find(name)) return field;
    }
    return std::nullopt;
}

std::size_t Fields::count_values(std::size_t field) const {
    std::unordered_set<std::string_view> seen;
    for (const std::string* value : values_[field]) {
        if (value != nullptr) seen.insert(*value);
    }
    return seen.size();
}

Field Fields::guess_key() const {
    for (const std::string_view name : {"key", "id", "province_id", "geoid", "adm1_code", "adm0_a3", "nuts_id",
                                        "shapeid", "gid_3", "gid_2", "gid_1", "gid_0", "iso_a3", "code", "fips"}) {
        if (const Field field = find(name); field && 10 * count_values(*field) >= 9 * features_) return field;
    }
    return std::nullopt;
}

Field Fields::guess_name() const {
    Field best = find_any({"name", "name_en", "title", "label", "nom", "nombre", "nome", "naam", "nazwa", "namn"});
    if (best) return best;
    // Of NAME_0, NAME_1 and NAME_2, the feature's own has the most values.
    std::size_t most = features_ / 4;
    for (std::size_t field = 0; field < names_.size(); ++field) {
        const std::string name = column_name(names_[field]);
        if (name.find("name") == std::string::npos && !name.ends_with("nm") && name != "admin") continue;
        if (const std::size_t count = count_values(field); count > most) {
            most = count;
            best = field;
        }
    }
    return best;
}

Field Fields::guess_owner() const {
    if (const Field field = find_any({"owner", "tag", "faction", "realm", "kingdom"})) return field;
    // On a map of one country, its states are what tells the parts apart.
    for (const std::string_view name : {"country", "nation", "sovereignt", "admin", "name_0", "cntr_code", "state",
                                        "state_name", "name_1", "statefp"}) {
        if (const Field field = find(name); field && count_values(*field) > 1) return field;
    }
    return std::nullopt;
}

Kind Fields::guess_kind(std::size_t feature) const {
    for (const std::size_t field : kind_words_) {
        if (const auto kind = kind_called(value(feature, field))) return *kind;
    }
    for (const auto& [field, kind] : kind_flags_) {
        if (equals_ignoring_case(value(feature, field), "true")) return kind;
    }
    return Kind::land;
}

Field Fields::find_kinds() const {
    const Field field = find("kind");
    const auto is_kind = [](const std::string* value) { return value == nullptr || kind_called(*value); };
    return field && std::ranges::all_of(values_[*field], is_kind) ? field : std::nullopt;
}

}  // namespace mapbake::shapes
