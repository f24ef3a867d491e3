# mapbake_add_maps(NAME SOURCES folder... DATES date... [MODES mode...] [STYLE style] [DESTINATION folder] [ALL])
#
# Adds the target NAME, which draws DESTINATION/DATE/MODE/map.png for each date and mode. The sources are parsed once
# for each date, and the province field is made once for all. DESTINATION is NAME in the build folder by default.
# The tools are the target mapbake::cli, or else the `mapbake` that MAPBAKE_PROGRAM or the PATH names.
cmake_policy(VERSION 3.22...3.25)

function(mapbake_add_maps name)
    cmake_parse_arguments(PARSE_ARGV 1 arg ALL "STYLE;DESTINATION" "SOURCES;DATES;MODES")
    if(NOT arg_SOURCES OR NOT arg_DATES OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "Usage: mapbake_add_maps(NAME SOURCES folder... DATES date... [MODES mode...] "
            "[STYLE style] [DESTINATION folder] [ALL])")
    endif()
    if(NOT arg_MODES)
        set(arg_MODES owner)
    endif()
    if(NOT arg_STYLE)
        set(arg_STYLE political)
    endif()
    if(NOT arg_DESTINATION)
        set(arg_DESTINATION ${name})
    endif()
    cmake_path(ABSOLUTE_PATH arg_DESTINATION BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" OUTPUT_VARIABLE out)

    if(TARGET mapbake::cli)
        set(mapbake mapbake::cli)
        list(TRANSFORM MAPBAKE_TOOL_NAMES PREPEND mapbake- OUTPUT_VARIABLE tools_to_build)
    else()
        find_program(MAPBAKE_PROGRAM mapbake REQUIRED)
        set(mapbake "${MAPBAKE_PROGRAM}")
    endif()
    # Relative sources and styles start at the calling folder.
    set(how WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM)

    # The lookup is the same at every date and in every mode. The field is made again only if its bytes change.
    list(GET arg_DATES 0 date)
    list(GET arg_MODES 0 mode)
    set(shared "${out}/shared")
    add_custom_command(OUTPUT "${shared}/lookup.png" DEPENDS "${out}/${date}/${mode}/lookup.png"
        COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${out}/${date}/${mode}/lookup.png" "${shared}/lookup.png"
        ${how})
    add_custom_command(OUTPUT "${shared}/field-province.png" DEPENDS "${shared}/lookup.png"
        COMMAND "${mapbake}" jfa "${shared}/lookup.png" --auto-wrap -o "${shared}/field-province.png" ${how})

    set(maps)
    foreach(date IN LISTS arg_DATES)
        set(world "${out}/${date}/world.json")
        add_custom_command(OUTPUT "${world}" DEPENDS "${mapbake}" ${tools_to_build} DEPFILE "${world}.d"
            COMMAND "${mapbake}" parse ${arg_SOURCES} --date ${date} -o "${world}" --depfile "${world}.d" ${how})
        foreach(mode IN LISTS arg_MODES)
            set(dir "${out}/${date}/${mode}")
            add_custom_command(OUTPUT "${dir}/lookup.png" DEPENDS "${world}" DEPFILE "${dir}/lookup.d"
                BYPRODUCTS "${dir}/colormap.png" "${dir}/regionmap.png" "${dir}/mask.png" "${dir}/world.json"
                COMMAND "${mapbake}" lookup "${world}" --mode ${mode} --style "${arg_STYLE}" -o "${dir}"
                    --depfile "${dir}/lookup.d" ${how})
            add_custom_command(OUTPUT "${dir}/field-region.png" DEPENDS "${dir}/lookup.png"
                COMMAND "${mapbake}" jfa "${dir}/lookup.png" --regions "${dir}/regionmap.png" --auto-wrap
                    -o "${dir}/field-region.png" ${how})
            add_custom_command(OUTPUT "${dir}/field-province.png" DEPENDS "${shared}/field-province.png"
                COMMAND "${CMAKE_COMMAND}" -E copy "${shared}/field-province.png" "${dir}/field-province.png" ${how})
            add_custom_command(OUTPUT "${dir}/map.png" DEPENDS "${dir}/field-region.png" "${dir}/field-province.png"
                DEPFILE "${dir}/map.d"
                COMMAND "${mapbake}" composite "${dir}" --style "${arg_STYLE}" -o "${dir}/map.png"
                    --depfile "${dir}/map.d" ${how})
            list(APPEND maps "${dir}/map.png")
        endforeach()
    endforeach()

    if(arg_ALL)
        add_custom_target(${name} ALL DEPENDS ${maps})
    else()
        add_custom_target(${name} DEPENDS ${maps})
    endif()
endfunction()
