#include "mapbake/script/tokenizer.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "mapbake/core/text.hpp"

namespace mapbake::script {
namespace {

enum class Role : std::uint8_t { letter, blank, nul, punctuation, maybe_punctuation };

constexpr std::array<Role, 256> roles = [] {
    std::array<Role, 256> table{};
    // Control bytes such as NUL and Ctrl-Z turn up in real files, and mean nothing.
    std::fill_n(table.begin(), ' ' + 1, Role::blank);
    table[0] = Role::nul;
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

Tokenizer::Tokenizer(const std::string& text) : text_(text), at_(text.size() - without_byte_order_mark(text).size()) {}

Token Tokenizer::next() {
    skip_blanks();
    const char first = peek(at_);
    if (role_of(first) == Role::letter && first != '@' && first != '[') return take_word();
    if (first == '=' && peek(at_ + 1) != '=') return take(TokenType::op, at_ + 1);
    if (first == '{' || first == '}') return take(first == '{' ? TokenType::open : TokenType::close, at_ + 1);
    return take_rare(first);
}

Token Tokenizer::take_rare(char first) {
    if (at_ == text_.size()) return take(TokenType::end, at_);
    const char following = peek(at_ + 1);
    switch (first) {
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

inline void Tokenizer::skip_blanks() {
    const char* at = text_.data() + at_;
    const char* const end = text_.data() + text_.size();
    while (true) {
        while (role_of(*at) == Role::blank) ++at;
        if (*at == '#') {
            do {
                at += 1 + std::strcspn(at + 1, "\r\n");
            } while (*at == '\0' && at != end);
        } else if (*at == '\0' && at != end) {
            ++at;
        } else {
            break;
        }
    }
    at_ = at - text_.data();
}

inline Token Tokenizer::take(TokenType type, std::size_t end) {
    return {static_cast<std::uint32_t>(std::exchange(at_, end)), static_cast<std::uint32_t>(end), type};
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
    return is_closed ? take(TokenType::string, close + 1) : take(TokenType::unclosed_string, line_end);
}

inline Token Tokenizer::take_word() {
    for (const char* end = text_.data() + at_ + 1;; ++end) {
        while (role_of(*end) == Role::letter) ++end;
        if (role_of(*end) != Role::maybe_punctuation || (*end == ']' ? open_macros_ > 0 : end[1] == '='))
            return take(TokenType::word, end - text_.data());
    }
}

std::size_t Tokenizer::after_bracket() const {
    const std::size_t stop = text_.find_first_of("]{}", at_);
    if (stop == std::string_view::npos) return text_.size();
    return text_[stop] == ']' ? stop + 1 : stop;
}

}  // namespace mapbake::script
