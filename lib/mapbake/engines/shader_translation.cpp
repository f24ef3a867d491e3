#include "mapbake/engines/shader_translation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>
#include <vector>

#include "mapbake/core/text.hpp"

namespace mapbake {
namespace {

struct Spelling {
    std::string_view glsl;
    std::string_view hlsl;
    std::string_view wgsl;
};

constexpr auto type_spellings = std::to_array<Spelling>({{"bool", "bool", "bool"},
                                                         {"int", "int", "i32"},
                                                         {"float", "float", "f32"},
                                                         {"vec2", "float2", "vec2<f32>"},
                                                         {"vec3", "float3", "vec3<f32>"},
                                                         {"vec4", "float4", "vec4<f32>"},
                                                         {"ivec2", "int2", "vec2<i32>"},
                                                         {"ivec3", "int3", "vec3<i32>"},
                                                         {"ivec4", "int4", "vec4<i32>"}});

// Unrolled, the nested loops would take Direct3D's compiler minutes.
constexpr auto word_spellings = std::to_array<Spelling>({{"const", "static const", "const"},
                                                         {"for", "[loop] for", "for"},
                                                         {"mix", "lerp", "mix"},
                                                         {"dFdx", "ddx", "dpdx"},
                                                         {"dFdy", "ddy", "dpdy"}});

std::string_view respelled(std::string_view token, std::string_view Spelling::*language) {
    for (const Spelling& type : type_spellings) {
        if (type.glsl == token) return type.*language;
    }
    for (const Spelling& word : word_spellings) {
        if (word.glsl == token) return word.*language;
    }
    return token;
}

/// Words, comments, and every other character on its own.
std::vector<std::string_view> shader_tokens(std::string_view rest) {
    const auto is_in_word = [](char c) {
        return is_digit(c) || c == '_' || (to_lower(c) >= 'a' && to_lower(c) <= 'z');
    };
    std::vector<std::string_view> tokens;
    while (!rest.empty()) {
        const std::size_t word = std::ranges::find_if_not(rest, is_in_word) - rest.begin();
        tokens.push_back(rest.substr(0, rest.starts_with("//") ? rest.find('\n') : std::max<std::size_t>(word, 1)));
        rest.remove_prefix(tokens.back().size());
    }
    return tokens;
}

/// WGSL puts a type after its name, and starts each kind of declaration in its own way.
class WgslWriter {
public:
    explicit WgslWriter(std::string_view source) : tokens_(shader_tokens(source)) {
        for (const Spelling& type : type_spellings) types_.insert(type.glsl);
        for (; at_ < tokens_.size(); ++at_) {
            const bool is_declaration = types_.contains(token(0)) && token(1) == " " && token(2) != "{";
            is_declaration ? declare() : copy();
        }
    }

    std::string text;

private:
    /// Empty beyond either end.
    [[nodiscard]] std::string_view token(int offset) const {
        return at_ + offset < tokens_.size() ? tokens_[at_ + offset] : std::string_view();
    }

    void declare() {
        const std::string_view type = respelled(token(0), &Spelling::wgsl);
        if (token(3) == "(") {
            text += fmt::format("fn {}", token(2));
            result_type_ = type;
        } else {
            const bool is_variable = depth_ > 0 && !is_in_struct_;
            text += fmt::format("{}{}: {}", is_variable ? "var " : "", token(2), type);
        }
        at_ += 2;
    }

    void copy() {
        const std::string_view word = token(0);
        if (word == "struct") {
            types_.insert(token(2));
            is_in_struct_ = true;
        }
        depth_ += static_cast<int>(word == "{") - static_cast<int>(word == "}");
        if (word == ";" && is_in_struct_) {
            is_in_struct_ = depth_ > 0;
            text += is_in_struct_ ? "," : "";
            return;
        }
        text += respelled(word, &Spelling::wgsl);
        if (word == ")" && !result_type_.empty()) text += fmt::format(" -> {}", std::exchange(result_type_, {}));
    }

    std::vector<std::string_view> tokens_;
    std::size_t at_ = 0;
    std::set<std::string_view> types_;
    std::string_view result_type_;
    int depth_ = 0;
    bool is_in_struct_ = false;
};

}  // namespace

std::string translate_shader(std::string_view source, ShaderLanguage language) {
    if (language == ShaderLanguage::wgsl) return WgslWriter(source).text;
    if (language != ShaderLanguage::hlsl) return std::string(source);
    std::string text;
    for (const std::string_view token : shader_tokens(source)) text += respelled(token, &Spelling::hlsl);
    return text;
}

}  // namespace mapbake
