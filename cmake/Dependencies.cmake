# Everything comes from system packages. scripts/packages.sh names them.
include("${CMAKE_CURRENT_LIST_DIR}/LinkedLibraries.cmake")
if(MAPBAKE_TOOLS)
    find_package(CLI11 REQUIRED)
    find_package(spdlog REQUIRED)
    mapbake_find_library(exif libexif/exif-data.h)
    mapbake_find_library(gif gif_lib.h)
    mapbake_find_library(turbojpeg turbojpeg.h)
    mapbake_find_library(webp webp/decode.h)
    mapbake_find_library(webpdemux webp/demux.h)
endif()

# Files that the tools read when they run.
find_file(MAPBAKE_FONT NAMES LinLibertine_RZ.otf LibertinusSerif-Semibold.otf REQUIRED
    DOC "The default font for names"
    PATH_SUFFIXES share/fonts/opentype/linux-libertine share/fonts/linux-libertine
        share/fonts/libertinus share/fonts/OTF)
find_path(MAPBAKE_LEAFLET leaflet.js REQUIRED
    DOC "The folder of Leaflet's leaflet.js and leaflet.css, for the page of 'mapbake tiles'"
    PATH_SUFFIXES share/javascript/leaflet lib/node_modules/leaflet/dist)

# Only Highway's headers: loading its library takes each process 4 ms.
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
# Only OpenCL's headers: the ICD loader is opened at run time.
find_path(OPENCL_INCLUDE_DIR CL/cl.h REQUIRED)
