#include "mapbake/io/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <cstdint>

#include "mapbake/core/error.hpp"

namespace mapbake {
namespace {

class Decoder {
public:
    explicit Decoder(const char* from) : handle_(iconv_open("UTF-8", from)) {
        if (reinterpret_cast<std::intptr_t>(handle_) == -1) throw SystemError({}, std::string("iconv lacks ") + from);
    }
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { iconv_close(handle_); }

    std::string decode(std::string bytes) {
        constexpr std::string_view replacement = "\xEF\xBF\xBD";
        std::string text(bytes.size() * replacement.size(), '\0');
        char* in = bytes.data();
        char* out = text.data();
        std::size_t in_left = bytes.size();
        std::size_t out_left = text.size();
        while (iconv(handle_, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1)) {
            out = std::ranges::copy(replacement, out).out;
            out_left -= replacement.size();
            ++in;
            --in_left;
        }
        text.resize(text.size() - out_left);
        return text;
    }

private:
    iconv_t handle_;
};

}  // namespace

bool is_ascii(std::string_view bytes) {
    return std::ranges::all_of(bytes, [](unsigned char c) { return c < 0x80; });
}

std::string decode_text(std::string_view bytes, Encoding encoding) {
    if (is_ascii(bytes)) return std::string(bytes);
    thread_local Decoder utf8("UTF-8");
    thread_local Decoder windows_1252("CP1252");
    return (encoding == Encoding::utf8 ? utf8 : windows_1252).decode(std::string(bytes));
}

}  // namespace mapbake
