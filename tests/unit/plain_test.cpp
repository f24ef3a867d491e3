#include <doctest/doctest.h>

#include <array>

#include "../fuzz/properties.hpp"
#include "mapbake/world/plain/extend_table.hpp"
#include "mapbake/world/plain/plain_tables.hpp"
#include "mapbake/world/province_image.hpp"
#include "support.hpp"

using namespace mapbake;
using namespace mapbake::test;

namespace {

std::string entries_of(std::string_view text) {
    const ProvinceTable provinces("p.csv", text);
    std::string spelled;
    for (std::size_t i = 0; i < provinces.entries.size(); ++i) {
        const auto& entry = provinces.entries[i];
        spelled += std::to_string(entry.id) + ' ' + entry.key + ' ' + color_key(entry.color) + ' ' +
                   std::string(name_of(entry.kind)) + ' ' + cell(provinces.table.rows()[i], provinces.name) + ';';
    }
    return spelled;
}

std::string complaint(std::string_view text) {
    return error_of([&] { entries_of(text); });
}

}  // namespace

TEST_CASE("a table reads the same however it was saved") {
    for (const char* text : {
             "id,color,kind,name\n1,#0a0b0c,land,\"A, B\"\n5,#ffffff,sea,É\n",
             "\xEF\xBB\xBFID;Colour;Type;Name\r\n1;0A0B0C;LAND;A, B\r\n;;;\r\n\r\n5;#FFF;Ocean;É",
             "My provinces, by name\n\n name \tprovince type\tR\tG\tB\tid\nA, B\t\t10\t11\t12\t1\n "
             "É\xC2\xA0\tsea\t255.0\t255\t255\t5.0\n",
             "sep=|\r\"id\"|\"color\"|\"kind\"|\"name\"|\r\"1\"|\"10 11 12\"|\"land\"|\"A, B\"|\r5|#ffffff|sea|É||\r",
         }) {
        CHECK(entries_of(text) == "1 1 x0A0B0C land A, B;5 5 xFFFFFF sea É;");
    }
}

TEST_CASE("ids are the table's numbers where it has them") {
    CHECK(entries_of("id,color\n0,#000001\n7,#000002") == "1 0 x000001 land ;8 7 x000002 land ;");
    CHECK(entries_of("id,color\nb,#000001\n7,#000002") == "1 b x000001 land ;2 7 x000002 land ;");
    CHECK(entries_of("color\n#000001\ntransparent") == "1 1 x000001 land ;2 2 transparent sea ;");
}

TEST_CASE("a bad table names its line and the cause") {
    CHECK(complaint("id,color\n1,#000001\n\n1,#000002") == "p.csv:4: the id '1' is already used in line 2");
    CHECK(complaint("id,color,name\n1,#000001,\"two\nlines\"\n2,blue") ==
          "p.csv:4: 'blue' is not a colour: write it as #RRGGBB");
    CHECK(contains(complaint("id,r,g,b\n1,1,2,300"), "p.csv:2: '300' in the column b"));
    CHECK(contains(complaint("id,color,kind\n1,#000001,swamp"), "p.csv:2: 'swamp' is no kind"));
    CHECK(contains(complaint("id,color,name\n1,#000001,a,b"), "p.csv:2: this row has 4 cells"));
    CHECK(contains(complaint("id,color,name\n1,#000001,\"a\n2,#000002,b"), "p.csv:2: a quote"));
    CHECK(contains(complaint("id,color,name\n1,#000001,Sk\xE5ne"), "p.csv:2:13: this text is not UTF-8"));
    CHECK(contains(complaint("id,color\n\"1,000\",#000001"), "p.csv:2: the id '1,000' is not a whole number"));
    CHECK(contains(complaint("id,color,name\n1,#000001,na\xEF"), "p.csv:2:13: this text is not UTF-8"));
    CHECK(contains(complaint("id,color" + std::string(1000, ',')), "p.csv:1: the table has 1002 columns"));
    CHECK(contains(complaint("1,#000001"), "needs a header row"));
    CHECK(contains(complaint("id,name\n1,a"), "p.csv:1: the header needs a column 'color'"));
    CHECK(contains(complaint("id,color,Color\n"), "two columns are called 'color'"));
}

TEST_CASE("extending a table keeps every byte, and follows its form") {
    const RunImage colors = labels_from(3, 1, [](int x, int /*y*/) { return x < 2 ? x + 1 : transparent_color; });
    Diagnostics diagnostics;
    const std::string fresh = extend_province_table("p.csv", "", colors, diagnostics).text;
    CHECK(fresh ==
          "id,color,name,kind,owner,x,y,pixels\n"
          "1,#010000,,land,,0,0,1\n2,#020000,,land,,1,0,1\n3,transparent,,sea,,2,0,1\n");
    CHECK(extend_province_table("p.csv", fresh, colors, diagnostics).text == fresh);
    CHECK(codes_of(diagnostics).empty());

    const std::string edited = "Mine\r\nName;R;G;B;ID;faith\r\n\"Ö\";2;0;0;4;old\r\nGone;9;9;9;17;";
    const std::string extended = extend_province_table("p.csv", edited, colors, diagnostics).text;
    CHECK(extended == edited + "\r\n;1;0;0;18;\r\n;transparent;;;19;\r\n");
    CHECK(codes_of(diagnostics) == "unpainted-province");
    CHECK(contains(entries_of(extended), "19 19 transparent sea"));
}

TEST_CASE("any text is refused at a line, or is a table whose cells can be set one by one") {
    constexpr std::array headers{"id,color,name\n", "\xEF\xBB\xBFTitle\r\nID;Color\r\n", "name\tid\t\r", ""};
    constexpr std::array pieces{",",  ";", "\t", "\"",      "\"\"", "\n", "\r\n",
                                "\r", " ", "1",  "#0a0b0c", "id",   "é",  "\xC2\xA0"};
    Dice dice(4);
    for (int round = 0; round < 3000; ++round) {
        std::string text = headers.at(dice.roll(0, headers.size() - 1));
        for (int count = dice.roll(0, 16); count > 0; --count) text += pieces.at(dice.roll(0, pieces.size() - 1));
        CHECK_MESSAGE(table_is_sound(text), text);
    }
}
