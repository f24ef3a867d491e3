add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
# Fused multiply-adds would make results differ from one processor to the next.
add_compile_options(-ffp-contract=off -fno-math-errno)
# Objects do not name the checkout's folder, so a compiler cache serves every clone.
add_compile_options("-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # Otherwise position-independent code could inline none of its own functions.
    add_compile_options(-fno-semantic-interposition)
    # A tool starts sooner if it loads only the libraries that it calls.
    add_link_options(LINKER:--as-needed)
endif()

if(MAPBAKE_WERROR)
    add_compile_options(-Werror)
endif()

if(MAPBAKE_SANITIZE)
    add_compile_options(-fsanitize=${MAPBAKE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${MAPBAKE_SANITIZE})
endif()

# GCC 12 reports overlaps and overflows that cannot happen inside std::string and std::vector.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict -Wno-stringop-overflow)
endif()

# With MAPBAKE_UNITY, the files of one folder share a unit, so their private names must differ.
# Further arguments name folders to leave apart.
function(mapbake_unite_folders target)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        if(EXISTS "${source}" AND NOT group IN_LIST ARGN)
            set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
        endif()
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${MAPBAKE_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()
