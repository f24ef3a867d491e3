#include "mapbake/check/explain.hpp"

#include <fmt/core.h>

#include "common/source_options.hpp"
#include "mapbake/core/text.hpp"

namespace {

mapbake::Pixel parse_pixel(std::string_view text) {
    using namespace mapbake;
    std::string_view rest = text;
    const auto x = parse_integer(trim(take_until(rest, ',')));
    const auto y = parse_integer(trim(rest));
    if (!x || !y || static_cast<int>(*x) != *x || static_cast<int>(*y) != *y)
        throw UsageError(fmt::format("--pixel must be X,Y in whole numbers, not '{}'", text));
    return {static_cast<int>(*x), static_cast<int>(*y)};
}

}  // namespace

int main(int argc, char** argv) {
    using namespace mapbake;
    tools::Tool tool("explain", "Says why a province or a pixel has its colour: each layer, file, line and date.",
                     {"mapbake explain samples/world --province 107",
                      "mapbake explain ~/eu4 ~/mods/my-mod --pixel 3000,500 --date 1618.5.23 --mode religion"});
    tools::SourceOptions source(tool);
    source.add_join(tool);
    Question question;
    std::string pixel;
    tool.text("--province", "ID", question.province, "A province, as the source calls it");
    tool.text("--pixel", "X,Y", pixel, "A pixel of the province image, from its top left corner");
    tool.text("--mode", "MODE", question.mode, "The mode whose colour to explain (default: owner)");
    tool.add_style();
    return tool.run(argc, argv, [&] {
        if (pixel.empty() == question.province.empty()) throw UsageError("give either --province ID or --pixel X,Y");
        if (!pixel.empty()) question.pixel = parse_pixel(pixel);
        question.fills = tool.load_style().fill;
        const Reading reading = read_with_ledger(source.sources(), source.options(), tool.diagnostics, tool.storage(),
                                                 fields_for(question));
        tool.lap("read the sources");
        tool.settle_warnings();
        tool.outputs().write("-", tools::printable(explain(reading, question, tool.storage())));
        tool.targets = {"explain"};
    });
}
