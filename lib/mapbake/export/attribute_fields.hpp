#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mapbake/io/json_writer.hpp"
#include "mapbake/model/world.hpp"

namespace mapbake {

/// A world's attributes, but for the owner, as members of an exported object.
class AttributeFields {
public:
    struct Field {
        const Attribute* attribute = nullptr;
        std::string name;
        /// Every value is a number as JSON spells it, and none has a name or a colour, as an id would.
        bool is_numeric = false;
    };

    /// An attribute that is called as one of the object's `own_members` becomes `NAME_column`. `world` must outlive
    /// this.
    AttributeFields(const World& world, const std::vector<std::string_view>& own_members);

    /// Writes those of `province`, which may be null, into an object that is open. What it lacks is null.
    void write(JsonWriter& json, const Province* province) const;
    /// The same for the values that all of `provinces` share.
    void write_shared(JsonWriter& json, std::span<const Province* const> provinces) const;

    std::vector<Field> fields;

private:
    const World& world_;
};

}  // namespace mapbake
