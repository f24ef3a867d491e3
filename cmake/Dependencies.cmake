# Everything comes from system packages. scripts/packages.sh names them.
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Freetype REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenCL REQUIRED)
find_package(simdjson REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)

# For libraries that ship no CMake package: defines the target system::NAME.
function(mapbake_find_library name header)
    find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
    find_library(${name}_LIBRARY ${name} REQUIRED)
    add_library(system::${name} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(system::${name} PROPERTIES
        IMPORTED_LOCATION "${${name}_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}")
endfunction()

mapbake_find_library(csv csv.h)
mapbake_find_library(harfbuzz harfbuzz/hb.h)
mapbake_find_library(isal isa-l/igzip_lib.h)
mapbake_find_library(lodepng lodepng.h)
mapbake_find_library(unistring unicase.h)
mapbake_find_library(xxhash xxhash.h)

# Files that the tools read when they run.
find_file(MAPBAKE_FONT NAMES LinLibertine_RZ.otf LibertinusSerif-Semibold.otf REQUIRED
    DOC "The default font for names"
    PATH_SUFFIXES share/fonts/opentype/linux-libertine share/fonts/linux-libertine share/fonts/libertinus share/fonts/OTF)
find_path(MAPBAKE_LEAFLET leaflet.js REQUIRED
    DOC "The folder of Leaflet's leaflet.js and leaflet.css, for the page of 'mapbake tiles'"
    PATH_SUFFIXES share/javascript/leaflet lib/node_modules/leaflet/dist)

# Only Highway's headers: loading its library takes each process 4 ms.
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
