#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "mapbake/core/text.hpp"
#include "mapbake/model/world.hpp"
#include "mapbake/world/ledger.hpp"

namespace mapbake {

/// Finds provinces as people name them: by key, in any letter case; or by id, where no key is a number.
class ProvinceFinder {
public:
    explicit ProvinceFinder(const World& world) {
        bool has_numbers = false;
        for (ProvinceIndex index = 0; index < world.provinces.size(); ++index) {
            const std::string& key = world.provinces[index].key;
            indices_[key] = index;
            indices_.emplace(to_lower(key), index);
            has_numbers = has_numbers || parse_integer(key);
        }
        for (ProvinceIndex index = 0; !has_numbers && index < world.provinces.size(); ++index)
            indices_.emplace(std::to_string(world.provinces[index].id), index);
    }

    [[nodiscard]] std::optional<ProvinceIndex> find(const std::string& name) const {
        auto found = indices_.find(name);
        if (found == indices_.end()) found = indices_.find(to_lower(name));
        return found != indices_.end() ? std::optional(found->second) : std::nullopt;
    }

private:
    std::unordered_map<std::string, ProvinceIndex> indices_;
};

}  // namespace mapbake
