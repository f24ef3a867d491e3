#pragma once

#include <string>
#include <vector>

#include "geography.hpp"
#include "mapbake/core/color.hpp"
#include "mapbake/core/date.hpp"

namespace mapbake::generator {

constexpr Date start_date{1444, 11, 11};
constexpr int nobody = -1;
/// Tags have three letters.
constexpr int most_countries = 8000;

/// A country, culture, religion, area or region. Names are in Windows-1252, as the game's scripts are.
struct Group {
    std::string key;
    std::string name;
    Rgb color;
};

/// Which group each province is in, by id.
struct Division {
    std::vector<Group> groups;
    std::vector<int> of;
};

struct Change {
    Date date;
    int country = nobody;
    /// An occupation changes only the controller.
    bool is_occupation = false;
};

struct Politics {
    std::vector<std::string> names;
    /// Before any change.
    Division countries;
    std::vector<std::vector<Change>> changes;
    Division cultures;
    Division religions;
    Division areas;
    Division regions;
};

/// Peoples, countries, and four centuries of wars and colonies.
Politics make_politics(const Geography& geography, const Recipe& recipe);

/// Peoples, and the recipe's countries, which own all of the land. There must be as many land provinces.
Politics make_present_politics(const Geography& geography, const Recipe& recipe);

}  // namespace mapbake::generator
