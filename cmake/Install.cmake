# No installed file names the prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/mapbake")
set(data_folder "${CMAKE_INSTALL_DATADIR}/mapbake")
set(doc_folder "${CMAKE_INSTALL_DATAROOTDIR}/doc/mapbake")

install(TARGETS mapbake EXPORT mapbake INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
# CMake strips programs and shared libraries, but not archives.
install(CODE "if($<CONFIG:Release>)
    set(CMAKE_INSTALL_DO_STRIP 1)
    set(folder [[${CMAKE_INSTALL_LIBDIR}]])
    cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY \"\${CMAKE_INSTALL_PREFIX}\")
    execute_process(COMMAND [[${CMAKE_STRIP}]] -x \"\$ENV{DESTDIR}\${folder}/$<TARGET_FILE_NAME:mapbake>\")
endif()")
install(CODE "set(MAPBAKE_LIB [[${PROJECT_SOURCE_DIR}/lib]])\nset(MAPBAKE_INCLUDEDIR [[${CMAKE_INSTALL_INCLUDEDIR}]])")
install(SCRIPT cmake/PublicHeaders.cmake)
install(EXPORT mapbake NAMESPACE mapbake:: FILE mapbakeTargets.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(AnyNewerVersion.cmake COMPATIBILITY AnyNewerVersion)
configure_file(cmake/mapbakeConfigVersion.cmake.in mapbakeConfigVersion.cmake @ONLY)
install(FILES cmake/mapbakeConfig.cmake cmake/LinkedLibraries.cmake "${PROJECT_BINARY_DIR}/AnyNewerVersion.cmake"
    "${PROJECT_BINARY_DIR}/mapbakeConfigVersion.cmake" DESTINATION "${package_folder}")
install(FILES LICENSE DESTINATION "${doc_folder}" RENAME copyright)

if(NOT MAPBAKE_TOOLS)
    return()
endif()

list(TRANSFORM MAPBAKE_TOOL_NAMES PREPEND mapbake- OUTPUT_VARIABLE programs)
set(private_folder "${CMAKE_INSTALL_LIBDIR}/mapbake")
file(RELATIVE_PATH to_private_folder "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/mapbake")
set_target_properties(${programs} PROPERTIES
    INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${to_private_folder}")
install(TARGETS ${programs})
install(TARGETS mapbake_tools LIBRARY DESTINATION "${private_folder}" RUNTIME)
install(TARGETS mapbake-dispatch EXPORT mapbake-tools)
install(PROGRAMS scripts/bake.sh TYPE BIN RENAME mapbake-bake)
install(EXPORT mapbake-tools NAMESPACE mapbake:: FILE mapbakeTools.cmake DESTINATION "${package_folder}")
install(FILES samples/cmake/MapbakeMaps.cmake DESTINATION "${package_folder}")

install(PROGRAMS scripts/bake.sh DESTINATION "${data_folder}")
install(DIRECTORY samples/styles DESTINATION "${data_folder}")
install(DIRECTORY samples DESTINATION "${data_folder}" REGEX "/samples/(generator|styles|out)$" EXCLUDE)
install(FILES README.md CHANGELOG.md DESTINATION "${doc_folder}")
install(DIRECTORY docs DESTINATION "${doc_folder}")

# The tools write these, so they must be able to run here.
if(CMAKE_CROSSCOMPILING)
    return()
endif()
file(GLOB manual_templates cmake/manuals/*.in)
set(manuals "${PROJECT_BINARY_DIR}/manuals")
add_custom_command(
    OUTPUT "${manuals}/mapbake.fish"
    COMMAND "${CMAKE_COMMAND}" "-DBIN=$<TARGET_FILE_DIR:mapbake-dispatch>" "-DTOOLS=${MAPBAKE_TOOL_NAMES}"
            -DVERSION=${PROJECT_VERSION} "-DOUT=${manuals}" -P "${PROJECT_SOURCE_DIR}/cmake/WriteManuals.cmake"
    DEPENDS mapbake_tools ${programs} cmake/WriteManuals.cmake ${manual_templates}
    COMMENT "Writing the man pages and shell completion"
    VERBATIM)
add_custom_target(mapbake-manuals ALL DEPENDS "${manuals}/mapbake.fish")
install(DIRECTORY "${manuals}/man1" TYPE MAN)
install(FILES "${manuals}/mapbake.bash" DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions"
    RENAME mapbake)
install(FILES "${manuals}/_mapbake" DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/site-functions")
install(FILES "${manuals}/mapbake.fish" DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
