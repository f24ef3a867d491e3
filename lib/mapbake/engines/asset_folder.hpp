#pragma once

#include <map>
#include <string>

#include "mapbake/io/file.hpp"

namespace mapbake {

/// Files that go into a folder of someone's project. They are written aside, and moved in together by `commit`.
/// A hidden list there says which files an export wrote and what they held, so that no others are ever replaced.
class AssetFolder {
public:
    /// With `force`, other people's files and changes are replaced too.
    AssetFolder(Path folder, bool force);
    AssetFolder(const AssetFolder&) = delete;
    AssetFolder& operator=(const AssetFolder&) = delete;
    ~AssetFolder();

    /// Where to write the file that is to be called `name`.
    Path add(const std::string& name);
    /// Likewise for import settings. An engine adds to those, so ones that an earlier export wrote stay as they are.
    Path add_sidecar(const std::string& name);

    /// Moves in the files that differ, and removes those of an earlier export that are no longer made and were not
    /// changed. Throws InputError, with the folder as it was, if it would have to replace a file that is not its own.
    void commit();

private:
    Path folder_;
    Path aside_;
    bool force_;
    /// Whether each file is a sidecar.
    std::map<std::string, bool> files_;
};

}  // namespace mapbake
