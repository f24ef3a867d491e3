#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace mapbake {

/// Where a writer puts a file's bytes. An `OutputSet` gives these out. Failures throw SystemError.
class OutputFile {
public:
    virtual ~OutputFile() = default;

    void write(std::span<const std::uint8_t> bytes) { append(bytes); }
    void write(std::string_view text) { append({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()}); }

private:
    virtual void append(std::span<const std::uint8_t> bytes) = 0;
};

}  // namespace mapbake
