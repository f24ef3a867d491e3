#include <doctest/doctest.h>

#include <atomic>
#include <mutex>
#include <set>
#include <thread>

#include <numeric>

#include "mapbake/core/color.hpp"
#include "mapbake/core/date.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/io/encoding.hpp"
#include "support.hpp"

using namespace mapbake;
using namespace mapbake::test;

TEST_CASE("dates compare as numbers") {
    CHECK(parse_date("1444.2.1") < parse_date("1444.11.1"));
    CHECK(parse_date("-50.1.1") < parse_date("2.1.1"));
    CHECK(parse_date("2660.1.") == Date{2660, 1, 1});
    CHECK(parse_date("1066") == Date{1066, 1, 1});
    CHECK(parse_date("1936.1.1.12") == Date{1936, 1, 1, 12});
    for (const char* bad : {"", "-", "1..2", "1.2.3.4.5", "a.1.1", "1.1.1x", "12345678901.1.1"})
        CHECK_FALSE(parse_date(bad));
    CHECK_FALSE(Date{1500, 2, 29}.exists());
}

TEST_CASE("typed dates take other separators, and refuse what is ambiguous") {
    for (const char* text : {"1444.11.11", "1444-11-11", " 1444/11/11 "})
        CHECK(parse_typed_date(text) == Date{1444, 11, 11});
    CHECK(contains(error_of([] { parse_typed_date("11.11.1444"); }), "write the year first"));
    CHECK(contains(error_of([] { parse_typed_date("soon"); }), "is not a date"));
}

TEST_CASE("colours are read as people write them") {
    for (const char* text : {"#AABBCC", "aabbcc", "0xAABBCC", "xAABBCC", "#abc", "170 187 204", "rgb(170, 187, 204)"}) {
        CHECK(parse_color(text) == Rgb{170, 187, 204});
    }
    for (const char* bad : {"", "#abcd", "red", "1 2", "1 2 256", "1 2 3 4", "0.5 0.5 0.5"})
        CHECK_FALSE(parse_color(bad));
}

TEST_CASE("a generated colour is the same in every release") {
    CHECK(to_hex(generated_color("KER")) == "#63cf62");
}

TEST_CASE("decoding never fails") {
    CHECK(decode_text("Sk\xE5ne \x8A", Encoding::windows_1252) == "Skåne Š");
    CHECK(decode_text("a\x81z", Encoding::windows_1252) == "a\uFFFDz");
    CHECK(decode_text("é\xC3", Encoding::utf8) == "é\uFFFD");
    CHECK(decode_text("\x80\x9F\xA0\xFF", Encoding::windows_1252) == "€Ÿ\u00A0ÿ");
    // A sequence that is cut short, one that is too long, and a surrogate.
    CHECK(decode_text("\xE2\x82z\xC0\x80", Encoding::utf8) == "\uFFFD\uFFFDz\uFFFD\uFFFD");
    CHECK(decode_text("\xED\xA0\x80€", Encoding::utf8) == "\uFFFD\uFFFD\uFFFD€");
}

TEST_CASE("runs give the pixels back, in every format") {
    Dice dice(1);
    for (int round = 0; round < 60; ++round) {
        const auto format = static_cast<PixelFormat>(dice.roll(1, 4));
        const int shift = 8 * dice.roll(0, static_cast<int>(format) - 1);
        const int width = dice.roll(1, 90);
        const RunImage labels = random_labels(dice, width, 9).transformed([&](std::uint32_t v) { return v << shift; });
        Image image = to_image(to_picture(labels, format));
        CHECK(image.pixel(width - 1, 8)[shift / 8] == labels.at(width - 1, 8) >> shift);
        CHECK(read_runs(image) == labels);
    }
}

TEST_CASE("a pipeline hands over its results in order, and throws its earliest failure") {
    set_thread_count(5);
    std::vector<int> seen;
    parallel_pipeline(
        500, [](int index, int /*worker*/) { return index; }, [&](int index) { seen.push_back(index); });
    std::vector<int> expected(500);
    std::iota(expected.begin(), expected.end(), 0);
    CHECK(seen == expected);
    const auto fail_from_seven = [](int index, int /*worker*/) {
        if (index >= 7) throw UsageError(std::to_string(index));
    };
    CHECK(error_of([&] { parallel_for(100, fail_from_seven); }) == ": 7");
    set_thread_count(0);
}

TEST_CASE("nested loops share one pool, and no two of a loop's tasks share a worker") {
    set_thread_count(4);
    std::mutex mutex;
    std::set<std::thread::id> threads;
    std::atomic<int> done = 0;
    std::atomic<int> clashes = 0;
    parallel_for(20, [&](int /*index*/, int /*worker*/) {
        std::array<std::atomic<bool>, 4> is_busy{};
        parallel_for(50, [&](int /*index*/, int worker) {
            clashes += is_busy.at(worker).exchange(true) ? 1 : 0;
            std::this_thread::yield();
            is_busy.at(worker) = false;
            ++done;
            const std::lock_guard lock(mutex);
            threads.insert(std::this_thread::get_id());
        });
    });
    set_thread_count(0);
    CHECK(done == 1000);
    CHECK(clashes == 0);
    CHECK(threads.size() <= 4);
}
