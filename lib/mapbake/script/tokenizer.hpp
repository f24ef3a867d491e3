#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mapbake::script {

enum class TokenType : std::uint64_t {
    end,
    word,
    string,
    unclosed_string,  ///< A string that lacks its closing quote, ended at the end of its line.
    op,
    open,
    close,
    macro_open,  ///< `[[name]`
    macro_close,
};

/// Exactly two words, so that it is passed in registers.
struct Token {
    /// The token's bytes in the source, quotes included.
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    TokenType type = TokenType::end;

    [[nodiscard]] bool is_scalar() const { return type >= TokenType::word && type <= TokenType::unclosed_string; }
};

/// Cuts Paradox script into tokens. It works on bytes in any ASCII-compatible encoding, and accepts any input.
class Tokenizer {
public:
    /// `text` must be shorter than 4 GiB, and outlive the tokenizer.
    explicit Tokenizer(const std::string& text);

    Token next();
    /// A string's text is without its quotes, and still has its escapes.
    [[nodiscard]] std::string_view text_of(Token token) const {
        const std::uint32_t begin = token.begin + (token.type != TokenType::word && token.is_scalar() ? 1 : 0);
        return {text_.data() + begin, token.end - begin - (token.type == TokenType::string ? 1 : 0)};
    }

private:
    void skip_blanks();
    Token take_rare(char first);
    Token take(TokenType type, std::size_t end);
    Token take_string();
    Token take_word();
    [[nodiscard]] std::size_t after_bracket() const;
    [[nodiscard]] char peek(std::size_t at) const { return at < text_.size() ? text_[at] : '\0'; }

    /// A NUL follows it, at which every scan stops.
    std::string_view text_;
    std::size_t at_;
    /// How far a closing quote was last looked for, so that many open quotes do not each search the whole text.
    std::size_t searched_to_ = 0;
    int open_macros_ = 0;
};

}  // namespace mapbake::script
