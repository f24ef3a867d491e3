# cmake -DROOT=<project folder> -DOUTPUT=<file.cpp> -P EmbedKernels.cmake
# Writes the definitions of mapbake::kernel_source and mapbake::engine_source.
function(embed folder header name)
    file(GLOB files RELATIVE "${ROOT}/${folder}" "${ROOT}/${folder}/*")
    list(FILTER files INCLUDE REGEX "^[^.].*\\.[a-z]+$")
    string(APPEND code "#include \"mapbake/${header}\"\n\n")
    string(APPEND code "std::string_view mapbake::${name}([[maybe_unused]] std::string_view file) {\n")
    foreach(file IN LISTS files)
        file(READ "${ROOT}/${folder}/${file}" text)
        string(APPEND code "    if (file == \"${file}\") return R\"embedded(${text})embedded\";\n")
    endforeach()
    set(code "${code}    return {};\n}\n" PARENT_SCOPE)
endfunction()

set(code "")
embed(kernels compute/kernel_sources.hpp kernel_source)
embed(engines engines/engine_sources.hpp engine_source)
file(WRITE "${OUTPUT}" "${code}")
