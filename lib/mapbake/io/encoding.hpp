#pragma once

#include <string>
#include <string_view>

namespace mapbake {

enum class Encoding { utf8, windows_1252 };

/// Such text is the same in every encoding.
bool is_ascii(std::string_view bytes);

/// `bytes` as valid UTF-8. A byte that means nothing in `encoding` becomes U+FFFD, so this never fails.
std::string decode_text(std::string_view bytes, Encoding encoding);

}  // namespace mapbake
