file(GLOB_RECURSE sources CONFIGURE_DEPENDS mapbake/*.cpp)
list(FILTER sources EXCLUDE REGEX "host_kernels.cpp$")
# No public header reaches these folders, so only the tools have them.
file(GLOB_RECURSE internal_sources mapbake/check/*.cpp mapbake/edit/*.cpp mapbake/engines/*.cpp mapbake/import/*.cpp
    mapbake/series/*.cpp)
file(GLOB decoder_sources mapbake/io/decoders/*.cpp)
list(REMOVE_ITEM sources ${internal_sources} ${decoder_sources})

file(GLOB kernels CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/kernels/*" "${PROJECT_SOURCE_DIR}/engines/*")
add_custom_command(
    OUTPUT kernel_sources.cpp
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -DOUTPUT=kernel_sources.cpp
            -P "${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake"
    DEPENDS ${kernels} "${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake"
    VERBATIM)

add_library(mapbake STATIC ${sources} kernel_sources.cpp)
add_library(mapbake::mapbake ALIAS mapbake)
# The readers of the games are alike, down to their names. The dispatcher takes a few files of core and platform.
mapbake_unite_folders(mapbake games core platform)
target_compile_features(mapbake PUBLIC cxx_std_20)
target_include_directories(mapbake PUBLIC
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>" "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
target_include_directories(mapbake SYSTEM PRIVATE "${OPENCL_INCLUDE_DIR}")
target_link_libraries(mapbake PRIVATE
    fmt::fmt Freetype::Freetype simdjson::simdjson Threads::Threads ${CMAKE_DL_LIBS}
    tomlplusplus::tomlplusplus ZLIB::ZLIB system::csv system::deflate system::harfbuzz system::isal
    system::lodepng system::unistring system::xxhash)
target_compile_definitions(mapbake PRIVATE MAPBAKE_FONT="${MAPBAKE_FONT}" MAPBAKE_LEAFLET="${MAPBAKE_LEAFLET}")

if(MAPBAKE_TOOLS)
    add_library(mapbake_internal STATIC ${internal_sources})
    mapbake_unite_folders(mapbake_internal)
    target_compile_definitions(mapbake_internal PRIVATE $<TARGET_PROPERTY:mapbake,COMPILE_DEFINITIONS>)
    target_link_libraries(mapbake_internal PUBLIC mapbake PRIVATE $<TARGET_PROPERTY:mapbake,LINK_LIBRARIES>)

    # Apart from the rest, so that only the tools that read these formats load their libraries.
    add_library(mapbake_decoders STATIC ${decoder_sources})
    mapbake_unite_folders(mapbake_decoders)
    target_include_directories(mapbake_decoders PRIVATE .)
    target_link_libraries(mapbake_decoders PRIVATE
        fmt::fmt system::exif system::gif system::turbojpeg system::webpdemux system::webp)
endif()

# The kernels as C++, once for each set of vector instructions. host_device.cpp picks one at run time.
function(mapbake_host_kernels name title)
    add_library(mapbake_${name} OBJECT mapbake/compute/host_kernels.cpp)
    target_include_directories(mapbake_${name} PRIVATE . "${PROJECT_SOURCE_DIR}")
    target_include_directories(mapbake_${name} SYSTEM PRIVATE "${HIGHWAY_INCLUDE_DIR}")
    target_compile_definitions(mapbake_${name} PRIVATE
        MAPBAKE_KERNEL_TABLE=${name}_kernels MAPBAKE_INSTRUCTIONS="${title}"
        HWY_COMPILE_ONLY_STATIC HWY_DISABLE_PCLMUL_AES HWY_BROKEN_EMU128=0)
    target_compile_options(mapbake_${name} PRIVATE ${ARGN})
    # No fuzzer runs a kernel, and Clang would take minutes to instrument them.
    if(MAPBAKE_SANITIZE MATCHES fuzzer)
        target_compile_options(mapbake_${name} PRIVATE -fno-sanitize=all)
    endif()
    target_sources(mapbake PRIVATE $<TARGET_OBJECTS:mapbake_${name}>)
endfunction()

mapbake_host_kernels(baseline "portable")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    mapbake_host_kernels(sse4 "SSE4" -march=x86-64-v2)
    mapbake_host_kernels(avx2 "AVX2" -march=x86-64-v3)
    mapbake_host_kernels(avx512 "AVX-512" -march=x86-64-v4)
endif()
