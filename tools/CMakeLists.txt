add_library(mapbake_tools STATIC common/command_line.cpp common/process_posix.cpp common/reporter.cpp common/tool.cpp)
mapbake_unite_folders(mapbake_tools)
target_include_directories(mapbake_tools PUBLIC .)
target_compile_definitions(mapbake_tools PUBLIC MAPBAKE_VERSION="${PROJECT_VERSION}")
target_link_libraries(mapbake_tools PUBLIC mapbake::mapbake fmt::fmt PRIVATE CLI11::CLI11 spdlog::spdlog)

add_executable(mapbake-dispatch mapbake.cpp)
set_target_properties(mapbake-dispatch PROPERTIES OUTPUT_NAME mapbake)
target_link_libraries(mapbake-dispatch PRIVATE mapbake_tools)

foreach(tool IN ITEMS check composite devices edit explain export init jfa lookup parse render trace upscale)
    add_executable(mapbake-${tool} ${tool}.cpp)
    target_link_libraries(mapbake-${tool} PRIVATE mapbake_tools)
endforeach()

configure_file(../scripts/bake.sh "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/mapbake-bake" COPYONLY)
