cmake_minimum_required(VERSION 3.22)
project(mapbake VERSION 0.1.0 DESCRIPTION "Bakes grand-strategy maps" LANGUAGES CXX)

option(MAPBAKE_TESTS "Build the tests and the benchmark's programs" OFF)
option(MAPBAKE_WERROR "Treat compiler warnings as errors" OFF)
set(MAPBAKE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

include(cmake/CompilerOptions.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(lib)
add_subdirectory(tools)
add_subdirectory(samples/generator)

if(MAPBAKE_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_executable(mapbake-field-timer scripts/benchmark/field_timer.cpp)
    target_link_libraries(mapbake-field-timer PRIVATE mapbake_tools)
endif()
