#include "mapbake/world/reader/names.hpp"

#include "mapbake/core/text.hpp"

namespace mapbake {
namespace {

/// Also makes a category of each value that has a text, so that it gets its name.
void decode_values(Attribute& attribute, const Localisation& texts, Encoding encoding) {
    std::string_view previous;
    for (std::string& value : attribute.values) {
        if (value.empty() || value == previous) continue;
        if (!is_digit(value[0]) && !is_country_attribute(attribute.name) && texts.has(value))
            attribute.categories[value];
        if (is_ascii(value)) {
            previous = value;
        } else {
            value = decode_text(value, encoding);
        }
    }
}

}  // namespace

void Names::give(World& world, const Localisation& texts, std::string_view province_prefix, Encoding encoding) {
    const auto name_of = [&](const Choices& choices, const std::string& key, std::string_view text_key,
                             std::string_view own_name) {
        const auto choice = choices.find(key);
        std::string name = choice != choices.end() ? texts.find(choice->second) : "";
        if (name.empty()) name = texts.find(text_key);
        return name.empty() ? decode_text(own_name.empty() ? key : own_name, encoding) : name;
    };
    const auto name_all = [&](const std::string& attribute, Categories& categories) {
        const Choices& choices = choices_[attribute];
        Categories named;
        while (!categories.empty()) {
            auto entry = categories.extract(categories.begin());
            entry.mapped().name = name_of(choices, entry.key(), entry.key(), entry.mapped().name);
            if (!is_ascii(entry.key())) entry.key() = decode_text(entry.key(), encoding);
            named.insert(named.end(), std::move(entry));
        }
        categories = std::move(named);
    };
    const Choices& choices = choices_[""];
    std::string text_key(province_prefix);
    for (Province& province : world.provinces) {
        text_key.replace(province_prefix.size(), std::string::npos, province.key);
        province.name = name_of(choices, province.key, text_key, province.name);
        if (!is_ascii(province.key)) province.key = decode_text(province.key, encoding);
    }
    name_all(std::string(owner_attribute), world.countries);
    for (Attribute& attribute : world.attributes) {
        decode_values(attribute, texts, encoding);
        name_all(attribute.name, attribute.categories);
    }
    for (Strait& strait : world.straits) strait.type = decode_text(strait.type, encoding);
}

}  // namespace mapbake
