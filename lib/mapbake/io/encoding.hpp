#pragma once

#include <string>
#include <string_view>

namespace mapbake {

enum class Encoding { utf8, windows_1252 };

/// Such text is the same in every encoding.
bool is_ascii(std::string_view bytes);

/// The offset of the first byte that is zero or is not UTF-8; the size if there is none.
std::size_t first_fault_in_utf8(std::string_view bytes);

/// One spelling for all letter cases of a text in UTF-8.
std::string fold_case(std::string_view text);

/// `bytes` as valid UTF-8. A byte that means nothing in `encoding` becomes U+FFFD, so this never fails.
std::string decode_text(std::string_view bytes, Encoding encoding);

}  // namespace mapbake
