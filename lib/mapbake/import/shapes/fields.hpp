#pragma once

#include <span>

#include "mapbake/core/kind.hpp"
#include "mapbake/import/shapes/features.hpp"

namespace mapbake::shapes {

/// A place among the fields, or none.
using Field = std::optional<std::size_t>;

/// The properties of some features as a table, and what their names and values suggest that they mean.
class Fields {
public:
    /// `features` must outlive it. Throws an InputError that names no file for more than a table can hold.
    explicit Fields(const std::vector<Feature>& features);

    /// In the order in which they first occur.
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    /// Empty if the feature lacks it, or there is no such field.
    [[nodiscard]] const std::string& value(std::size_t feature, Field field) const;

    /// The one with this name, or else with one that differs only as headings may.
    [[nodiscard]] Field find(std::string_view name) const;
    /// The same, but throws a UsageError that lists the fields.
    [[nodiscard]] std::size_t require(std::string_view name) const;
    /// The field that says more of another's values, as `state_name` does of `state`.
    [[nodiscard]] Field find_detail(Field field, std::string_view detail) const;

    /// An id or code that tells nearly all features apart.
    [[nodiscard]] Field guess_key() const;
    [[nodiscard]] Field guess_name() const;
    [[nodiscard]] Field guess_owner() const;
    [[nodiscard]] Kind guess_kind(std::size_t feature) const;
    /// The field whose values are all kinds, and so need no column of their own.
    [[nodiscard]] Field find_kinds() const;

private:
    [[nodiscard]] Field find_any(std::initializer_list<std::string_view> names) const;
    [[nodiscard]] std::size_t count_values(std::size_t field) const;

    std::size_t features_;
    std::vector<std::string> names_;
    /// By field and feature.
    std::vector<std::vector<const std::string*>> values_;
    std::vector<std::size_t> kind_words_;
    std::vector<std::pair<std::size_t, Kind>> kind_flags_;
};

}  // namespace mapbake::shapes
