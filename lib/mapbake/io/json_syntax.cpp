#include "mapbake/io/json_syntax.hpp"

#include <simdjson.h>

#include <algorithm>

#include "mapbake/core/line_index.hpp"

namespace mapbake {
namespace {

/// Follows the brackets, commas and colons, and leaves each string, number and word to the real parser.
class SyntaxChecker {
public:
    explicit SyntaxChecker(std::string_view text) : text_(text) { advance(0); }

    bool is_document() { return take_value(0) && offset_ == text_.size(); }

    /// If it is not: the first byte of a malformed token, or the last byte of a sound one that is out of place.
    std::size_t fault_offset() { return offset_ + std::max<std::size_t>(scalar_length(), 1) - 1; }

private:
    [[nodiscard]] bool is_at(char c) const { return text_.substr(offset_).starts_with(c); }

    void advance(std::size_t bytes) {
        offset_ = std::min(text_.find_first_not_of(" \t\r\n", offset_ + bytes), text_.size());
    }

    bool take(char c) {
        if (!is_at(c)) return false;
        advance(1);
        return true;
    }

    /// 0 unless a sound string, number or word comes next.
    std::size_t scalar_length() {
        const std::string_view rest = text_.substr(offset_);
        std::size_t length = 1;
        if (is_at('"')) {
            while (length < rest.size() && rest[length] != '"') length += rest[length] == '\\' ? 2 : 1;
            ++length;
        } else {
            length = rest.find_first_of(" \t\r\n,:[]{}\"");
        }
        const std::string_view token = rest.substr(0, length);
        return parser_.parse(token.data(), token.size()).error() == simdjson::SUCCESS ? token.size() : 0;
    }

    bool take_scalar() {
        const std::size_t length = scalar_length();
        advance(length);
        return length > 0;
    }

    bool take_value(std::size_t depth) {
        const bool is_object = is_at('{');
        if (!is_object && !is_at('[')) return take_scalar();
        if (depth == simdjson::DEFAULT_MAX_DEPTH) return false;
        advance(1);
        const char closer = is_object ? '}' : ']';
        if (take(closer)) return true;
        do {
            if (is_object && !(is_at('"') && take_scalar() && take(':'))) return false;
            if (!take_value(depth + 1)) return false;
        } while (take(','));
        return take(closer);
    }

    std::string_view text_;
    std::size_t offset_ = 0;
    simdjson::dom::parser parser_;
};

}  // namespace

Location locate_json_error(const std::string& file, std::string_view text) {
    SyntaxChecker checker(text);
    return checker.is_document() ? Location{file} : LineIndex(text).locate(file, checker.fault_offset());
}

}  // namespace mapbake
