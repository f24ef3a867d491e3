#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>

namespace mapbake::script {

/// A file's `@name = value` definitions, by name without the `@`.
using Variables = std::unordered_map<std::string_view, std::string_view>;

/// The value of what stands between `@[` and `]`: numbers, variables, `+ - * /` and parentheses.
/// Nothing if it is malformed, names an unknown variable, or is not finite.
std::optional<double> evaluate(std::string_view expression, const Variables& variables);

}  // namespace mapbake::script
