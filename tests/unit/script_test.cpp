#include <doctest/doctest.h>

#include <array>

#include "../fuzz/properties.hpp"
#include "mapbake/script/colors.hpp"
#include "mapbake/script/history.hpp"
#include "support.hpp"

using namespace mapbake;
using namespace mapbake::script;
using namespace mapbake::test;

namespace {

/// The tree in one plain spelling: `key=value`, `key=tag{...}`.
std::string spell(const Node& block) {
    constexpr std::array operators{"", "=", "==", "!=", "<", "<=", ">", ">=", "?="};
    std::vector<std::string> items;
    for (const Node& item : block) {
        items.push_back(std::string(item.key) + operators.at(static_cast<std::size_t>(item.op)) +
                        std::string(item.value));
        if (item.is_block) items.back() += '{' + spell(item) + '}';
    }
    return join(items, " ");
}

/// The tree, and after a `|` the warnings' codes.
std::string parsed(const std::string& text) {
    Diagnostics diagnostics;
    const Document document("f.txt", text, diagnostics);
    return spell(document.root()) + (diagnostics.warnings().empty() ? "" : " | " + codes_of(diagnostics));
}

std::optional<Rgb> color_of(const std::string& text, bool fractions_need_point = false) {
    Diagnostics diagnostics;
    const Document document("f.txt", "color = " + text, diagnostics);
    return read_color(*document.root().find("color"), {fractions_need_point, {{"moss", {1, 2, 3}}}});
}

std::string random_tree(Dice& dice, int depth, std::string& text) {
    constexpr std::array gaps{" ", "\t", "\r\n", " ; ", " # a { \"comment\n", "\x1A"};
    const auto gap = [&] { return gaps.at(dice.roll(0, gaps.size() - 1)); };
    std::vector<std::string> items;
    for (int count = dice.roll(1, 4); count > 0; --count) {
        const std::string key = "k" + std::to_string(dice.roll(0, 3));
        text += key + (dice.roll(0, 1) == 0 ? "" : gap()) + "=";
        if (depth > 0 && dice.roll(0, 1) == 0) {
            text += std::string(gap()) + '{';
            items.push_back(key + "={" + random_tree(dice, depth - 1, text) + '}');
            text += '}';
        } else {
            const bool is_quoted = dice.roll(0, 1) == 0;
            text += is_quoted ? "\"a # {b}\"" : "1444.1.1";
            items.push_back(key + (is_quoted ? "=a # {b}" : "=1444.1.1"));
        }
        text += gap();
    }
    return join(items, " ");
}

}  // namespace

