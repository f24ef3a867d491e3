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

# fuzz/run.sh builds these with clang. Here they are only kept compiling.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*_fuzzer.cpp)
add_library(mapbake-fuzzers OBJECT ${fuzzers})
target_link_libraries(mapbake-fuzzers PRIVATE mapbake_internal)

add_library(mapbake-old-gpu MODULE mock_driver/old_gpu.cpp)
target_include_directories(mapbake-old-gpu SYSTEM PRIVATE "${OPENCL_INCLUDE_DIR}")
