#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace mapbake {

using TemplateValues = std::initializer_list<std::pair<std::string_view, std::string_view>>;

/// The file of engines/ with that name, with each `{{name}}` replaced by its value. Values are not searched for
/// more names, so they may hold anything.
std::string fill_template(std::string_view file, TemplateValues values);

/// The same text in pieces, which refer to the values, for those that are too large to copy.
std::vector<std::string_view> template_pieces(std::string_view file, TemplateValues values);

}  // namespace mapbake
