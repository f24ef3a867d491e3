#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace mapbake {

/// What a game demands of its map. 0 is no limit.
struct MapLimits {
    int side_multiple = 0;
    std::int64_t most_pixels = 0;
    /// A province may span the map's width and height divided by this.
    int span_divisor = 0;
    std::size_t most_borders = 0;
    bool needs_gapless_ids = false;
};

/// How a game's scripts state owners, as `owner = TAG` in a dated history.
struct OwnerSyntax {
    /// The folder in which a province that has no history can be given a file; empty if it cannot.
    std::string_view new_file_folder;
    /// What stands for no owner; empty if nothing does.
    std::string_view nobody;
    /// Whether the controller must be stated too, lest the old owner occupy the province.
    bool needs_controller = false;
};

/// What checking and editing must know of a game, in terms that belong to none.
struct Rules {
    /// The codes of the findings that this game rejects, beyond those that every game does.
    std::vector<std::string_view> rejected;
    /// The attribute that all land should have.
    std::string_view grouping;
    /// The attribute whose values should each be in one piece, if that is not `grouping`.
    std::string_view connected;
    MapLimits limits;
    /// Nothing where owners cannot be edited.
    std::optional<OwnerSyntax> owners;
    /// Whether a mod describes itself in .metadata/metadata.json, and not in descriptor.mod.
    bool has_json_descriptor = false;
};

}  // namespace mapbake
