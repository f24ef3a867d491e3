#pragma once

#include <cstdint>
#include <functional>
#include <iterator>
#include <string>
#include <string_view>

#include "mapbake/core/text.hpp"
#include "mapbake/storage/output_file.hpp"

namespace mapbake {

/// Appends JSON to a text, and puts in the commas. Strings must be valid UTF-8.
class JsonWriter {
public:
    /// Items nested no deeper than `line_depth` get a line each, which keeps large files readable and easy to diff.
    explicit JsonWriter(int line_depth = 0) : line_depth_(line_depth) {}

    JsonWriter& begin_object() { return open('{'); }
    JsonWriter& end_object() { return close('}'); }
    JsonWriter& begin_array() { return open('['); }
    JsonWriter& end_array() { return close(']'); }
    JsonWriter& key(std::string_view name);

    JsonWriter& string(std::string_view text);
    /// An empty text becomes null.
    JsonWriter& string_or_null(std::string_view text) { return text.empty() ? raw("null") : string(text); }
    JsonWriter& integer(std::int64_t value);
    JsonWriter& number(double value);
    JsonWriter& boolean(bool value) { return raw(value ? "true" : "false"); }
    /// A value that is JSON already.
    JsonWriter& raw(std::string_view json);

    /// An array on one line.
    template <class Integers>
    JsonWriter& integers(const Integers& values) {
        return list(values, longest_decimal,
                    [](char* out, auto value) { return write_decimal(out, static_cast<int>(value), 0); });
    }
    /// An array of `[x, y]` on one line. The coordinates are integers, which are divided by 10^`decimals`.
    template <class Points>
    JsonWriter& points(const Points& values, int decimals) {
        return list(values, 2 * longest_decimal + 3, [decimals](char* out, auto point) {
            *out++ = '[';
            out = write_decimal(out, point.x, decimals);
            *out++ = ',';
            out = write_decimal(out, point.y, decimals);
            *out++ = ']';
            return out;
        });
    }

    /// What was written since the last call.
    std::string take();

    friend void write_array(OutputFile& file, JsonWriter& json, std::size_t count,
                            const std::function<void(JsonWriter&, std::size_t)>& write_item);

private:
    JsonWriter& open(char bracket);
    JsonWriter& close(char bracket);
    /// `write(out, item)` has room for `longest` characters, and gives where its text ends.
    template <class Items, class Write>
    JsonWriter& list(const Items& items, std::size_t longest, const Write& write) {
        char* out = open_list(std::size(items) * (longest + 1));
        for (const auto item : items) {
            out = write(out, item);
            *out++ = ',';
        }
        return close_list(out);
    }
    char* open_list(std::size_t room);
    JsonWriter& close_list(char* end);
    void separate();
    void break_line();

    std::string text_;
    std::string list_;
    int line_depth_;
    int depth_ = 0;
    bool has_item_ = false;
    bool is_after_key_ = false;
};

/// Writes `json` so far, and then an array, to `file`. The items are made in parallel, and get a line each.
void write_array(OutputFile& file, JsonWriter& json, std::size_t count,
                 const std::function<void(JsonWriter& item, std::size_t index)>& write_item);

}  // namespace mapbake
