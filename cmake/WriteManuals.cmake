# cmake -DBIN=<folder> -DTOOLS=<list> -DVERSION=<version> -DOUT=<folder> -P WriteManuals.cmake
# Each tool prints its man page, and its part of the other files, from its option table.
cmake_minimum_required(VERSION 3.22)
list(SORT TOOLS)
list(JOIN TOOLS " " commands)

function(describe tool form variable)
    execute_process(COMMAND "${BIN}/mapbake-${tool}" --describe ${form} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

function(gather form file)
    foreach(tool IN LISTS TOOLS)
        describe(${tool} ${form} part)
        string(APPEND parts "${part}")
    endforeach()
    configure_file("${CMAKE_CURRENT_LIST_DIR}/manuals/${form}.in" "${OUT}/${file}" @ONLY)
endfunction()

file(REMOVE_RECURSE "${OUT}")
foreach(tool IN LISTS TOOLS)
    describe(${tool} man page)
    file(WRITE "${OUT}/man1/mapbake-${tool}.1" "${page}")
endforeach()
gather(entry man1/mapbake.1)
gather(bash mapbake.bash)
gather(zsh _mapbake)
gather(fish mapbake.fish)
