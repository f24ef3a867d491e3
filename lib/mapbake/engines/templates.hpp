#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace mapbake {

/// The file of engines/ with that name, with each `{{name}}` replaced by its value. Values are not searched for
/// more names, so they may hold anything.
std::string fill_template(std::string_view file,
                          std::initializer_list<std::pair<std::string_view, std::string_view>> values);

}  // namespace mapbake
