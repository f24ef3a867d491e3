#include "mapbake/io/json_reader.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <bit>
#include <limits>

#include "mapbake/core/error.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/io/json_syntax.hpp"

namespace mapbake {

namespace dom = simdjson::dom;

struct JsonValue::Access {
    static dom::element element(const JsonValue& value) { return std::bit_cast<dom::element>(value.element_); }

    static JsonValue make(dom::element element, const JsonValue* parent, std::string_view name,
                          std::ptrdiff_t index = -1) {
        JsonValue value;
        value.element_ = std::bit_cast<decltype(element_)>(element);
        value.parent_ = parent;
        value.name_ = name;
        value.index_ = index;
        return value;
    }

    template <class T>
    static T as(const JsonValue& value, std::string_view complaint) {
        T result{};
        if (element(value).get(result) != simdjson::SUCCESS) value.fail(complaint);
        return result;
    }

    static dom::object object(const JsonValue& value) { return as<dom::object>(value, "must be an object"); }
};

bool JsonValue::is_null() const {
    return Access::element(*this).is_null();
}

bool JsonValue::is_string() const {
    return Access::element(*this).is_string();
}

bool JsonValue::boolean() const {
    return Access::as<bool>(*this, "must be true or false");
}

std::int64_t JsonValue::integer(std::int64_t least, std::int64_t most) const {
    const auto value = Access::as<std::int64_t>(*this, "must be a whole number");
    if (value < least || value > most) fail(fmt::format("must be from {} to {}, not {}", least, most, value));
    return value;
}

double JsonValue::number() const {
    return Access::as<double>(*this, "must be a number");
}

std::string_view JsonValue::string() const {
    return Access::as<std::string_view>(*this, "must be a string");
}

void JsonValue::integers(std::vector<int>& values, int least, int most) const {
    values.clear();
    for (const dom::element item : Access::as<dom::array>(*this, "must be an array")) {
        values.push_back(static_cast<int>(Access::make(item, this, {}, std::ssize(values)).integer(least, most)));
    }
}

JsonValue JsonValue::operator[](std::string_view name) const {
    const auto member = find(name);
    if (!member) fail(fmt::format("has no \"{}\"", name));
    return *member;
}

std::optional<JsonValue> JsonValue::find(std::string_view name) const {
    dom::element member;
    if (Access::object(*this).at_key(name).get(member) != simdjson::SUCCESS || member.is_null()) return std::nullopt;
    return Access::make(member, this, name);
}

void JsonValue::for_each_member(const std::function<void(std::string_view, const JsonValue&)>& visit) const {
    for (const dom::key_value_pair member : Access::object(*this))
        visit(member.key, Access::make(member.value, this, member.key));
}

void JsonValue::for_each_item(const std::function<void(const JsonValue&)>& visit) const {
    std::ptrdiff_t index = 0;
    for (const dom::element item : Access::as<dom::array>(*this, "must be an array"))
        visit(Access::make(item, this, {}, index++));
}

void JsonValue::fail(std::string_view cause) const {
    std::string way;
    const JsonValue* value = this;
    for (; value->parent_ != nullptr; value = value->parent_) {
        way.insert(0, value->index_ >= 0 ? fmt::format("[{}]", value->index_) : fmt::format(".{}", value->name_));
    }
    throw InputError({std::string(value->name_)},
                     fmt::format("{} {}", way.empty() ? "the file" : trim(way, "."), cause));
}

struct JsonFile::Parser : dom::parser {};

JsonFile::JsonFile(const Path& path) : name_(path.string()), parser_(std::make_unique<Parser>()) {
    const std::string content = read_file(name_);
    const std::string_view text = without_byte_order_mark(content);
    dom::element root;
    if (const auto failure = parser_->parse(text.data(), text.size()).get(root)) {
        throw InputError(locate_json_error(name_, text),
                         fmt::format("this is not valid JSON: {}", simdjson::error_message(failure)));
    }
    root_ = JsonValue::Access::make(root, nullptr, name_);
}

JsonFile::~JsonFile() = default;

void check_format_version(const JsonValue& root, int newest) {
    const JsonValue format = root["format"];
    if (format.integer(1, std::numeric_limits<int>::max()) > newest)
        format.fail("is newer than this version of mapbake reads");
}

}  // namespace mapbake
