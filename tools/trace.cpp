#include <fmt/core.h>

#include "common/vector_options.hpp"
#include "mapbake/folder/current_borders.hpp"
#include "mapbake/formats/borders_json.hpp"

int main(int argc, char** argv) {
    using namespace mapbake;
    tools::Tool tool("trace", "Turns the lookup's borders into smooth curves, with no gap and no pixel lost.",
                     {"mapbake trace out -o out/borders.json", "mapbake trace out --tolerance 1.5"});
    tools::VectorOptions vector(tool,
                                "How far curves may stray, to be calmer and fewer (default: 0, which is lossless)");
    tool.add_output("FILE", "The file to write (default: borders.json in DIR)", tools::Tool::Need::optional);
    return tool.run(argc, argv, [&] {
        if (tool.output.empty()) tool.output = (vector.folder() / file_names::borders).string();
        tool.keep_textures(vector.folder());
        const Lookup lookup = load_lookup(vector.folder() / file_names::lookup);
        tool.lap("read the lookup");
        const Borders borders = trace(lookup.ids, {lookup.wrap, vector.tolerance().value_or(0)});
        tool.lap("trace");
        tool.reporter.detail(fmt::format("{} faces, {} arcs, {} curves", borders.faces.size(), borders.arcs.size(),
                                         borders.curves.size()));
        save_borders(borders, tool.output);
        tool.lap("write the borders");
    });
}
