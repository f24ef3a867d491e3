file(GLOB common CONFIGURE_DEPENDS common/*.cpp)
add_library(mapbake_tools STATIC ${common})
mapbake_unite_folders(mapbake_tools)
target_include_directories(mapbake_tools PUBLIC .)
target_compile_definitions(mapbake_tools PUBLIC MAPBAKE_VERSION="${PROJECT_VERSION}")
target_link_libraries(mapbake_tools PUBLIC mapbake::mapbake fmt::fmt PRIVATE CLI11::CLI11 spdlog::spdlog)

add_executable(mapbake-dispatch mapbake.cpp)
add_executable(mapbake::cli ALIAS mapbake-dispatch)
set_target_properties(mapbake-dispatch PROPERTIES OUTPUT_NAME mapbake EXPORT_NAME cli)
target_link_libraries(mapbake-dispatch PRIVATE mapbake_tools)
# It starts twice in a bake that has nothing to do, and loading the C++ library would double the time of each start.
# For the same reason, what it calls does not use fmt.
include(CheckLinkerFlag)
check_linker_flag(CXX "-static-libstdc++;-static-libgcc" MAPBAKE_HAS_STATIC_RUNTIME)
if(MAPBAKE_HAS_STATIC_RUNTIME AND NOT MAPBAKE_UNITY AND NOT MAPBAKE_SANITIZE)
    target_link_options(mapbake-dispatch PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections)
endif()

file(GLOB tools CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(TRANSFORM tools REPLACE "\\.cpp$" "")
list(REMOVE_ITEM tools mapbake)
foreach(tool IN LISTS tools)
    add_executable(mapbake-${tool} ${tool}.cpp)
    target_link_libraries(mapbake-${tool} PRIVATE mapbake_tools)
endforeach()
set(MAPBAKE_TOOL_NAMES ${tools} generate CACHE INTERNAL "The tools that are compiled")

configure_file(../scripts/bake.sh "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/mapbake-bake" COPYONLY)
