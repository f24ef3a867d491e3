#include "mapbake/engines/templates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "mapbake/engines/engine_sources.hpp"

namespace mapbake {

std::string fill_template(std::string_view file,
                          std::initializer_list<std::pair<std::string_view, std::string_view>> values) {
    std::string_view rest = engine_source(file);
    std::string text;
    for (std::size_t open = 0; (open = rest.find("{{")) != std::string_view::npos;) {
        const std::size_t close = rest.find("}}", open);
        const std::string_view name = rest.substr(open + 2, close - open - 2);
        const auto* value = std::ranges::find_if(values, [&](const auto& each) { return each.first == name; });
        if (value == values.end()) throw std::logic_error(fmt::format("{} needs a value for {}", file, name));
        text.append(rest.substr(0, open)).append(value->second);
        rest.remove_prefix(close + 2);
    }
    return text.append(rest);
}

}  // namespace mapbake
