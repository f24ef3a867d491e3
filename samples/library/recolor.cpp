// recolor SOURCE OUT.png [X Y]: bakes a map in memory, and paints the province at one pixel red.

#include <iostream>
#include <mapbake/bake/baked_map.hpp>
#include <mapbake/io/png_writer.hpp>
#include <mapbake/world/read_world.hpp>

int main(int argc, char** argv) try {
    using namespace mapbake;
    if (argc != 3 && argc != 5) throw UsageError("usage: recolor SOURCE OUT.png [X Y]");

    Diagnostics diagnostics;
    BakedMap map(read_world({argv[1]}, {}, diagnostics), {}, diagnostics);
    for (const Warning& warning : diagnostics.warnings())
        std::cerr << to_string(warning.where) << ": " << warning.message << '\n';

    const Province* province = argc == 5 ? map.province_at(std::stoi(argv[3]), std::stoi(argv[4]))
                                         : map.province_at(map.world().width / 2, map.world().height / 2);
    if (province == nullptr) throw UsageError("there is no province at that pixel");
    map.set_color(province->id, Rgb::hex(0xff0000));

    const Image picture = map.draw();
    write_png(argv[2], to_picture(picture));
    std::cout << "Painted " << province->name << " red\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
