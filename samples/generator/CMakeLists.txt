add_executable(mapbake-generate game_folder.cpp geography.cpp growth.cpp landscape.cpp main.cpp politics.cpp terrain.cpp)
target_link_libraries(mapbake-generate PRIVATE mapbake_tools)
mapbake_unite_folders(mapbake-generate)
