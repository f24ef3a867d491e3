#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mapbake/core/color.hpp"
#include "mapbake/core/date.hpp"
#include "mapbake/core/id_map.hpp"
#include "mapbake/core/kind.hpp"
#include "mapbake/core/path.hpp"

/// A map at one date, in terms that belong to no game. All text is UTF-8.
namespace mapbake {

struct Province {
    /// From 1. It is the game's own number where the game has one.
    std::uint32_t id = 0;
    /// What the source calls it.
    std::string key;
    std::string name;
    /// Its colour in the province image.
    Rgb color;
    Kind kind = Kind::land;
};

/// One value of an attribute: a country, a religion, an area.
struct Category {
    std::string name;
    /// Nothing where the source gives none.
    std::optional<Rgb> color;
    /// Only a country has these: its direct overlord's tag, what it is to that country, and a province's id.
    /// Empty or 0 means none.
    std::string overlord;
    std::string subject_type;
    std::uint32_t capital = 0;
};

/// By key, such as a country's tag.
using Categories = std::map<std::string, Category, std::less<>>;

/// Something that provinces have, by which the map can be coloured.
struct Attribute {
    std::string name;
    /// One for each of `World::provinces`. Empty means none.
    std::vector<std::string> values;
    /// What is known about the values. Those of "owner" and "controller" are in `World::countries` instead.
    Categories categories;
};

/// A link between two provinces that the image does not show, or the lack of one that it does.
struct Strait {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t through = 0;  ///< The water that it crosses, or 0.
    std::string type;
};

/// A city, or any other named point.
struct Place {
    std::string name;
    /// The id of the province that it belongs to, or 0.
    std::uint32_t province = 0;
    /// In pixels from the top left.
    double x = 0;
    double y = 0;
    /// 1 is the greatest.
    int rank = 1;
};

constexpr std::string_view owner_attribute = "owner";
constexpr std::string_view controller_attribute = "controller";
/// The owner's topmost overlord, or else the owner.
constexpr std::string_view realm_attribute = "realm";
/// The mode that draws each province in its own colour.
constexpr std::string_view province_mode = "province";

struct World {
    using Images = std::map<std::string, Path, std::less<>>;

    std::string game;
    std::optional<Date> date;
    int width = 0;
    int height = 0;
    bool wrap_x = false;
    std::string default_mode{owner_attribute};
    /// By role: "provinces" is always there.
    Images images;
    /// The province that transparent pixels belong to. With 0, transparency is ignored.
    std::uint32_t transparent_id = 0;
    /// Whether black that no province has is meant as wasteland. Its pixels then get `black_id()`.
    bool is_black_wasteland = false;
    /// Whether a province's key is also its name. If not, a name that equals its key stands for none.
    bool are_keys_names = false;
    /// Where two share a colour, the earlier one has its pixels.
    std::vector<Province> provinces;
    /// The first is always "owner".
    std::vector<Attribute> attributes{{.name = std::string(owner_attribute)}};
    /// Every owner, controller and overlord is here.
    Categories countries;
    std::vector<Strait> straits;
    std::vector<Place> places;

    [[nodiscard]] const std::vector<std::string>& owners() const { return attributes.front().values; }
    /// Null if there is none. In a world without subjects, "realm" is the owner.
    [[nodiscard]] const Attribute* find_attribute(std::string_view name) const;
    [[nodiscard]] const Categories& categories_of(const Attribute& attribute) const;
    [[nodiscard]] std::uint32_t highest_id() const;
    /// The id after the highest, so that such wasteland is told from undefined colours; 0 without `is_black_wasteland`.
    [[nodiscard]] std::uint32_t black_id() const;
};

/// Finds a world's provinces by id. The world may be moved, but its list of provinces must not change.
class ProvincesById {
public:
    ProvincesById() = default;
    explicit ProvincesById(const World& world);

    /// The province's place in `World::provinces`, plus one; 0 if there is none.
    [[nodiscard]] std::uint32_t number_of(std::uint32_t id) const { return numbers_.get(id); }
    /// Null if there is none.
    [[nodiscard]] const Province* find(std::uint32_t id) const {
        const std::uint32_t number = number_of(id);
        return number == 0 ? nullptr : &provinces_[number - 1];
    }

private:
    std::span<const Province> provinces_;
    IdMap numbers_;
};

constexpr bool is_country_attribute(std::string_view attribute) {
    return attribute == owner_attribute || attribute == controller_attribute;
}

/// Whether the mode's regions are drawn as countries are.
constexpr bool is_country_mode(std::string_view mode) {
    return is_country_attribute(mode) || mode == realm_attribute;
}

/// If any country has an overlord, gives each owned province that has no "realm" its own. Call it once the owners
/// and overlords are final. Of countries that are each other's overlords, each is its own realm.
void add_realms(World& world);

/// Whether every province has a field called `name`, so that no attribute may.
bool is_province_field(std::string_view name);

}  // namespace mapbake
