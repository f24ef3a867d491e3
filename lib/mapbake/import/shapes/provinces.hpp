#pragma once

#include "mapbake/import/shapes/fields.hpp"

namespace mapbake::shapes {

/// The features that make one province.
struct Province {
    /// The largest first.
    std::vector<std::size_t> features;
    double area = 0;
    Kind kind = Kind::land;
    /// The sum of its features'.
    std::uint64_t fingerprint = 0;
};

struct Provinces {
    /// In the order of their first features.
    std::vector<Province> list;
    /// These two are by feature. A label is a place in `list`, from 1.
    std::vector<std::uint32_t> labels;
    std::vector<double> areas;
};

/// Features of one kind that have the same value of `by` are one province. Any other feature is one by itself.
Provinces group_features(const std::vector<Feature>& features, const Fields& fields, Field by);

struct Vote {
    /// What covers the most of the province. It may be blank.
    const std::string* value = nullptr;
    bool is_unanimous = true;
    /// Several features have it, and they are over half of the area.
    bool is_clear = true;
};

Vote take_vote(const Provinces& provinces, const Province& province, const Fields& fields, Field field);

}  // namespace mapbake::shapes
