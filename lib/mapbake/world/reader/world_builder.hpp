#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/core/id_map.hpp"
#include "mapbake/script/document.hpp"
#include "mapbake/world/world.hpp"

namespace mapbake {

/// Where a fact is stated, and the date from which it holds. Its line is counted only if somebody asks.
class Origin {
public:
    Origin(const script::Document& document, const script::Node& node, std::optional<Date> since = std::nullopt)
        : document_(&document), offset_(node.offset), since_(since) {}
    explicit Origin(Location where) : where_(std::move(where)) {}

    [[nodiscard]] Location locate() const { return document_ != nullptr ? document_->locate(offset_) : where_; }
    [[nodiscard]] const std::optional<Date>& since() const { return since_; }

private:
    const script::Document* document_ = nullptr;
    std::size_t offset_ = 0;
    Location where_;
    std::optional<Date> since_;
};

/// A province's place in `World::provinces`.
using ProvinceIndex = std::size_t;

/// Assembles a world from facts, which may come in any order of date. Of the facts up to the world's date the latest
/// wins, and of equally late ones the last.
class WorldBuilder {
public:
    explicit WorldBuilder(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    /// For what has no history. Set its date before any dated fact.
    World& world() { return world_; }

    /// Nothing if the id is taken. Throws InputError past `limits::provinces`.
    std::optional<ProvinceIndex> add_province(Province province, const Origin& origin);
    [[nodiscard]] std::optional<ProvinceIndex> find_id(std::int64_t id) const;
    void set_kind(ProvinceIndex province, Kind kind, const Origin& origin);

    /// Makes the attribute known, even if no province turns out to have it.
    Attribute& attribute(std::string_view name);
    /// An empty value clears the attribute. Add the countries before their provinces, since an unknown one is warned
    /// of.
    void set(ProvinceIndex province, std::string_view name, std::string_view value, const Origin& origin);

    Category& country(std::string_view tag);
    void set_country_color(std::string_view tag, Rgb color, const Origin& origin);

    World finish();

private:
    /// What is known of each value of one attribute, beside the value itself.
    struct Provenance {
        std::vector<std::optional<Date>> since;
        std::map<ProvinceIndex, Location> unknown_countries;
    };

    Diagnostics& diagnostics_;
    World world_;
    IdMap numbers_;  ///< By id: the province's index plus one.
    std::vector<Provenance> provenance_;
};

}  // namespace mapbake
