file(GLOB common CONFIGURE_DEPENDS common/*.cpp)
add_library(mapbake_common STATIC ${common})
mapbake_unite_folders(mapbake_common)
# CLI11 takes longer to compile than all the rest.
set_source_files_properties(common/command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(mapbake_common PUBLIC .)
target_compile_definitions(mapbake_common PUBLIC MAPBAKE_VERSION="${PROJECT_VERSION}")
target_link_libraries(mapbake_common PUBLIC mapbake_internal fmt::fmt PRIVATE CLI11::CLI11 spdlog::spdlog)

# The tools share one copy of the library and of common/. It is theirs alone, and has no stable interface.
add_library(mapbake_tools SHARED
    $<TARGET_OBJECTS:mapbake> $<TARGET_OBJECTS:mapbake_internal> $<TARGET_OBJECTS:mapbake_common>)
set_target_properties(mapbake_tools PROPERTIES OUTPUT_NAME mapbake-tools WINDOWS_EXPORT_ALL_SYMBOLS ON)
target_link_libraries(mapbake_tools PRIVATE mapbake_common INTERFACE fmt::fmt)
foreach(property INTERFACE_INCLUDE_DIRECTORIES INTERFACE_COMPILE_DEFINITIONS)
    set_property(TARGET mapbake_tools PROPERTY ${property} $<TARGET_PROPERTY:mapbake_common,${property}>)
endforeach()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # These leave the loader few symbols to look up at each start.
    target_link_options(mapbake_tools PRIVATE
        LINKER:-Bsymbolic-functions "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/common/exports.map")
endif()

add_executable(mapbake-dispatch mapbake.cpp)
add_executable(mapbake::cli ALIAS mapbake-dispatch)
set_target_properties(mapbake-dispatch PROPERTIES OUTPUT_NAME mapbake EXPORT_NAME cli)
target_link_libraries(mapbake-dispatch PRIVATE mapbake_common)
# It starts before every command, and loading the C++ library would double its time. So what it calls does not use fmt.
include(CheckLinkerFlag)
check_linker_flag(CXX "-static-libstdc++;-static-libgcc" MAPBAKE_HAS_STATIC_RUNTIME)
if(MAPBAKE_HAS_STATIC_RUNTIME AND NOT MAPBAKE_SANITIZE)
    target_link_options(mapbake-dispatch PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections)
endif()

file(GLOB tools CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(TRANSFORM tools REPLACE "\\.cpp$" "")
list(REMOVE_ITEM tools mapbake)
foreach(tool IN LISTS tools)
    add_executable(mapbake-${tool} ${tool}.cpp)
    target_link_libraries(mapbake-${tool} PRIVATE mapbake_decoders mapbake_tools)
endforeach()
set(MAPBAKE_TOOL_NAMES ${tools} generate CACHE INTERNAL "The tools that are compiled")
