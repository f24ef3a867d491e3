#include "mapbake/export/attribute_fields.hpp"

#include <algorithm>

#include "mapbake/core/text.hpp"

namespace mapbake {
namespace {

/// Codes with zeros in front, and whole numbers that a double would round, are not.
bool is_json_number(std::string_view text) {
    const auto take_digits = [&] {
        const std::string_view digits = leading_digits(text);
        text.remove_prefix(digits.size());
        return digits;
    };
    const auto take = [&](std::string_view any) {
        const bool has_one = !text.empty() && any.find(text[0]) != std::string_view::npos;
        text.remove_prefix(has_one ? 1 : 0);
        return has_one;
    };
    take("-");
    const std::string_view whole = take_digits();
    if (whole.empty() || whole.size() > 15 || (whole.size() > 1 && whole[0] == '0')) return false;
    if (take(".") && take_digits().empty()) return false;
    if (!take("eE")) return text.empty();
    take("+-");
    const std::size_t exponent = take_digits().size();
    return exponent >= 1 && exponent <= 2 && text.empty();
}

}  // namespace

AttributeFields::AttributeFields(const World& world, const std::vector<std::string_view>& own_members) : world_(world) {
    for (const Attribute& attribute : world.attributes) {
        if (attribute.name == owner_attribute) continue;
        std::string name = attribute.name;
        if (std::ranges::count(own_members, name) > 0) {
            do {
                name += "_column";
            } while (world.find_attribute(name) != nullptr);
        }
        const bool is_numeric =
            world.categories_of(attribute).empty() && std::ranges::all_of(attribute.values, [](const auto& value) {
                return value.empty() || is_json_number(value);
            });
        fields.push_back({&attribute, std::move(name), is_numeric});
    }
}

void AttributeFields::write(JsonWriter& json, const Province* province) const {
    write_shared(json, {&province, province != nullptr ? 1U : 0U});
}

void AttributeFields::write_shared(JsonWriter& json, std::span<const Province* const> provinces) const {
    for (const Field& field : fields) {
        const auto value_of = [&](const Province* province) -> std::string_view {
            return field.attribute->values[province - world_.provinces.data()];
        };
        std::string_view value = provinces.empty() ? "" : value_of(provinces.front());
        if (std::ranges::any_of(provinces, [&](const Province* other) { return value_of(other) != value; })) value = {};
        json.key(field.name);
        field.is_numeric && !value.empty() ? json.raw(value) : json.string_or_null(value);
    }
}

}  // namespace mapbake
