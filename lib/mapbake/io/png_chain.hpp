#pragma once

#include <memory>
#include <vector>

#include "mapbake/io/png_writer.hpp"

namespace mapbake {

/// Writes several PNG files in one pass from top to bottom, where a picture may be painted from the rows of earlier
/// ones. Each file has the bytes that `write_png` gives, and no picture is ever whole in memory.
class PngChain {
public:
    PngChain();
    ~PngChain();

    void add(ByteSink sink, Picture picture, const PngOptions& options);
    /// The same, and gives the picture's rows for one later picture to read and release.
    RowSource& add_source(ByteSink sink, Picture picture, const PngOptions& options);

    void write();

private:
    class Link;

    std::vector<std::unique_ptr<Link>> links_;
};

}  // namespace mapbake
