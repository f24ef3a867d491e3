#include "mapbake/script/arithmetic.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <limits>

#include "mapbake/core/limits.hpp"
#include "mapbake/core/text.hpp"

namespace mapbake::script {
namespace {

/// A failure is a NaN, which spreads to the result by itself.
constexpr double failure = std::numeric_limits<double>::quiet_NaN();

struct Evaluator {
    std::string_view rest;
    const Variables& variables;

    bool accept(char c) {
        rest = trim(rest);
        const bool is_next = rest.starts_with(c);
        if (is_next) rest.remove_prefix(1);
        return is_next;
    }

    double sum(int depth) {
        for (double value = product(depth);;) {
            if (accept('+')) {
                value += product(depth);
            } else if (accept('-')) {
                value -= product(depth);
            } else {
                return value;
            }
        }
    }

    double product(int depth) {
        for (double value = factor(depth);;) {
            if (accept('*')) {
                value *= factor(depth);
            } else if (accept('/')) {
                value /= factor(depth);
            } else {
                return value;
            }
        }
    }

    double factor(int depth) {
        if (depth > limits::nesting_depth) return failure;
        if (accept('-')) return -factor(depth + 1);
        if (accept('(')) {
            const double value = sum(depth + 1);
            return accept(')') ? value : failure;
        }
        accept('@');
        const auto is_in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '.'; };
        const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, is_in_word));
        rest.remove_prefix(word.size());
        const auto variable = variables.find(word);
        return parse_number(variable == variables.end() ? word : variable->second).value_or(failure);
    }
};

}  // namespace

std::optional<double> evaluate(std::string_view expression, const Variables& variables) {
    Evaluator evaluator{expression, variables};
    const double value = evaluator.sum(0);
    if (!trim(evaluator.rest).empty() || !std::isfinite(value)) return std::nullopt;
    return value;
}

}  // namespace mapbake::script
