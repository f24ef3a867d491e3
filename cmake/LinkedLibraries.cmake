# What the library links to. The installed package includes this too, since the library is static.
find_package(fmt REQUIRED)
find_package(Freetype REQUIRED)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)

# For libraries that ship no CMake package: defines the target system::NAME.
function(mapbake_find_library name header)
    if(TARGET system::${name})
        return()
    endif()
    find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
    find_library(${name}_LIBRARY ${name} REQUIRED)
    add_library(system::${name} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(system::${name} PROPERTIES
        IMPORTED_LOCATION "${${name}_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}")
endfunction()

mapbake_find_library(csv csv.h)
mapbake_find_library(deflate libdeflate.h)
mapbake_find_library(harfbuzz harfbuzz/hb.h)
mapbake_find_library(isal isa-l/igzip_lib.h)
mapbake_find_library(lodepng lodepng.h)
mapbake_find_library(unistring unicase.h)
mapbake_find_library(xxhash xxhash.h)
