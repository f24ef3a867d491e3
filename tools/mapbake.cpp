// `mapbake NAME` runs `mapbake-NAME`, from this program's folder or else from the PATH, as git does.

#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "mapbake/core/error.hpp"
#include "mapbake/platform/process.hpp"

namespace {

constexpr const char* help = R"(Bakes grand-strategy maps.
Usage: mapbake COMMAND [OPTIONS]

Commands:
  bake       Run the whole chain: from a game folder to textures and a map
  import     Turn a drawing or polygons into a plain source
  init       Write or extend a provinces.csv for your own image
  parse      Read a game folder or a plain source into world.json
  lookup     Make the lookup texture, colour map, region map and land mask
  jfa        Make a distance field
  composite  Draw the political map
  upscale    Enlarge a picture with smooth edges
  trace      Turn the borders into smooth curves
  render     Draw the map from the curves, at any scale
  export     Write SVG, GeoJSON, TopoJSON, glTF or the graph
  timelapse  Draw history from one date to another
  tiles      Cut the map into zoomable tiles, with a page to view them
  check      Find the faults in a map or a mod
  explain    Say why a province or a pixel has its colour
  edit       Change owners and colours in the sources' own files
  hexboard   Make a hex board
  board      Answer board-game questions on a graph
  generate   Make up a world, or provinces for a coastline
  devices    List the devices that can run the kernels

'mapbake COMMAND --help' describes a command, and 'mapbake --version' prints the version.

Examples:
  mapbake bake samples/world -o out --scale 2
  mapbake bake ~/eu4 ~/mods/my-mod -o out --date 1618.5.23
  mapbake bake provinces.png -o out
)";

}  // namespace

int main(int argc, char** argv) {
    constexpr int usage_status = static_cast<int>(mapbake::Fault::usage);
    std::vector<std::string> arguments(argv + 1, argv + argc);
    if (arguments.empty()) {
        std::fputs(help, stderr);
        return usage_status;
    }
    if (arguments[0] == "help" && arguments.size() == 2) arguments = {arguments[1], "--help"};
    const std::string command = arguments[0];
    if (command == "--help" || command == "-h" || command == "help" || command == "--version") {
        std::fputs(command == "--version" ? "mapbake " MAPBAKE_VERSION "\n" : help, stdout);
        return 0;
    }
    if (command.find('/') == std::string::npos) {
        const std::string program = "mapbake-" + command;
        for (const std::string& path :
             {mapbake::platform::executable_path().replace_filename(program).string(), program}) {
            arguments[0] = path;
            mapbake::platform::replace_process(arguments);
        }
    }
    std::fprintf(stderr, "mapbake: error: '%s' is not a command; see 'mapbake --help'\n", command.c_str());
    return usage_status;
}
