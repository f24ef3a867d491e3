#include "mapbake/series/shard.hpp"

#include <fmt/core.h>

#include "mapbake/core/error.hpp"
#include "mapbake/core/text.hpp"

namespace mapbake {

Shard parse_shard(std::string_view text) {
    std::string_view rest = text;
    const std::int64_t number = parse_integer(trim(take_until(rest, '/'))).value_or(0);
    const std::int64_t count = parse_integer(trim(rest)).value_or(0);
    if (number < 1 || number > count || count > 1'000'000)
        throw UsageError(fmt::format("'{}' is not a shard: write K/N with K from 1 to N, as in 2/4", text));
    return {static_cast<int>(number), static_cast<int>(count)};
}

}  // namespace mapbake
