#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mapbake/core/parallel.hpp"
#include "mapbake/storage/storage.hpp"

namespace mapbake {

/// A value in a JSON file. Asking for what it is not throws an InputError that names the file and the way to the value,
/// such as `provinces[12].color`. A value refers to its parent, which must outlive it.
class JsonValue {
public:
    [[nodiscard]] bool is_null() const;
    [[nodiscard]] bool is_string() const;
    [[nodiscard]] bool is_array() const;
    [[nodiscard]] bool is_object() const;
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most) const;
    [[nodiscard]] double number() const;
    [[nodiscard]] std::string_view string() const;
    /// Replaces `values` with the whole numbers of this array.
    void integers(std::vector<int>& values, int least, int most) const;
    /// Replaces `values` with the first two numbers of each array in this array.
    void pairs(std::vector<std::array<double, 2>>& values) const;
    /// A string's content, and anything else as JSON without spaces.
    [[nodiscard]] std::string text() const;

    /// The member called `name`, which must be there.
    JsonValue operator[](std::string_view name) const;
    /// Nothing if the member is absent or null.
    [[nodiscard]] std::optional<JsonValue> find(std::string_view name) const;
    void for_each_member(const std::function<void(std::string_view name, const JsonValue& value)>& visit) const;
    void for_each_item(const std::function<void(const JsonValue& item)>& visit) const;

    /// The way to it from the root.
    [[nodiscard]] std::string path() const;
    [[noreturn]] void fail(std::string_view cause) const;

private:
    friend class JsonFile;
    struct Access;

    /// The parser's handle, kept opaque so that its large header stays out of this one.
    std::array<std::uintptr_t, 2> element_{};
    const JsonValue* parent_ = nullptr;
    std::string_view name_;  ///< Of this member; at the root, of the file.
    std::ptrdiff_t index_ = -1;
    /// Of its first item, if it is a slice of an array.
    std::ptrdiff_t first_index_ = 0;
};

class JsonFile {
public:
    /// Throws InputError, with the line of a syntax error. If the root's member `long_list` is named, it must be read
    /// through `read_long_list`.
    JsonFile(const Path& path, Storage& storage, std::string long_list = "");
    /// The same for a file that has been read.
    JsonFile(std::string name, std::string text, std::string long_list);
    ~JsonFile();

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const JsonValue& root() const { return root_; }

    /// How many items to expect, if they are sound.
    [[nodiscard]] std::size_t long_list_size() const { return cuts_.empty() ? 0 : cuts_.back().index; }

    /// Parses the long list in slices, in parallel, which takes far less time and memory than the whole at once.
    /// `read` gets each slice as an array that lasts for the call, and `use` gets its results in order.
    template <class Read, class Use>
    void read_long_list(const Read& read, const Use& use) const {
        parallel_pipeline(
            std::max(static_cast<int>(cuts_.size()) - 1, 1),
            [&](int slice, int /*worker*/) {
                decltype(read(root_)) result;
                visit_slice(slice, [&](const JsonValue& items) { result = read(items); });
                return result;
            },
            use);
    }

private:
    struct Parser;

    /// Where an item of the long list starts, or the next thing after the list.
    struct Cut {
        std::size_t offset = 0;
        std::ptrdiff_t index = 0;
    };

    void find_cuts();
    /// `json` is made of this file's text, and gets padding.
    JsonValue parse(Parser& parser, std::string& json, const JsonValue* parent, std::string_view name) const;
    void visit_slice(int slice, const std::function<void(const JsonValue& items)>& visit) const;

    std::string name_;
    std::string long_list_;
    /// Kept only if there are cuts.
    std::string text_;
    std::vector<Cut> cuts_;
    std::unique_ptr<Parser> parser_;
    JsonValue root_;
};

/// Throws unless `root` has a `format` member that a reader of formats up to `newest` understands.
void check_format_version(const JsonValue& root, int newest);

}  // namespace mapbake
