#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "mapbake/model/world.hpp"
#include "mapbake/world/ledger.hpp"

namespace mapbake {

/// Finds provinces as people name them: by key, in any letter case and however a spreadsheet spells a number; or by
/// id, where no key is a number; or else by a name that only one has.
class ProvinceFinder {
public:
    explicit ProvinceFinder(const World& world);

    [[nodiscard]] std::optional<ProvinceIndex> find(const std::string& name) const;
    /// Why `find` gave nothing, for a message.
    [[nodiscard]] std::string complaint(const std::string& name) const;

private:
    std::unordered_map<std::string, ProvinceIndex> by_key_;
    /// Nothing for a name that several have.
    std::unordered_map<std::string, std::optional<ProvinceIndex>> by_name_;
};

/// One spelling for a key, whatever a spreadsheet made of it.
std::string folded_key(std::string_view key);

}  // namespace mapbake
