#include <doctest/doctest.h>

#include <numeric>

#include "mapbake/formats/world_json.hpp"
#include "mapbake/io/json_reader.hpp"
#include "mapbake/io/json_syntax.hpp"
#include "support.hpp"

using namespace mapbake;
using namespace mapbake::test;

namespace {

constexpr int long_list_size = 9000;

/// Its strings and other members look like the list's own punctuation.
std::string with_long_list(std::string_view gap) {
    std::string text = R"({"before": {"list": [0]}, "list": [)";
    for (int n = 0; n < long_list_size; ++n) {
        text.append(n > 0 ? "," : "").append(gap);
        text.append(R"({"text": "],\",[{", "n": )" + std::to_string(n) + R"(, "list": [[], {}]})").append(gap);
    }
    return text.append("]").append(gap).append(R"(, "after": 7})");
}

std::vector<int> numbers_in(const Path& path, const std::string& long_list) {
    const JsonFile file(path, disk(), long_list);
    std::vector<int> all;
    const auto read = [](const JsonValue& items) {
        std::vector<int> numbers;
        items.for_each_item(
            [&](const JsonValue& item) { numbers.push_back(static_cast<int>(item["n"].integer(0, 99999))); });
        return numbers;
    };
    const auto keep = [&](const std::vector<int>& numbers) { all.insert(all.end(), numbers.begin(), numbers.end()); };
    long_list.empty() ? keep(read(file.root()["list"])) : file.read_long_list(read, keep);
    keep({static_cast<int>(file.root()["after"].integer(0, 9))});
    return all;
}

}  // namespace

TEST_CASE("a long list is read whole and in order, however it is laid out") {
    const Folder folder;
    std::vector<int> expected(long_list_size);
    std::iota(expected.begin(), expected.end(), 0);
    expected.push_back(7);
    for (const std::string_view gap : {"", " ", "\r\n\t"}) {
        folder.write("a.json", "\xEF\xBB\xBF" + with_long_list(gap));
        CHECK(numbers_in(folder / "a.json", "list") == expected);
    }
    folder.write("a.json", R"({"after": 7, "list": [ ]})");
    CHECK(numbers_in(folder / "a.json", "list") == std::vector{7});
    folder.write("a.json", R"({"after": 7, "list": [{"n": 1}]})");
    CHECK(numbers_in(folder / "a.json", "list") == std::vector{1, 7});
}

TEST_CASE("a fault in a long list is placed as if the file were parsed whole") {
    const Folder folder;
    const std::string sound = with_long_list("\n");
    const auto place_of_fault = [&](const std::string& long_list) {
        const std::string error = error_of([&] { numbers_in(folder / "a.json", long_list); });
        return error.substr(0, error.find("valid JSON"));
    };
    Dice dice(5);
    for (int round = 0; round < 150; ++round) {
        std::string text = sound;
        const int last = static_cast<int>(text.size()) - 1;
        const int at = std::array{dice.roll(0, 60), dice.roll(0, last), last - dice.roll(0, 30)}.at(round % 3);
        text[at] = std::string_view(R"([]{},:" x)").at(dice.roll(0, 8));
        folder.write("a.json", round % 10 == 0 ? text.substr(0, at) : text);
        INFO("round ", round);
        CHECK(place_of_fault("list") == place_of_fault(""));
    }
    std::string text = sound;
    folder.write("a.json", text.replace(text.find("8765"), 4, "-1"));
    CHECK(contains(place_of_fault("list"), "list[8765].n must be from 0"));
}

TEST_CASE("a syntax error has its line and column") {
    const auto place = [](const std::string& text) { return to_string(locate_json_error("a", text)); };
    CHECK(place(R"({"a": [1, -2.5e3, "\"]", {}, null], "b": []} )") == "a");
    CHECK(place("") == "a:1:1");
    CHECK(place("[1,\n 2,]") == "a:2:4");
    CHECK(place("[1 2]") == "a:1:4");
    CHECK(place("[1}") == "a:1:3");
    CHECK(place("{7: 1}") == "a:1:2");
    CHECK(place("[\n\ntru]") == "a:3:1");
    CHECK(place("[01]") == "a:1:2");
    CHECK(place(R"([1, "open\)") == "a:1:5");
    CHECK(place("[\"\xFF\"]") == "a:1:2");
    CHECK(place("{} {}") == "a:1:4");
    CHECK(place(std::string(100'000, '[')) == "a:1:1025");
}

TEST_CASE("a world's attribute cannot be a string in one province and a number in another, in any slices") {
    const Folder folder;
    const auto load = [&](const std::map<int, std::string>& taxes, const std::string& declared = "") {
        std::string text = R"({"format": 1, "game": "plain", "width": 1, "height": 1, "wrap_x": false,)"
                           R"("images": {"provinces": "p.png"}, "attributes": [)" +
                           declared + R"(], "provinces": [)";
        for (int n = 0; n < long_list_size; ++n) {
            text.append(n > 0 ? "," : "")
                .append(R"({"color": [0, 0, 0], "kind": "land", "id": )")
                .append(std::to_string(n + 1));
            text.append(taxes.contains(n) ? R"(, "tax": )" + taxes.at(n) : "").append("}");
        }
        folder.write("world.json", text + "]}");
        return load_world(folder / "world.json", disk());
    };
    const std::string high = R"("high")";
    for (const auto& places : std::vector<std::array<int, 2>>{{0, 1}, {1, 0}, {2, 8998}, {8998, 2}}) {
        const std::string message = "provinces[" + std::to_string(places[1]) + "].tax must be a string";
        CHECK(contains(error_of([&] { load({{places[0], high}, {places[1], "3"}}); }), message));
        CHECK(contains(error_of([&] { load({{places[1], "3"}}, R"("tax")"); }), message));
    }
    CHECK(load({{2, "3"}, {8998, "4"}}).find_attribute("tax") == nullptr);
    CHECK(load({{2, "null"}, {8998, high}}).find_attribute("tax")->values[8998] == "high");
}
