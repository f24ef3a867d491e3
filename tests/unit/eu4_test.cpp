#include <doctest/doctest.h>

#include "mapbake/formats/world_json.hpp"
#include "mapbake/world/read_world.hpp"
#include "mapbake/world/reader/localisation.hpp"
#include "mapbake/world/reading.hpp"
#include "support.hpp"

using namespace mapbake;
using namespace mapbake::test;

namespace {

/// A game of four provinces and three countries, and an empty mod.
struct Eu4 {
    Eu4() {
        game.write("map/provinces.bmp", labels_from(4, 1, [](int x, int /*y*/) { return x + 1; }));
        game.write("map/default.map", "sea_starts = { 3 }\nlakes = { 4 }\nrivers = \"absent.bmp\"");
        game.write("map/definition.csv",
                   "province;red;green;blue;x;x\n1;1;0;0;Sk\xE5ne;x\n\"2;2;0;0;Two\"\n3;3;0;0;x;x\n4;4;0;0\n");
        game.write("common/country_tags/00.txt",
                   "AAA = \"countries/Aland.txt\"\nBBB = \"countries/B.txt\"\nCCC = \"countries/B.txt\"");
        game.write("common/countries/Aland.txt", "color = { 10 20 30 }");
        game.write("common/countries/B.txt", "color = { 40 50 60 }");
    }

    World read(std::optional<Date> date = std::nullopt) {
        diagnostics = {};
        return read_world({game.path(), mod.path()}, {.date = date}, diagnostics);
    }

    std::string owner_after(std::string_view history, std::optional<Date> date = std::nullopt) {
        game.write("history/provinces/1 - A.txt", history);
        return read(date).owners()[0];
    }

    Folder game;
    Folder mod;
    Diagnostics diagnostics;
};

}  // namespace

TEST_CASE_FIXTURE(Eu4, "definitions, kinds, colours and names") {
    game.write("map/climate.txt", "arid = { 1 } impassable = { 2 }");
    game.write("localisation/a_l_english.yml", "\xEF\xBB\xBFl_english:\n BBB:0 \"Bé\"\n PROV2: \"Second\"");
    game.write("localisation/a_l_german.yml", "l_german:\n BBB:0 \"Nein\"");
    const World world = read();
    CHECK(codes_of(diagnostics).empty());
    CHECK((world.game == "eu4" && world.wrap_x && world.width == 4 && world.date == Date{1444, 11, 11}));
    std::string provinces;
    for (const Province& province : world.provinces)
        provinces += province.name + ':' + std::string(name_of(province.kind)) + ' ';
    CHECK(provinces == "Skåne:land Second:wasteland 3:sea 4:lake ");
    CHECK(world.countries.at("AAA").name == "Aland");
    CHECK(world.countries.at("BBB").name == "Bé");
    CHECK(world.countries.at("BBB").color == Rgb{40, 50, 60});
}

TEST_CASE_FIXTURE(Eu4, "the owner at a date") {
    CHECK(owner_after("owner = AAA\n1428.1.1 = { owner = BBB }") == "BBB");
    CHECK(owner_after("owner = AAA\n1428.1.1 = { owner = BBB }", Date{1427, 12, 31}) == "AAA");
    CHECK(owner_after("owner = AAA\n1444.11.11 = { owner = BBB }") == "BBB");
    CHECK(owner_after("1440.1.1 = { owner = CCC } 1430.1.1 = { owner = BBB } owner = AAA") == "CCC");
    CHECK(owner_after("1440.1.1 = { owner = CCC } 1440.1.1 = { OWNER = \"bbb\" }") == "BBB");
    CHECK(owner_after("owner = AAA 1440.1.1 = { owner = --- }").empty());
    CHECK(owner_after("tribal_owner = AAA fake_owner = AAA 1440.1.1 = { if = { owner = AAA } }").empty());
    CHECK(owner_after("\nowner = ZZZ") == "ZZZ");
    CHECK(codes_of(diagnostics) == "unknown-country");
    CHECK(diagnostics.warnings()[0].where.line == 2);
}

TEST_CASE_FIXTURE(Eu4, "two history files for one province both apply, in the order of their names") {
    mod.write("history/provinces/1 - B.txt", "owner = BBB");
    CHECK(owner_after("owner = AAA religion = old") == "BBB");
    REQUIRE(codes_of(diagnostics) == "duplicate-history");
    CHECK(contains(diagnostics.warnings()[0].where.file, "1 - B.txt"));
    CHECK(contains(diagnostics.warnings()[0].message, "1 - A.txt"));
    CHECK(read().find_attribute("religion")->values[0] == "old");
}

TEST_CASE_FIXTURE(Eu4, "provinces are found by id in any order, and an id is taken only once") {
    game.write("map/definition.csv", "1;1;0;0\n2;2;0;0\n4;4;0;0\n3;3;0;0\n5;5;0;0\n2;6;0;0\n4;7;0;0\n");
    for (const char* id : {"2", "3", "5"})
        game.write("history/provinces/" + std::string(id) + ".txt", "culture = c" + std::string(id));
    const World world = read();
    CHECK(world.find_attribute("culture")->values == std::vector<std::string>{"", "c2", "", "c3", "c5"});
    CHECK(codes_of(diagnostics) == "duplicate-province duplicate-province");
}

