#include "mapbake/script/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "mapbake/core/limits.hpp"
#include "mapbake/script/arithmetic.hpp"
#include "mapbake/script/tokenizer.hpp"

namespace mapbake::script {
namespace {

Operator operator_of(std::string_view text) {
    const bool is_short = text.size() == 1;
    switch (text[0]) {
        case '=':
            return is_short ? Operator::assign : Operator::equal;
        case '<':
            return is_short ? Operator::less : Operator::less_equal;
        case '>':
            return is_short ? Operator::greater : Operator::greater_equal;
        case '!':
            return Operator::not_equal;
        default:
            return Operator::if_exists;
    }
}

/// What stands before an item's value.
struct Head {
    std::string_view key;
    std::uint32_t offset = 0;
    Operator op = Operator::none;
};

/// Only these words tag a block. Any other, as in `a = b c { }`, is the key of the next item.
bool is_block_tag(std::string_view word) {
    constexpr std::array<std::string_view, 7> tags{"rgb", "hsv", "hsv360", "hex", "cylindrical", "list", "range"};
    return std::ranges::any_of(tags, [&](std::string_view tag) { return equals_ignoring_case(tag, word); });
}

}  // namespace

class Document::Parser {
public:
    Parser(Document& document, Diagnostics& diagnostics)
        : document_(document), nodes_(document.nodes_), diagnostics_(diagnostics), tokenizer_(document.text_) {}

    void parse() {
        nodes_.reserve(document_.text_.size() / 16 + 4);
        nodes_.push_back({.is_block = true});
        next_ = tokenizer_.next();
        while (next_.type != TokenType::end) parse_item();
        if (!open_.empty()) warn("unclosed-brace", nodes_[open_.back()].value_begin, "this '{' is never closed");
        while (!open_.empty()) close_block(next_);
        nodes_.front().descendants = static_cast<std::uint32_t>(nodes_.size() - 1);
        nodes_.front().value_end = next_.end;
    }

private:
    Token take() { return std::exchange(next_, tokenizer_.next()); }
    [[nodiscard]] std::string_view raw(Token token) const { return tokenizer_.text_of(token); }
    [[nodiscard]] bool tags_block(Token token) const {
        return token.type == TokenType::word && is_block_tag(raw(token));
    }

    void parse_item() {
        const bool follows_block = std::exchange(has_just_closed_, false);
        const Token token = take();
        switch (token.type) {
            case TokenType::open:
                if (!skip_empty_block()) open_block({.offset = token.begin}, token);
                break;
            case TokenType::macro_open:
                open_block({.key = raw(token), .offset = token.begin, .op = Operator::assign}, token);
                break;
            case TokenType::close:
            case TokenType::macro_close:
                close_block(token);
                break;
            case TokenType::op:
                parse_after_leading_operator(token, follows_block);
                break;
            default:
                parse_after_scalar(token);
        }
    }

    void parse_after_leading_operator(Token token, bool follows_block) {
        if (follows_block) {
            parse_value({.offset = token.begin, .op = operator_of(raw(token))}, token);  // the block was its key
        } else if (raw(token) == "==") {
            parse_value({.key = "=", .offset = token.begin, .op = Operator::assign}, token);
        } else if (next_.type == TokenType::op) {
            parse_after_scalar(token);
        } else {
            warn("missing-key", token.begin, fmt::format("this '{}' has no key before it", raw(token)));
        }
    }

    void parse_after_scalar(Token first) {
        while (next_.type == TokenType::op) {
            const Token op = take();
            const auto next_key =
                parse_value({.key = text_of(first), .offset = first.begin, .op = operator_of(raw(op))}, op);
            if (!next_key) return;
            first = *next_key;
        }
        if (next_.type == TokenType::open) {
            const Token brace = take();
            if (skip_empty_block()) return add_scalar({.offset = first.begin}, first);
            if (tags_block(first)) return open_block({.offset = first.begin}, first);
            return open_block({.key = text_of(first), .offset = first.begin, .op = Operator::assign}, brace);
        }
        add_scalar({.offset = first.begin}, first);
    }

    /// Completes `item`. Where its value was left out, returns the next item's key, which was read in its place.
    std::optional<Token> parse_value(const Head& item, Token op) {
        if (next_.type == TokenType::open) {
            open_block(item, take());
            return std::nullopt;
        }
        const bool has_scalar = next_.is_scalar();
        const Token value = has_scalar ? take() : op;
        if (!has_scalar || (next_.type == TokenType::op && is_line_break_between(op, value) && !item.key.empty())) {
            warn("missing-value", item.offset, "this key has no value");
            return has_scalar ? std::optional(value) : std::nullopt;
        }
        if (next_.type == TokenType::open && tags_block(value)) {
            take();
            open_block(item, value);
        } else if (raw(value) == "list" && value.type == TokenType::word && next_.is_scalar() &&
                   !is_line_break_between(value, next_) && Tokenizer(tokenizer_).next().type != TokenType::op) {
            open_block(item, value);
            const Token name = take();
            add_scalar({.offset = name.begin}, name);
            close_block(name);
        } else {
            add_scalar(item, value);
        }
        return std::nullopt;
    }

