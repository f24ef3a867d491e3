#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

#include "mapbake/io/encoding.hpp"
#include "mapbake/model/world.hpp"
#include "mapbake/world/reader/localisation.hpp"

namespace mapbake {

/// Turns the keys and bytes that a reader leaves in a world into names in UTF-8.
class Names {
public:
    /// Has a value of `attribute` named by the localised text `text_key`, if there is one. With no attribute, `key`
    /// is a province's.
    void choose(std::string_view attribute, std::string_view key, std::string_view text_key) {
        choices_[std::string(attribute)][std::string(key)] = text_key;
    }

    /// A name is the chosen text, or else the text for the thing's key, or else the name that it has, or else its key.
    /// A province's text has `province_prefix` before its key.
    void give(World& world, const Localisation& texts, std::string_view province_prefix, Encoding encoding);

private:
    using Choices = std::unordered_map<std::string, std::string>;

    std::map<std::string, Choices> choices_;
};

}  // namespace mapbake
