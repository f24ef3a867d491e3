#include "mapbake/io/flat_deflate.hpp"

#include <lodepng.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <new>
#include <utility>

#include "mapbake/core/repeats.hpp"

namespace mapbake {
namespace {

// The numbers in this file are those of RFC 1951.
constexpr unsigned shortest_match = 3;
constexpr unsigned longest_match = 258;
constexpr unsigned window = 32768;
constexpr unsigned end_of_block = 256;
constexpr std::size_t literal_symbols = 286;
constexpr std::size_t distance_symbols = 30;

/// A symbol, and the plain bits that follow its code.
struct Symbol {
    unsigned index = 0;
    unsigned extra_count = 0;
    unsigned extra = 0;
};

/// Lengths and distances have `1 << precision` symbols for each power of two.
Symbol to_symbol(unsigned value, unsigned precision) {
    const unsigned extra_count = std::max<unsigned>(std::bit_width(value), precision + 1) - precision - 1;
    return {(extra_count << precision) + (value >> extra_count), extra_count, value & ((1U << extra_count) - 1)};
}

Symbol length_symbol(unsigned length) {
    Symbol symbol = length == longest_match ? Symbol{28} : to_symbol(length - shortest_match, 2);
    symbol.index += end_of_block + 1;
    return symbol;
}

/// Some literal bytes, and then a match that may be far longer than the format allows, or empty.
struct Step {
    unsigned literals = 0;
    unsigned length = 0;
    unsigned distance = 0;
};

unsigned match_length(const std::uint8_t* at, const std::uint8_t* end, unsigned distance) {
    return static_cast<unsigned>(repeating_length(at, end, distance));
}

void find_steps(std::span<const std::uint8_t> bytes, unsigned period, std::vector<Step>& steps) {
    // A match from far back costs about twelve more bits than a run, and again for each 258 bytes.
    constexpr unsigned worth_going_far = 5;
    std::array<unsigned, 4096> last_seen{};
    const std::uint8_t* end = bytes.data() + bytes.size();
    const auto size = static_cast<unsigned>(bytes.size());
    unsigned done = 0;
    for (unsigned at = period; at + 4 <= size;) {
        const std::uint8_t* here = bytes.data() + at;
        const auto word = word_at<std::uint32_t>(here);
        Step step{at - done, 0, period};
        // Inflaters fill a run of one byte several times faster than one of whole pixels.
        if (word == here[-1] * 0x01010101U) step.distance = 1;
        if (((word ^ word_at<std::uint32_t>(here - step.distance)) & 0xFFFFFFU) == 0)
            step.length = match_length(here, end, step.distance);
        if (step.length < 32) {
            const unsigned distance = at - std::exchange(last_seen[word * 0x9E3779B1U >> 20U], at);
            if (distance <= window && word == word_at<std::uint32_t>(here - distance)) {
                const unsigned length = match_length(here, std::min(end, here + longest_match), distance);
                if (length >= step.length + worth_going_far - 1) step = {at - done, length, distance};
            }
        }
        if (step.length == 0) {
            ++at;
            continue;
        }
        steps.push_back(step);
        done = at += step.length;
    }
    steps.push_back({size - done});
}

/// Shows `literal` each literal, and `match` each match that the format can hold, with how often it repeats.
template <class Literal, class Match>
void for_each_token(const std::uint8_t* bytes, std::span<const Step> steps, const Literal& literal,
                    const Match& match) {
    for (const Step& step : steps) {
        for (unsigned i = 0; i < step.literals; ++i) literal(*bytes++);
        if (step.length == 0) continue;
        const Symbol distance = to_symbol(step.distance - 1, 1);
        const unsigned whole = step.length / longest_match;
        const unsigned rest = step.length % longest_match;
        if (whole > 0) match(length_symbol(longest_match), distance, whole);
        if (rest >= shortest_match) match(length_symbol(rest), distance, 1);
        bytes += step.length;
        for (unsigned i = rest < shortest_match ? rest : 0; i > 0; --i) literal(bytes[-static_cast<std::ptrdiff_t>(i)]);
    }
}

template <std::size_t Size>
struct HuffmanCode {
    std::array<unsigned, Size> counts{};
    std::array<unsigned, Size> lengths{};
    std::array<unsigned, Size> codes{};  ///< With their bits in the order in which they are written.

