#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mapbake/io/file.hpp"

namespace mapbake {

/// A value in a JSON file. Asking for what it is not throws an InputError that names the file and the way to the value,
/// such as `provinces[12].color`. A value refers to its parent, which must outlive it.
class JsonValue {
public:
    [[nodiscard]] bool is_null() const;
    [[nodiscard]] bool is_string() const;
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most) const;
    [[nodiscard]] double number() const;
    [[nodiscard]] std::string_view string() const;
    /// Replaces `values` with the whole numbers of this array.
    void integers(std::vector<int>& values, int least, int most) const;

    /// The member called `name`, which must be there.
    JsonValue operator[](std::string_view name) const;
    /// Nothing if the member is absent or null.
    [[nodiscard]] std::optional<JsonValue> find(std::string_view name) const;
    void for_each_member(const std::function<void(std::string_view name, const JsonValue& value)>& visit) const;
    void for_each_item(const std::function<void(const JsonValue& item)>& visit) const;

    [[noreturn]] void fail(std::string_view cause) const;

private:
    friend class JsonFile;
    struct Access;

    /// The parser's handle, kept opaque so that its large header stays out of this one.
    std::array<std::uintptr_t, 2> element_{};
    const JsonValue* parent_ = nullptr;
    std::string_view name_;  ///< Of this member; at the root, of the file.
    std::ptrdiff_t index_ = -1;
};

class JsonFile {
public:
    /// Throws InputError, with the line of a syntax error.
    explicit JsonFile(const Path& path);
    ~JsonFile();

    [[nodiscard]] const JsonValue& root() const { return root_; }

private:
    struct Parser;
    std::string name_;
    std::unique_ptr<Parser> parser_;
    JsonValue root_;
};

/// Throws unless `root` has a `format` member that a reader of formats up to `newest` understands.
void check_format_version(const JsonValue& root, int newest);

}  // namespace mapbake
