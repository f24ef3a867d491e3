# find_package(mapbake [COMPONENTS library tools])
#
# library: the target mapbake::mapbake. It needs the development packages of what it links to.
# tools:   the target mapbake::cli, and the function mapbake_add_maps. It needs nothing more.
#
# With no components named, it gives both.
if(NOT mapbake_FIND_COMPONENTS OR "library" IN_LIST mapbake_FIND_COMPONENTS)
    include("${CMAKE_CURRENT_LIST_DIR}/LinkedLibraries.cmake")
    include("${CMAKE_CURRENT_LIST_DIR}/mapbakeTargets.cmake")
    set(mapbake_library_FOUND TRUE)
endif()

if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/mapbakeTools.cmake")
    include("${CMAKE_CURRENT_LIST_DIR}/mapbakeTools.cmake")
    include("${CMAKE_CURRENT_LIST_DIR}/MapbakeMaps.cmake")
    set(mapbake_tools_FOUND TRUE)
endif()

foreach(mapbake_component IN LISTS mapbake_FIND_COMPONENTS)
    if(mapbake_FIND_REQUIRED_${mapbake_component} AND NOT mapbake_${mapbake_component}_FOUND)
        set(mapbake_FOUND FALSE)
        set(mapbake_NOT_FOUND_MESSAGE "This mapbake has no component '${mapbake_component}'")
    endif()
endforeach()