    void build(unsigned longest) {
        if (lodepng_huffman_code_lengths(lengths.data(), counts.data(), Size, longest) != 0) throw std::bad_alloc();
        std::array<unsigned, 17> next{};
        for (const unsigned length : lengths) next.at(length + 1) += length > 0 ? 1 : 0;
        for (std::size_t length = 1; length < next.size(); ++length)
            next.at(length) = (next.at(length - 1) + next.at(length)) << 1U;
        for (std::size_t symbol = 0; symbol < Size; ++symbol) {
            const unsigned code = next.at(lengths[symbol])++;
            for (unsigned bit = 0; bit < lengths[symbol]; ++bit)
                codes[symbol] = codes[symbol] << 1U | (code >> bit & 1U);
        }
    }
};

class BitWriter {
public:
    explicit BitWriter(std::uint8_t* out) : out_(out) {}

    /// At most 56 bits.
    void put(std::uint64_t bits, unsigned count) {
        pending_ |= bits << count_;
        count_ += count;
        std::memcpy(out_, &pending_, sizeof pending_);
        out_ += count_ / 8;
        pending_ >>= count_ & ~7U;
        count_ %= 8;
    }

    template <std::size_t Size>
    void put(const HuffmanCode<Size>& code, Symbol symbol) {
        put(code.codes[symbol.index] | symbol.extra << code.lengths[symbol.index],
            code.lengths[symbol.index] + symbol.extra_count);
    }

    /// An empty stored block brings the stream to a byte boundary.
    std::uint8_t* finish() {
        put(0, 3);
        put(0, (8 - count_) % 8);
        put(0xFFFF0000U, 32);
        return out_;
    }

private:
    std::uint8_t* out_;
    std::uint64_t pending_ = 0;
    unsigned count_ = 0;
};

void write_block_header(BitWriter& writer, std::span<const unsigned> literal_lengths,
                        std::span<const unsigned> distance_lengths) {
    std::vector<unsigned> lengths(literal_lengths.begin(), literal_lengths.end());
    lengths.insert(lengths.end(), distance_lengths.begin(), distance_lengths.end());
    HuffmanCode<19> code;
    std::vector<Symbol> symbols;
    for (std::size_t at = 0; at < lengths.size();) {
        unsigned zeros = 0;
        while (zeros < 138 && at + zeros < lengths.size() && lengths[at + zeros] == 0) ++zeros;
        Symbol symbol{lengths[at]};
        if (zeros >= 3) symbol = zeros >= 11 ? Symbol{18, 7, zeros - 11} : Symbol{17, 3, zeros - 3};
        at += zeros >= 3 ? zeros : 1;
        symbols.push_back(symbol);
        ++code.counts.at(symbol.index);
    }
    code.build(7);
    writer.put(0b100, 3);  // not the last block; codes of its own
    writer.put(literal_symbols - 257, 5);
    writer.put(distance_symbols - 1, 5);
    writer.put(code.lengths.size() - 4, 4);
    for (const int index : {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15})
        writer.put(code.lengths.at(index), 3);
    for (const Symbol& symbol : symbols) writer.put(code, symbol);
}

}  // namespace

bool is_mostly_flat(std::span<const std::uint8_t> bytes, int period) {
    std::size_t samples = 0;
    std::size_t changes = 0;
    for (std::size_t at = period; at + 8 <= bytes.size(); at += 251, ++samples) {
        changes += word_at<std::uint64_t>(&bytes[at]) != word_at<std::uint64_t>(&bytes[at - period]) ? 1 : 0;
    }
    return changes * 9 <= samples;
}

void deflate_flat(std::span<const std::uint8_t> bytes, int period, std::vector<std::uint8_t>& out) {
    thread_local std::vector<Step> steps;
    steps.clear();
    find_steps(bytes, period, steps);

    HuffmanCode<literal_symbols> literals;
    HuffmanCode<distance_symbols> distances;
    std::size_t tokens = literals.counts[end_of_block] = 1;
    for_each_token(
        bytes.data(), steps,
        [&](std::uint8_t byte) {
            ++literals.counts[byte];
            ++tokens;
        },
        [&](Symbol length, Symbol distance, unsigned times) {
            literals.counts[length.index] += times;
            distances.counts[distance.index] += times;
            tokens += std::size_t{3} * times;
        });
    // Longer codes would save next to nothing, and take longer both to find and to decode.
    literals.build(11);
    distances.build(8);

    const std::size_t start = out.size();
    out.resize(start + 2 * tokens + 1024);
    BitWriter writer(&out[start]);
    write_block_header(writer, literals.lengths, distances.lengths);
    for_each_token(
        bytes.data(), steps, [&](std::uint8_t byte) { writer.put(literals.codes[byte], literals.lengths[byte]); },
        [&](Symbol length, Symbol distance, unsigned times) {
            for (unsigned i = 0; i < times; ++i) {
                writer.put(literals, length);
                writer.put(distances, distance);
            }
        });
    writer.put(literals, {end_of_block});
    out.resize(writer.finish() - out.data());
}

}  // namespace mapbake
