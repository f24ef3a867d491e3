#include "mapbake/script/tokenizer.hpp"

#include <algorithm>
#include <array>

#include "mapbake/core/text.hpp"

namespace mapbake::script {
namespace {

enum class Role : std::uint8_t { letter, blank, punctuation, maybe_punctuation };

constexpr std::array<Role, 256> roles = [] {
    std::array<Role, 256> table{};
    // Control bytes such as NUL and Ctrl-Z turn up in real files, and mean nothing.
    std::fill_n(table.begin(), ' ' + 1, Role::blank);
    table[';'] = Role::blank;
    for (const char c : std::string_view("{}=<>\"#")) table[static_cast<unsigned char>(c)] = Role::punctuation;
    for (const char c : std::string_view("!?]")) table[static_cast<unsigned char>(c)] = Role::maybe_punctuation;
    return table;
}();

Role role_of(char c) {
    return roles[static_cast<unsigned char>(c)];
}

bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

}  // namespace

Tokenizer::Tokenizer(std::string_view text) : text_(text), at_(text.size() - without_byte_order_mark(text).size()) {}

Token Tokenizer::next() {
    skip_blanks();
    if (at_ == text_.size()) return take(TokenType::end, at_);
    const char following = peek(at_ + 1);
    switch (text_[at_]) {
        case '{':
            return take(TokenType::open, at_ + 1);
        case '}':
            return take(TokenType::close, at_ + 1);
        case '"':
            return take_string();
        case '=':
        case '<':
        case '>':
            return take(TokenType::op, at_ + (following == '=' ? 2 : 1));
        case '!':
        case '?':
            return following == '=' ? take(TokenType::op, at_ + 2) : take_word();
        case '@':
            return following == '[' || (following == '\\' && peek(at_ + 2) == '[')
                       ? take(TokenType::word, after_bracket())
                       : take_word();
        case '[':
            if (following != '[') return take_word();
            ++open_macros_;
            return take(TokenType::macro_open, after_bracket());
        case ']':
            if (open_macros_ == 0) return take_word();
            --open_macros_;
            return take(TokenType::macro_close, at_ + 1);
        default:
            return take_word();
    }
}

void Tokenizer::skip_blanks() {
    std::size_t at = at_;
    while (at < text_.size()) {
        if (role_of(text_[at]) == Role::blank) {
            ++at;
        } else if (text_[at] == '#') {
            while (at < text_.size() && !is_line_end(text_[at])) ++at;
        } else {
            break;
        }
    }
    at_ = at;
}

Token Tokenizer::take(TokenType type, std::size_t end) {
    const Token token{
        type, {text_.data() + at_, end - at_}, static_cast<std::uint32_t>(at_), static_cast<std::uint32_t>(end)};
    at_ = end;
    return token;
}

Token Tokenizer::take_string() {
    std::size_t close = at_ + 1;
    std::size_t line_end = text_.size();
    for (; close < text_.size() && text_[close] != '"'; ++close) {
        if (text_[close] == '\\' && (peek(close + 1) == '"' || peek(close + 1) == '\\')) ++close;
        if (!is_line_end(text_[close])) continue;
        line_end = std::min(line_end, close);
        close = std::max(close + 1, searched_to_) - 1;
    }
    searched_to_ = std::max(searched_to_, close);
    // Strings may span lines. But a quote on a later line with a word right after it opens the next string.
    const bool is_closed = close < text_.size() && (close < line_end || role_of(peek(close + 1)) != Role::letter);
    Token token = is_closed ? take(TokenType::string, close + 1) : take(TokenType::unclosed_string, line_end);
    token.text.remove_prefix(1);
    if (is_closed) token.text.remove_suffix(1);
    return token;
}

Token Tokenizer::take_word() {
    std::size_t end = at_ + 1;
    for (; end < text_.size(); ++end) {
        const Role role = role_of(text_[end]);
        if (role == Role::letter) continue;
        if (role != Role::maybe_punctuation || (text_[end] == ']' ? open_macros_ > 0 : peek(end + 1) == '=')) break;
    }
    return take(TokenType::word, end);
}

std::size_t Tokenizer::after_bracket() const {
    const std::size_t stop = text_.find_first_of("]{}", at_);
    if (stop == std::string_view::npos) return text_.size();
    return text_[stop] == ']' ? stop + 1 : stop;
}

}  // namespace mapbake::script
