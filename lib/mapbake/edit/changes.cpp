#include "mapbake/edit/changes.hpp"

#include <algorithm>

namespace mapbake {

void FileChange::tidy() {
    std::erase_if(splices, [&](const Splice& splice) {
        return std::string_view(old_text).substr(splice.begin, splice.end - splice.begin) == splice.text;
    });
    std::ranges::stable_sort(splices, {}, &Splice::begin);
    splices.erase(std::unique(splices.begin(), splices.end()), splices.end());
}

}  // namespace mapbake
