# Runs while installing. It installs the headers that the manual shows or names, and those that they include.
set(pending
    bake/bake.hpp bake/baked_map.hpp bake/map_modes.hpp bake/match_colors.hpp bake/scene_maker.hpp
    board/board_json.hpp board/hex_board.hpp board/queries.hpp board/state.hpp
    compute/host_device.hpp
    core/parallel.hpp
    formats/style_file.hpp
    io/image_file.hpp io/png_writer.hpp
    raster/composite.hpp raster/field.hpp raster/region_field.hpp raster/upscale.hpp
    render/render.hpp
    vector/trace.hpp
    world/read_world.hpp)

set(installed "")
while(pending)
    list(POP_FRONT pending header)
    list(FIND installed ${header} index)
    if(index EQUAL -1)
        list(APPEND installed ${header})
        cmake_path(GET header PARENT_PATH folder)
        cmake_path(ABSOLUTE_PATH MAPBAKE_INCLUDEDIR BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE include)
        file(INSTALL "${MAPBAKE_LIB}/mapbake/${header}" DESTINATION "${include}/mapbake/${folder}")
        file(STRINGS "${MAPBAKE_LIB}/mapbake/${header}" included REGEX "^#include \"mapbake/")
        list(TRANSFORM included REPLACE "^#include \"mapbake/([^\"]+)\".*" "\\1")
        list(APPEND pending ${included})
    endif()
endwhile()