TEST_CASE_FIXTURE(Eu4, "a ledger keeps the provinces' facts that its filter asks for, and the world is whole") {
    game.write("history/provinces/1.txt", "culture = norse\n  owner = AAA\n1500.1.1 = { owner = BBB }");
    const Reading reading = read_with_ledger({game.path()}, {}, diagnostics, disk(),
                                             [](std::string_view field) { return field == owner_attribute; });
    const auto facts = reading.ledger.of_province(0);
    REQUIRE(facts.size() == 2);
    CHECK(to_string(facts[0].where()) == (game / "history/provinces/1.txt").string() + ":2:3");
    CHECK(facts[1].value == "BBB");
    CHECK(reading.ledger.deciding(reading.ledger.of_country("AAA"), fields::color) != nullptr);
    CHECK(reading.world.find_attribute("culture")->values[0] == "norse");
    const Reading whole = read_with_ledger({game.path()}, {}, diagnostics, disk());
    CHECK(whole.ledger.deciding(whole.ledger.of_province(0), "culture") != nullptr);
}

TEST_CASE_FIXTURE(Eu4, "a mod replaces files of the same name, and whole folders by replace_path") {
    game.write("history/provinces/2-B.txt", "owner = BBB");
    mod.write("history/provinces/1 - A.txt", "religion = new");
    CHECK(owner_after("owner = AAA").empty());
    CHECK(read().owners()[1] == "BBB");
    mod.write("descriptor.mod", R"(replace_path = "history\provinces")");
    CHECK(read().owners()[1].empty());
}

TEST_CASE_FIXTURE(Eu4, "a path in another letter case is found, with a warning") {
    mod.write("common/country_tags/01.txt", R"(DDD = "Countries\\ALAND.txt" EEE = "countries/None.txt")");
    const World world = read();
    CHECK(world.countries.at("DDD").color == Rgb{10, 20, 30});
    CHECK_FALSE(world.countries.at("EEE").color);
    CHECK(codes_of(diagnostics) == "path-case missing-file");
}

TEST_CASE_FIXTURE(Eu4, "the start date comes from the highest layer that states one") {
    game.write("common/bookmarks/a.txt", "bookmark = { date = 1300.1.1 } bookmark = { date = 1400.1.1 default = yes }");
    CHECK(read().date == Date{1400, 1, 1});
    game.write("common/defines.lua",
               "NGame = {\n START_DATE = \"1356.2.3\",\n -- START_DATE = \"1.1.1\"\n OTHER_START_DATE = \"9.9.9\" }");
    mod.write("common/bookmarks/b.txt", "bookmark = { date = 1200.1.1 }");
    CHECK(read().date == Date{1356, 2, 3});
    mod.write("common/defines/mine.lua", "NDefines.NGame.START_DATE = \"2.1.1\"");
    CHECK(read().date == Date{2, 1, 1});
}

TEST_CASE_FIXTURE(Eu4, "an area's colour is not among its provinces") {
    game.write("map/area.txt", "a = { color = { 3 4 4 } 1 2 }");
    game.write("map/region.txt", "r = { areas = { a } }");
    const World world = read();
    CHECK(world.find_attribute("area")->values == std::vector<std::string>{"a", "a", "", ""});
    CHECK(world.find_attribute("area")->categories.at("a").color == Rgb{3, 4, 4});
    CHECK(world.find_attribute("region")->values == std::vector<std::string>{"r", "r", "", ""});
}

TEST_CASE_FIXTURE(Eu4, "a mod without its base game says what to add") {
    mod.write("history/provinces/1 - A.txt", "owner = AAA");
    CHECK(contains(error_of([&] { read_world({mod.path()}, {}, diagnostics); }), "name the base game's folder first"));
}

TEST_CASE_FIXTURE(Eu4, "a world survives world.json") {
    game.write("map/adjacencies.csv", "From;To;Type;Through\n1;2;sea;3\n-1;-1\n2;1;sea;3");
    game.write("common/religions/a.txt", "group = { old = { color = { 1 2 3 } } }");
    game.write("history/provinces/1.txt", R"(owner = AAA religion = old culture = "a\"b\\")");
    write_file(mod / "out/world.json", [&](OutputFile& file) { write_world(file, read(), mod / "out/world.json"); });
    const World loaded = load_world(mod / "out/world.json", disk());
    CHECK(std::filesystem::equivalent(loaded.images.at("provinces"), game / "map/provinces.bmp"));
    CHECK(loaded.find_attribute("culture")->values[0] == "a\"b\\");
    CHECK(loaded.straits.size() == 1);
    write_file(mod / "out/again.json", [&](OutputFile& file) { write_world(file, loaded, mod / "out/again.json"); });
    CHECK(disk().read(mod / "out/again.json") == disk().read(mod / "out/world.json"));
}

TEST_CASE("localised texts become plain") {
    Localisation texts;
    texts.add(
        "l_english:\n # a: \"no\"\n a:0 \"The \"Big\" §YOne§!\" # \"note\"\n b: \"$a$\\n£gold£[Root.Name]#bold X#!\"\n "
        "c: \"$c$\"\n");
    CHECK(texts.find("a") == "The \"Big\" One");
    CHECK(texts.find("b") == "The \"Big\" One X");
    CHECK(texts.find("c").empty());
}
