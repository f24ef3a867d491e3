add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
# Fused multiply-adds would make results differ from one processor to the next.
add_compile_options(-ffp-contract=off -fno-math-errno)
# A tool starts sooner if it loads only the libraries that it calls.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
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
