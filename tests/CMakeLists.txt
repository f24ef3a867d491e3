find_package(doctest REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(mapbake-unit-tests ${sources})
mapbake_unite_folders(mapbake-unit-tests)
set_source_files_properties(unit/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(mapbake-unit-tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_link_libraries(mapbake-unit-tests PRIVATE mapbake_internal doctest::doctest system::deflate system::lodepng)

add_test(NAME unit COMMAND mapbake-unit-tests)
add_test(NAME cli COMMAND "${PROJECT_SOURCE_DIR}/scripts/python.sh" -m pytest -q -p no:cacheprovider "${CMAKE_CURRENT_SOURCE_DIR}/cli")
set_tests_properties(cli PROPERTIES ENVIRONMENT "MAPBAKE_BUILD=${PROJECT_BINARY_DIR}")

# fuzz/run.sh builds these with Clang. In any other build they are only kept compiling.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*_fuzzer.cpp)
foreach(fuzzer IN LISTS fuzzers)
    cmake_path(GET fuzzer STEM name)
    string(REPLACE _ - name mapbake-${name})
    if(MAPBAKE_SANITIZE MATCHES fuzzer)
        add_executable(${name} "${fuzzer}")
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name} OBJECT "${fuzzer}")
    endif()
    target_link_libraries(${name} PRIVATE mapbake_internal)
endforeach()

# A unit for each header, to show that it compiles alone.
if(NOT MAPBAKE_UNITY)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
        ../lib/*.hpp ../tools/*.hpp ../samples/*.hpp ../scripts/*.hpp *.hpp)
    add_library(mapbake-headers OBJECT EXCLUDE_FROM_ALL)
    target_link_libraries(mapbake-headers PRIVATE mapbake_common)
    target_include_directories(mapbake-headers PRIVATE ../samples/generator)
    target_compile_definitions(mapbake-headers PRIVATE $<TARGET_PROPERTY:mapbake_baseline,COMPILE_DEFINITIONS>)
    foreach(header IN LISTS headers)
        file(CONFIGURE OUTPUT headers/${header}.cpp CONTENT "#include \"${header}\"\n")
        target_sources(mapbake-headers PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/headers/${header}.cpp")
    endforeach()
endif()

add_library(mapbake-old-gpu MODULE mock_driver/old_gpu.cpp)
target_include_directories(mapbake-old-gpu SYSTEM PRIVATE "${OPENCL_INCLUDE_DIR}")
