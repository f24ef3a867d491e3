#include "mapbake/io/image_notes.hpp"

#include <vector>

#include "mapbake/core/text.hpp"

namespace mapbake {
namespace {

constexpr std::string_view keyword = "mapbake";

}  // namespace

std::string encode_notes(const ImageNotes& notes) {
    std::vector<std::string> words;
    for (const auto& [name, value] : notes) words.push_back(join({name, value}, "="));
    return std::string(keyword) + '\0' + join(words, " ");
}

ImageNotes decode_notes(std::string_view chunk) {
    ImageNotes notes;
    if (take_until(chunk, '\0') != keyword) return notes;
    for (std::string_view word : split(chunk, ' ')) {
        const std::string_view name = take_until(word, '=');
        notes.emplace(name, word);
    }
    return notes;
}

std::string_view note(const ImageNotes& notes, std::string_view name) {
    const auto found = notes.find(name);
    return found == notes.end() ? std::string_view() : found->second;
}

}  // namespace mapbake