    /// Fills the node in where it lies: copying one that was just written stalls the processor.
    Node& add_node(const Head& head, Token first) {
        Node& node = nodes_.emplace_back();
        node.key = head.key;
        node.offset = head.offset;
        node.op = head.op;
        node.value_begin = first.begin;
        return node;
    }

    void add_scalar(const Head& head, Token token) {
        const bool is_quoted = token.type != TokenType::word;
        const std::string_view value = !is_quoted && raw(token).starts_with('@') ? resolve(token) : text_of(token);
        if (head.key.starts_with('@')) {
            variables_[head.key.substr(1)] = value;
            return;
        }
        Node& node = add_node(head, token);
        node.value = value;
        node.value_end = token.end;
        node.is_quoted = is_quoted;
    }

    /// Just after a `{` that has no key.
    bool skip_empty_block() {
        const bool is_empty = next_.type == TokenType::close;
        if (is_empty) take();
        return is_empty;
    }

    /// `first` is the brace, or the tag before it.
    void open_block(const Head& head, Token first) {
        if (open_.size() == limits::nesting_depth) {
            throw InputError(document_.locate(first.begin),
                             fmt::format("blocks are nested more than {} deep", limits::nesting_depth));
        }
        open_.push_back(nodes_.size());
        Node& node = add_node(head, first);
        node.is_block = true;
        if (first.type == TokenType::word) node.value = raw(first);
    }

    void close_block(Token last) {
        if (open_.empty()) return warn("surplus-brace", last.begin, "this '}' closes nothing, and is ignored");
        Node& block = nodes_[open_.back()];
        block.descendants = static_cast<std::uint32_t>(nodes_.size() - open_.back() - 1);
        block.value_end = last.end;
        open_.pop_back();
        has_just_closed_ = true;
    }

    std::string_view text_of(Token token) { return token.type == TokenType::word ? raw(token) : unquote(token); }

    std::string_view unquote(Token token) {
        if (token.type == TokenType::unclosed_string)
            warn("unclosed-quote", token.begin, "this quote is not closed; it is taken to end with its line");
        if (raw(token).find('\\') == std::string_view::npos) return raw(token);
        std::string& text = document_.derived_.emplace_front();
        for (std::string_view rest = raw(token); !rest.empty(); rest.remove_prefix(1)) {
            if (rest.starts_with("\\\"") || rest.starts_with("\\\\")) rest.remove_prefix(1);
            text += rest.front();
        }
        return text;
    }

    std::string_view resolve(Token token) {
        const std::string_view name = raw(token).substr(1);
        if (name.starts_with(':')) return raw(token);  // a reader directive
        if (name.ends_with(']')) {
            if (const auto value = evaluate(trim(name, "\\[]"), variables_)) {
                return document_.derived_.emplace_front(fmt::format("{}", *value));
            }
        } else if (const auto variable = variables_.find(name); variable != variables_.end()) {
            return variable->second;
        }
        warn("unknown-variable", token.begin, "this cannot be worked out from the variables above it");
        return raw(token);
    }

    [[nodiscard]] bool is_line_break_between(Token a, Token b) const {
        return std::string_view(document_.text_).substr(a.end, b.begin - a.end).find_first_of("\r\n") !=
               std::string_view::npos;
    }

    void warn(std::string_view code, std::size_t offset, std::string message) {
        // A binary file that is taken for script would otherwise fill memory with warnings.
        constexpr int most_warnings = 100;
        if (++warnings_ <= most_warnings) diagnostics_.warn(code, document_.locate(offset), std::move(message));
    }

    Document& document_;
    std::vector<Node>& nodes_;
    Diagnostics& diagnostics_;
    Tokenizer tokenizer_;
    Token next_;
    std::vector<std::size_t> open_;
    Variables variables_;
    bool has_just_closed_ = false;
    int warnings_ = 0;
};

Document::Document(std::string file, std::string text, Diagnostics& diagnostics)
    : file_(std::move(file)), text_(std::move(text)) {
    Parser(*this, diagnostics).parse();
}

Location Document::locate(std::size_t offset) const {
    Location where = line_and_column(offset);
    where.file = file_;
    return where;
}

Location Document::line_and_column(std::size_t offset) const {
    if (!lines_) lines_.emplace(text_);
    return lines_->locate({}, offset);
}

}  // namespace mapbake::script
