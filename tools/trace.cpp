#include <fmt/core.h>

#include "common/vector_options.hpp"
#include "mapbake/folder/bake_folder.hpp"
#include "mapbake/folder/file_names.hpp"
#include "mapbake/formats/borders_json.hpp"

int main(int argc, char** argv) {
    using namespace mapbake;
    tools::Tool tool("trace", "Turns the lookup's borders into smooth curves, with no gap and no pixel lost.",
                     {"mapbake trace out -o out/borders.json", "mapbake trace out --tolerance 1.5"});
    tools::VectorOptions vector(tool,
                                "How far curves may stray, to be calmer and fewer (default: 0, which is lossless)");
    tool.add_output("FILE", "The file to write (default: borders.json in DIR)", tools::Tool::Need::optional);
    tool.add_force("Replace DIR's borders.json even if mapbake did not write it");
    return tool.run(argc, argv, [&] {
        tool.is_no_clobber = tool.output.empty();
        if (tool.output.empty()) tool.output = (vector.folder() / file_names::borders).string();
        const Lookup lookup = BakeFolder(vector.folder(), tool.storage()).lookup();
        OutputFile& file = tool.open_output();
        tool.lap("read the lookup");
        const Borders borders = trace(lookup.ids, {lookup.wrap, vector.tolerance().value_or(0)});
        tool.lap("trace");
        tool.reporter.detail(fmt::format("{} faces, {} arcs, {} curves", borders.faces.size(), borders.arcs.size(),
                                         borders.curves.size()));
        write_borders(file, borders);
        tool.lap("write the borders");
    });
}
