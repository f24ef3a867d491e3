#pragma once

#include "mapbake/import/shapes/provinces.hpp"
#include "mapbake/import/source_draft.hpp"

namespace mapbake::shapes {

/// The fields that are more than columns.
struct Roles {
    Field key;
    Field name;
    Field owner;
    /// Whether the owner 0 is nobody.
    bool counts_from_one = false;
};

/// What became of fields whose values differ within a province.
struct Tabulation {
    std::vector<std::string> summed;
    std::vector<std::string> voted;
    bool has_keys = false;
};

/// Fills in all of `draft` but its labels, which it has. A label past those of `provinces` is the sea.
Tabulation tabulate(const Provinces& provinces, const Fields& fields, const Roles& roles, SourceDraft& draft);

}  // namespace mapbake::shapes
