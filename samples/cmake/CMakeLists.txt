# cmake -S samples/cmake -B maps -G Ninja && cmake --build maps
cmake_minimum_required(VERSION 3.22)
project(sample_maps NONE)

# With mapbake installed, find_package(mapbake COMPONENTS tools) gives the same function.
include(MapbakeMaps.cmake)

set(GAME "${CMAKE_CURRENT_SOURCE_DIR}/../world" CACHE PATH "The game's folder")
mapbake_add_maps(maps ALL SOURCES "${GAME}" DATES 1444.11.11 1600.1.1 1750.1.1 MODES owner religion)
