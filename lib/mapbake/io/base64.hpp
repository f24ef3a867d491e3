#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace mapbake {

std::string base64_of(std::span<const std::uint8_t> bytes);

}  // namespace mapbake
