#include "mapbake/io/json_syntax.hpp"

#include <nlohmann/json.hpp>

#include "mapbake/core/line_index.hpp"

namespace mapbake {

Location locate_json_error(const std::string& file, std::string_view text) {
    const auto keep_nothing = [](auto&&...) { return false; };
    try {
        std::ignore = nlohmann::json::parse(text, keep_nothing);
    } catch (const nlohmann::json::parse_error& error) {
        return LineIndex(text).locate(file, error.byte - 1);
    } catch (const nlohmann::json::exception&) {
        return {file};
    }
    return {file};
}

}  // namespace mapbake
