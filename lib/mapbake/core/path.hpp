#pragma once

#include <filesystem>
#include <string>

namespace mapbake {

/// Outside platform/ this is only a value. As a narrow string it is UTF-8.
using Path = std::filesystem::path;

enum class FileType { missing, file, folder, other };

struct FolderEntry {
    std::string name;
    bool is_folder = false;
};

}  // namespace mapbake
