# CPack runs this on the files that it is about to pack. Debian wants man pages compressed, and its zsh looks elsewhere.
if(CPACK_GENERATOR STREQUAL "DEB")
    set(share "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share")
    file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
    file(GLOB pages "${share}/man/man1/*.1")
    execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)
endif()
