#include "mapbake/io/json_reader.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <bit>
#include <limits>
#include <new>

#include "mapbake/core/error.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/io/json_syntax.hpp"

namespace mapbake {

namespace dom = simdjson::dom;

static_assert(Storage::spare_text_bytes >= simdjson::SIMDJSON_PADDING);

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

bool JsonValue::is_array() const {
    return Access::element(*this).is_array();
}

bool JsonValue::is_object() const {
    return Access::element(*this).is_object();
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

void JsonValue::pairs(std::vector<std::array<double, 2>>& values) const {
    values.clear();
    for (const dom::element item : Access::as<dom::array>(*this, "must be an array")) {
        std::array<double, 2> pair{};
        if (item.at(0).get(pair[0]) != simdjson::SUCCESS || item.at(1).get(pair[1]) != simdjson::SUCCESS)
            Access::make(item, this, {}, std::ssize(values)).fail("must be an array that starts with two numbers");
        values.push_back(pair);
    }
}

std::string JsonValue::text() const {
    const dom::element element = Access::element(*this);
    if (element.is_string()) return std::string(string());
    if (element.is_int64()) return fmt::format("{}", element.get_int64().value_unsafe());
    if (element.type() == dom::element_type::DOUBLE) return fmt::format("{}", number());
    return simdjson::minify(element);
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
    std::ptrdiff_t index = first_index_;
    for (const dom::element item : Access::as<dom::array>(*this, "must be an array"))
        visit(Access::make(item, this, {}, index++));
}

std::string JsonValue::path() const {
    std::string way;
    for (const JsonValue* value = this; value->parent_ != nullptr; value = value->parent_) {
        way.insert(0, value->index_ >= 0 ? fmt::format("[{}]", value->index_) : fmt::format(".{}", value->name_));
    }
    return way.empty() ? "the file" : std::string(trim(way, "."));
}

void JsonValue::fail(std::string_view cause) const {
    const JsonValue* root = this;
    while (root->parent_ != nullptr) root = root->parent_;
    throw InputError({std::string(root->name_)}, fmt::format("{} {}", path(), cause));
}

struct JsonFile::Parser : dom::parser {};

JsonFile::JsonFile(const Path& path, Storage& storage, std::string long_list)
    : JsonFile(path.string(), storage.read(path), std::move(long_list)) {}

JsonFile::JsonFile(std::string name, std::string text, std::string long_list)
    : name_(std::move(name)),
      long_list_(std::move(long_list)),
      text_(std::move(text)),
      parser_(std::make_unique<Parser>()) {
    text_.erase(0, text_.size() - without_byte_order_mark(text_).size());
    text_.reserve(text_.size() + simdjson::SIMDJSON_PADDING);
    if (!long_list_.empty()) find_cuts();
    if (cuts_.empty()) {
        root_ = parse(*parser_, text_, nullptr, name_);
        std::string().swap(text_);
    } else {
        std::string rest = text_.substr(0, cuts_.front().offset) + ']' + text_.substr(cuts_.back().offset);
        root_ = parse(*parser_, rest, nullptr, name_);
    }
}

/// This only skips over the items. Every byte is parsed later, and that is what reports faults.
void JsonFile::find_cuts() {
    constexpr std::size_t slice_bytes = std::size_t{64} << 10U;
    try {
        simdjson::ondemand::parser skipper;
        simdjson::ondemand::document document = skipper.iterate(text_.data(), text_.size(), text_.capacity());
        std::ptrdiff_t index = 0;
        for (simdjson::ondemand::value item : document.find_field(long_list_).get_array()) {
            const std::size_t offset = item.raw_json_token().data() - text_.data();
            if (index == 0 || offset - cuts_.back().offset > slice_bytes) cuts_.push_back({offset, index});
            ++index;
        }
        if (index > 0)
            cuts_.push_back({static_cast<std::size_t>(document.current_location().value() - text_.data()), index});
    } catch (const simdjson::simdjson_error&) {
        cuts_.clear();
    }
}

JsonValue JsonFile::parse(Parser& parser, std::string& json, const JsonValue* parent, std::string_view name) const {
    json.reserve(json.size() + simdjson::SIMDJSON_PADDING);
    dom::element root;
    if (const auto failure = parser.parse(json).get(root)) {
        if (failure == simdjson::MEMALLOC) throw std::bad_alloc();
        throw InputError(locate_json_error(name_, text_),
                         fmt::format("this is not valid JSON: {}", simdjson::error_message(failure)));
    }
    return JsonValue::Access::make(root, parent, name);
}

void JsonFile::visit_slice(int slice, const std::function<void(const JsonValue&)>& visit) const {
    if (cuts_.empty()) return visit(root_[long_list_]);
    const auto [offset, index] = cuts_[slice];
    std::string json = '[' + text_.substr(offset, cuts_[slice + 1].offset - offset);
    if (slice + 2 < std::ssize(cuts_)) json[json.rfind(',')] = ']';
    Parser parser;
    JsonValue items = parse(parser, json, &root_, long_list_);
    items.first_index_ = index;
    visit(items);
}

JsonFile::~JsonFile() = default;

void check_format_version(const JsonValue& root, int newest) {
    const JsonValue format = root["format"];
    if (format.integer(1, std::numeric_limits<int>::max()) > newest)
        format.fail("is newer than this version of mapbake reads");
}

}  // namespace mapbake
