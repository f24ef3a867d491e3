#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <string>

#include "mapbake/labels/name_curve.hpp"

namespace mapbake {

struct PlacedName {
    std::uint16_t region = 0;
    /// It lasts as long as the placer.
    const TextLine* text = nullptr;
    NameCurve curve;
};

/// Names the parts of regions. It remembers its work, so a map that has hardly changed is quick to name again.
class RegionNamePlacer {
public:
    /// A region's largest part is named from the first area on, and its other parts from the second.
    static constexpr std::int64_t least_area = 30;
    static constexpr std::int64_t least_further_area = 400;

    explicit RegionNamePlacer(const Font& font) : font_(font) {}

    /// No name touches another, or land that is not its region's. `name_of` may give an empty text, for no name.
    /// Names of less than `least_size` are left out, which does not move the others.
    std::vector<PlacedName> place(const Territories& territories,
                                  const std::function<std::string(std::uint16_t)>& name_of, double least_size);

    /// Every name that it has been given, and how that is shaped.
    [[nodiscard]] const std::map<std::string, TextLine, std::less<>>& texts() const { return texts_; }

private:
    std::optional<NameCurve> fit(const Territories& territories, const Part& part, const TextLine& text,
                                 std::span<const Disc> taken);
    std::optional<NameCurve> fit(LabelSpace& space, const TextLine& text);

    const Font& font_;
    std::map<std::string, TextLine, std::less<>> texts_;
    std::mutex mutex_;
    std::map<std::pair<std::uint64_t, const TextLine*>, std::optional<NameCurve>> curves_;
};

}  // namespace mapbake
