# `cpack` makes a .deb and a tarball.
set(CPACK_GENERATOR TGZ)
find_program(MAPBAKE_SHLIBDEPS dpkg-shlibdeps)
if(MAPBAKE_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_VENDOR "The mapbake contributors")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}")
set(CPACK_PACKAGE_FILE_NAME "mapbake-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_DESCRIPTION "Turns a province bitmap and a game's text files into lookup textures,
distance fields, political maps and vector borders. It has the command-line
tools, a static C++ library with its headers, and samples.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake")
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The files that the tools read when they run.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-linuxlibertine, libjs-leaflet")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ocl-icd-libopencl1 | libopencl1")
# Only programs that link the library need these.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "opencl-icd, libcsv-dev, libdeflate-dev, libfmt-dev, libfreetype-dev, \
libharfbuzz-dev, libisal-dev, liblodepng-dev, libsimdjson-dev, libtomlplusplus-dev, libunistring-dev, libxxhash-dev, \
zlib1g-dev")
include(CPack)
