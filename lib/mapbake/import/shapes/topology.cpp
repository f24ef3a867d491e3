#include "mapbake/import/shapes/topology.hpp"

#include <fmt/core.h>

namespace mapbake::shapes {
namespace {

Vec read_pair(const JsonValue& pair) {
    std::vector<double> numbers;
    pair.for_each_item([&](const JsonValue& item) { numbers.push_back(item.number()); });
    if (numbers.size() < 2) pair.fail("must have two numbers");
    if (std::max(std::abs(numbers[0]), std::abs(numbers[1])) > 1e15) pair.fail("has a number beyond 10^15");
    return {numbers[0], numbers[1]};
}

std::vector<Ring> read_arcs(const JsonValue& root) {
    std::vector<Ring> arcs;
    root["arcs"].for_each_item([&](const JsonValue& arc) { arcs.push_back(read_positions(arc)); });
    if (const auto transform = root.find("transform")) {
        const Vec scale = read_pair((*transform)["scale"]);
        const Vec origin = read_pair((*transform)["translate"]);
        for (Ring& arc : arcs) {
            Vec sum;
            for (Vec& point : arc) {
                sum = sum + point;
                point = {sum.x * scale.x + origin.x, sum.y * scale.y + origin.y};
            }
        }
    }
    return arcs;
}

}  // namespace

std::vector<Layer> read_topology(const JsonValue& root, Omissions& omissions) {
    // Each object uses an arc twice at most. Far more would let a small file fill the memory.
    constexpr std::int64_t most_uses = 64;
    const std::vector<Ring> arcs = read_arcs(root);
    std::int64_t points_left = 1'000'000;
    for (const Ring& arc : arcs) points_left += most_uses * std::ssize(arc);
    std::vector<int> numbers;
    const auto read_ring = [&](const JsonValue& list) {
        list.integers(numbers, -static_cast<int>(arcs.size()), static_cast<int>(arcs.size()) - 1);
        Ring ring;
        for (const int number : numbers) {
            const Ring& arc = arcs[number < 0 ? ~number : number];
            points_left -= std::ssize(arc);
            if (points_left < 0) list.fail(fmt::format("is past the limit of {} uses for each arc", most_uses));
            if (number < 0) {
                ring.insert(ring.end(), arc.rbegin(), arc.rend());
            } else {
                ring.insert(ring.end(), arc.begin(), arc.end());
            }
        }
        return ring;
    };
    std::vector<Layer> layers;
    root["objects"].for_each_member([&](std::string_view name, const JsonValue& object) {
        FeatureReader reader("arcs", read_ring);
        reader.read(object);
        omissions.append(reader.omissions);
        layers.push_back({std::string(name), std::move(reader.features)});
    });
    return layers;
}

}  // namespace mapbake::shapes
