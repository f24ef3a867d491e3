#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/core/id_map.hpp"
#include "mapbake/model/world.hpp"
#include "mapbake/script/document.hpp"
#include "mapbake/world/ledger.hpp"

namespace mapbake {

/// Where a fact is stated, and the date from which it holds. Its line is counted only if somebody asks.
/// It refers to its document or location, which must outlive it.
class Origin {
public:
    Origin(const script::Document& document, const script::Node& node, std::optional<Date> since = std::nullopt)
        : document_(&document), offset_(&node == &document.root() ? Fact::whole_file : node.offset), since_(since) {}
    explicit Origin(const Location& where, std::optional<Date> since = std::nullopt) : where_(&where), since_(since) {}

    [[nodiscard]] Location locate() const {
        if (document_ == nullptr) return *where_;
        return offset_ == Fact::whole_file ? Location{document_->file()} : document_->locate(offset_);
    }
    [[nodiscard]] const std::optional<Date>& since() const { return since_; }
    [[nodiscard]] Fact fact(std::string_view field, std::string_view value) const;

private:
    const script::Document* document_ = nullptr;
    const Location* where_ = nullptr;
    std::size_t offset_ = 0;
    std::optional<Date> since_;
};

/// Assembles a world from facts, which may come in any order of date. Of the facts up to the cutoff the latest wins,
/// and of equally late ones the last.
class WorldBuilder {
public:
    /// Facts also go into `ledger`, if there is one.
    WorldBuilder(Diagnostics& diagnostics, Ledger* ledger) : diagnostics_(diagnostics), ledger_(ledger) {}

    /// For what has no history.
    World& world() { return world_; }
    /// Set this before any dated fact.
    void set_cutoff(Date cutoff);
    [[nodiscard]] bool counts(const std::optional<Date>& since) const { return since <= cutoff_; }

    /// Nothing if the id is taken. Throws InputError past `limits::provinces`.
    std::optional<ProvinceIndex> add_province(Province province, const Origin& origin);
    [[nodiscard]] std::optional<ProvinceIndex> find_id(std::int64_t id) const;
    void set_kind(ProvinceIndex province, Kind kind, const Origin& origin);

    /// Makes the attribute known, even if no province turns out to have it. The reference lasts until the next new one.
    Attribute& attribute(std::string_view name);
    /// An empty value clears the attribute.
    void set(ProvinceIndex province, std::string_view name, std::string_view value, const Origin& origin);
    [[nodiscard]] std::string_view get(ProvinceIndex province, std::string_view name);

    /// `script` is the path of the country's own file, if it has one.
    Category& define_country(std::string_view tag, const Origin& origin, std::string_view script = {});
    /// Gives a value of the attribute `name` its colour. Nothing is a colour that is stated, but cannot be read.
    void set_color(std::string_view name, std::string_view key, std::optional<Rgb> color, const Origin& origin);
    /// Warns if `tag` is no country: once for each tag that the map may show, or else `always`.
    void expect_country(std::string_view tag, const Origin& origin, bool always);

    /// These add to the ledger alone.
    [[nodiscard]] bool has_ledger() const { return ledger_ != nullptr; }
    void note(ProvinceIndex province, std::string_view field, std::string_view value, const Origin& origin);
    void note_country(std::string_view tag, std::string_view field, std::string_view value, const Origin& origin);

    /// Owners that were never defined become countries with no colour.
    World finish();

private:
    Diagnostics& diagnostics_;
    Ledger* ledger_;
    World world_;
    std::optional<Date> cutoff_;
    /// So many provinces at the start have the ids 1, 2, 3 and so on.
    std::uint32_t in_order_ = 0;
    /// By id, for the others: the province's index plus one.
    IdMap numbers_;
    /// By attribute and province: the date of its value. Empty while all of an attribute's facts are undated.
    std::vector<std::vector<std::optional<Date>>> since_;
    std::size_t last_attribute_ = 0;
    /// Whether each is known to be defined.
    std::unordered_map<std::string, bool> expected_countries_;
};

}  // namespace mapbake
