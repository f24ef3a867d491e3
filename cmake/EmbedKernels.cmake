# cmake -DKERNELS=<folder> -DOUTPUT=<file.cpp> -P EmbedKernels.cmake
# Writes the definition of mapbake::kernel_source.
file(GLOB files RELATIVE "${KERNELS}" "${KERNELS}/*.cl" "${KERNELS}/*.h")
set(code "#include \"mapbake/compute/kernel_sources.hpp\"\n\n")
string(APPEND code "std::string_view mapbake::kernel_source(std::string_view file) {\n")
foreach(file IN LISTS files)
    file(READ "${KERNELS}/${file}" text)
    string(APPEND code "    if (file == \"${file}\") return R\"kernel(${text})kernel\";\n")
endforeach()
file(WRITE "${OUTPUT}" "${code}    return {};\n}\n")
