#include "mapbake/io/image_format.hpp"

#include <algorithm>
#include <array>

#include "mapbake/core/error.hpp"

namespace mapbake {

ImageFormat image_format_of(const InputFile& file) {
    if (file.size() == 0) throw InputError({file.name()}, "the file is empty");
    std::array<std::uint8_t, 12> bytes{};
    file.read(0, std::span(bytes).first(std::min<std::uint64_t>(file.size(), bytes.size())));
    const std::string start(bytes.begin(), bytes.end());
    if (start.starts_with("\x89PNG")) return ImageFormat::png;
    if (start.starts_with("BM")) return ImageFormat::bmp;
    if (start.starts_with("\xFF\xD8")) return ImageFormat::jpeg;
    if (start.starts_with("GIF8")) return ImageFormat::gif;
    return start.starts_with("RIFF") && start.ends_with("WEBP") ? ImageFormat::webp : ImageFormat::unknown;
}

}  // namespace mapbake
