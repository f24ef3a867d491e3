#include "mapbake/io/json_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "mapbake/core/parallel.hpp"

namespace mapbake {

JsonWriter& JsonWriter::key(std::string_view name) {
    string(name);
    text_ += ':';
    if (depth_ <= line_depth_) text_ += ' ';
    is_after_key_ = true;
    return *this;
}

JsonWriter& JsonWriter::string(std::string_view text) {
    separate();
    text_ += '"';
    const auto needs_escape = [](unsigned char c) { return c < ' ' || c == '"' || c == '\\'; };
    while (true) {
        const auto* const special = std::ranges::find_if(text, needs_escape);
        text_.append(text.data(), special - text.begin());
        if (special == text.end()) break;
        text_ += *special < ' ' ? fmt::format("\\u{:04x}", int{*special}) : std::string{'\\', *special};
        text = {special + 1, text.end()};
    }
    text_ += '"';
    return *this;
}

JsonWriter& JsonWriter::integer(std::int64_t value) {
    const fmt::format_int digits(value);
    return raw({digits.data(), digits.size()});
}

JsonWriter& JsonWriter::number(double value) {
    return raw(fmt::format("{}", value));
}

JsonWriter& JsonWriter::raw(std::string_view json) {
    separate();
    text_ += json;
    return *this;
}

std::string JsonWriter::take() {
    return std::exchange(text_, {});
}

JsonWriter& JsonWriter::open(char bracket) {
    separate();
    text_ += bracket;
    ++depth_;
    has_item_ = false;
    return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
    --depth_;
    if (has_item_ && depth_ < line_depth_) break_line();
    text_ += bracket;
    if (depth_ == 0 && line_depth_ > 0) text_ += '\n';
    has_item_ = true;
    return *this;
}

char* JsonWriter::open_list(std::size_t room) {
    if (list_.size() < room + 1) list_.resize(room + 1, '[');
    return list_.data() + 1;
}

JsonWriter& JsonWriter::close_list(char* end) {
    if (end == list_.data() + 1) return raw("[]");
    end[-1] = ']';
    return raw({list_.data(), end});
}

void JsonWriter::separate() {
    if (std::exchange(is_after_key_, false)) return;
    if (std::exchange(has_item_, true)) text_ += ',';
    if (depth_ > 0 && depth_ <= line_depth_) break_line();
}

void JsonWriter::break_line() {
    text_ += '\n';
    text_.append(static_cast<std::size_t>(depth_) * 2, ' ');
}

void write_array(OutputFile& file, JsonWriter& json, std::size_t count,
                 const std::function<void(JsonWriter&, std::size_t)>& write_item) {
    file.write(json.begin_array().take());
    pipeline_in_batches(
        count, 32,
        [&](std::size_t first, std::size_t end, int /*worker*/) {
            JsonWriter items(json.depth_);
            items.depth_ = json.depth_;
            items.has_item_ = first > 0;
            for (std::size_t index = first; index < end; ++index) write_item(items, index);
            return items.take();
        },
        [&](const std::string& text) { file.write(text); });
    json.has_item_ = count > 0;
    json.end_array();
}

}  // namespace mapbake
