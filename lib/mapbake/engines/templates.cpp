#include "mapbake/engines/templates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "mapbake/engines/engine_sources.hpp"

namespace mapbake {

std::vector<std::string_view> template_pieces(std::string_view file, TemplateValues values) {
    std::string_view rest = engine_source(file);
    std::vector<std::string_view> pieces;
    for (std::size_t open = 0; (open = rest.find("{{")) != std::string_view::npos;) {
        const std::size_t close = rest.find("}}", open);
        const std::string_view name = rest.substr(open + 2, close - open - 2);
        const auto* value = std::ranges::find_if(values, [&](const auto& each) { return each.first == name; });
        if (value == values.end()) throw std::logic_error(fmt::format("{} needs a value for {}", file, name));
        pieces.insert(pieces.end(), {rest.substr(0, open), value->second});
        rest.remove_prefix(close + 2);
    }
    pieces.push_back(rest);
    return pieces;
}

std::string fill_template(std::string_view file, TemplateValues values) {
    std::string text;
    for (const std::string_view piece : template_pieces(file, values)) text += piece;
    return text;
}

}  // namespace mapbake