TEST_CASE("tokens") {
    CHECK(parsed(R"(x={y="2"z=w})") == "x={y=2 z=w}");
    CHECK(parsed("a==1 b!=2 c<3 d<=4 e>5 f>=6 g?=7 h ?= 8") == "a==1 b!=2 c<3 d<=4 e>5 f>=6 g?=7 h?=8");
    CHECK(parsed("a = # why\n { b#c\n } d=\"#e\" # end") == "a={b} d=#e");
    CHECK(parsed(std::string("\xEF\xBB\xBF"
                             "a=1;b=2\x1A c=3\0",
                             16)) == "a=1 b=2 c=3");
    CHECK(parsed("a.b:c_d-e&f/g|h'i = j?k@l^m! \xE5 = +1") == "a.b:c_d-e&f/g|h'i=j?k@l^m! \xE5=+1");
    CHECK(parsed(R"(-1=a 1444.1.1=b "c d"=e ==f)") == "-1=a 1444.1.1=b c d=e ==f");
    CHECK(parsed(R"(=="bar")") == "==bar");
    CHECK(parsed(R"(a="\"q\" \\ c:\maps" b="")") == R"(a="q" \ c:\maps b=)");
    CHECK(parsed("a=\"two\nlines\" b=1") == "a=two\nlines b=1");
    CHECK(parsed("a=1 # old Mac\rb=2") == "a=1 b=2");
}

TEST_CASE("structure") {
    CHECK(parsed("a=1 a=2 b{c=d}") == "a=1 a=2 b={c=d}");
    CHECK(parsed("a={} b={ {} c=d {} 1 {} }") == "a={} b={c=d 1}");
    CHECK(parsed("a={ {1 2} {3} }") == "a={{1 2} {3}}");
    CHECK(parsed("a={ color={9 9 9} 1 2 } stray k=v") == "a={color={9 9 9} 1 2} stray k=v");
    CHECK(parsed("{ a = b } = { 1 2 }") == "{a=b} ={1 2}");
    CHECK(parsed("k = list name j = list m = 1") == "k=list{name} j=list m=1");
    CHECK(parsed("a = RGB{1 2 3} b = LIST { 4 } c = d e { f }") == "a=RGB{1 2 3} b=LIST{4} c=d e={f}");
    CHECK(parsed("[[!x] a = $y$ ] b = 1") == "[[!x]={a=$y$} b=1");
}

TEST_CASE("damage that the games accept is read on, with a warning") {
    CHECK(parsed("owner = MUG} b = 1") == "owner=MUG b=1 | surplus-brace");
    CHECK(parsed("a = { b = { c = 1") == "a={b={c=1}} | unclosed-brace");
    CHECK(parsed("a = \"open\nb = 1") == "a=open b=1 | unclosed-quote");
    CHECK(parsed("a = \"open\nb = 1\nc = \"shut\"") == "a=open b=1 c=shut | unclosed-quote");
    CHECK(parsed("owner =\ncontroller = AAA b = { c = }") == "controller=AAA b={} | missing-value missing-value");
}

TEST_CASE("variables") {
    CHECK(parsed("@a = 2 @b = @[a * (3 + 1) - -1] x = @a y = { @b @\\[ b / 2 ] }") == "x=2 y={9 4.5}");
    CHECK(parsed("x = @late @late = 1 y = @[1 / 0]") == "x=@late y=@[1 / 0] | unknown-variable unknown-variable");
}

TEST_CASE("warnings and errors are located") {
    Diagnostics diagnostics;
    const Document document("f.txt", "a = 1\r\n\r\n  b = 2 }", diagnostics);
    CHECK(to_string(diagnostics.warnings().at(0).where) == "f.txt:3:9");
    CHECK(error_of([] { parsed(std::string(1'000'000, '{')); }) ==
          "f.txt:1:1001: blocks are nested more than 1000 deep");
}

TEST_CASE("colours in every notation") {
    for (const char* text : {"{ 0 255 255 }", "rgb { 0 1 1 0.5 }", "hsv{ 0.5 1 1 }", "hsv360{ 180 100 100 }",
                             "hex { 00ffff80 }", "{ -4 288 255 }"}) {
        CHECK(color_of(text) == Rgb{0, 255, 255});
    }
    CHECK(color_of("hsv { 0 1 2 }") == Rgb{255, 0, 0});
    CHECK(color_of("\"moss\"") == Rgb{1, 2, 3});
    CHECK(color_of("{ 1 1 1 }", true) == Rgb{1, 1, 1});
    CHECK(color_of("{ 1 0.5 0 }", true) == Rgb{255, 128, 0});
    CHECK_FALSE(color_of("{ 1 2 }"));
    CHECK_FALSE(color_of("lichen"));
}

TEST_CASE("history runs by date, with the undated first and equal dates in file order") {
    Diagnostics diagnostics;
    const Document document(
        "f.txt", "1772.1.1={o=D} 1766.10.1={o=B} o=A 1766.10.1={o=C} 1800.2.30={o=E} 18x0.1.1={o=F}", diagnostics);
    std::string order;
    for (const HistoryEntry& entry : read_history(document, document.root(), diagnostics)) order += entry.item->value;
    CHECK(order == "ABCDE");
    CHECK(codes_of(diagnostics) == "impossible-date bad-date");
}

TEST_CASE("a random tree is read back, however it is spaced") {
    Dice dice(2);
    for (int round = 0; round < 500; ++round) {
        std::string text;
        const std::string expected = random_tree(dice, 4, text);
        CHECK(parsed(text) == expected);
    }
}

TEST_CASE("any bytes give a tree whose nodes lie within the text") {
    constexpr std::array pieces{"{",  "}", "=",  "\"",  "\\",   "#", "\n", " ",  "a", "@",
                                "@[", "]", "[[", "rgb", "list", "(", "?",  "1.", "<"};
    Dice dice(3);
    for (int round = 0; round < 5000; ++round) {
        std::string text;
        for (int count = dice.roll(0, 24); count > 0; --count) text += pieces.at(dice.roll(0, pieces.size() - 1));
        CHECK_MESSAGE(script_is_sound(text), text);
    }
}

TEST_CASE("each of many open quotes ends with its line") {
    CHECK(parsed("a = \"x\n\\\"y\n\\\"z") == "a=x \\ y \\ z | unclosed-quote unclosed-quote unclosed-quote");
    CHECK(parsed(std::string("a = 1 # b\0c = 2\nd = 3", 21)) == "a=1 d=3");
}
