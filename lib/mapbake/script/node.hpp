#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "mapbake/core/text.hpp"

namespace mapbake::script {

enum class Operator : std::uint8_t {
    none,
    assign,
    equal,
    not_equal,
    less,
    less_equal,
    greater,
    greater_equal,
    if_exists
};

/// One item of a script: a value, with or without a key. A block is an ordered list of items, and keys may repeat.
///
/// Nodes lie in one array, each block followed by everything in it, so use them by reference only. Their texts are
/// bytes in the file's own encoding, without quotes and escapes, and with variables replaced.
struct Node {
    std::string_view key;
    /// A scalar's text. For a block, its tag (such as `rgb` or `LIST`), if it has one.
    std::string_view value;
    std::uint32_t descendants = 0;
    /// Byte offsets in the file: of the item, and of its value as it is written there.
    std::uint32_t offset = 0;
    std::uint32_t value_begin = 0;
    std::uint32_t value_end = 0;
    Operator op = Operator::none;
    bool is_block = false;
    bool is_quoted = false;

    class Iterator {
    public:
        explicit Iterator(const Node* node) : node_(node) {}
        const Node& operator*() const { return *node_; }
        Iterator& operator++() {
            node_ += 1 + node_->descendants;
            return *this;
        }
        bool operator==(const Iterator&) const = default;

    private:
        const Node* node_;
    };

    /// The items of a block. A scalar has none.
    [[nodiscard]] Iterator begin() const { return Iterator(this + 1); }
    [[nodiscard]] Iterator end() const { return Iterator(this + 1 + descendants); }

    /// Whether this item has the key `name`. The games ignore the case of keys.
    [[nodiscard]] bool is(std::string_view name) const { return equals_ignoring_case(key, name); }
    /// The one of `names` that is this item's key, or nothing.
    [[nodiscard]] std::string_view key_among(std::span<const std::string_view> names) const {
        for (const std::string_view name : names) {
            if (is(name)) return name;
        }
        return {};
    }
    /// Whether this is a scalar with no key, as in a list.
    [[nodiscard]] bool is_bare() const { return op == Operator::none && !is_block; }

    /// The last item of this block with the key `name`, or null.
    [[nodiscard]] const Node* find(std::string_view name) const {
        const Node* found = nullptr;
        for (const Node& item : *this) {
            if (item.is(name)) found = &item;
        }
        return found;
    }

    /// The text of the last item with the key `name`, if that is a scalar.
    [[nodiscard]] std::string_view text_of(std::string_view name) const {
        const Node* item = find(name);
        return item != nullptr && !item->is_block ? item->value : std::string_view();
    }
};

}  // namespace mapbake::script
