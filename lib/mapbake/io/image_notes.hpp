#pragma once

#include <map>
#include <string>
#include <string_view>

namespace mapbake {

/// What one tool tells later ones about a picture. A PNG keeps them in a tEXt chunk with the keyword "mapbake", as
/// `name=value` words. Neither part may hold a space.
using ImageNotes = std::map<std::string, std::string, std::less<>>;

/// The tEXt chunk's content.
std::string encode_notes(const ImageNotes& notes);
/// Nothing, if `chunk` is somebody else's text.
ImageNotes decode_notes(std::string_view chunk);

/// The note called `name`, or an empty text.
std::string_view note(const ImageNotes& notes, std::string_view name);

}  // namespace mapbake
