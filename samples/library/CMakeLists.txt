# cmake -S samples/library -B example && cmake --build example && example/recolor samples/world map.png
cmake_minimum_required(VERSION 3.22)
project(recolor CXX)

set(MAPBAKE_REPOSITORY "" CACHE STRING "The Git URL to fetch mapbake from; empty to use an installed one")
if(MAPBAKE_REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(mapbake GIT_REPOSITORY "${MAPBAKE_REPOSITORY}" GIT_TAG main)
    FetchContent_MakeAvailable(mapbake)
else()
    find_package(mapbake 0.3 REQUIRED)
endif()

add_executable(recolor recolor.cpp)
target_link_libraries(recolor PRIVATE mapbake::mapbake)
