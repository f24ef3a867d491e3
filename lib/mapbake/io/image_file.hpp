#pragma once

#include <memory>
#include <string>

#include "mapbake/io/banded_rows.hpp"

namespace mapbake {

/// A PNG or BMP file, told apart by its content and decoded as its rows are asked for. Pixels come as they are stored:
/// gamma and colour profiles are never applied. Anything wrong with the file throws InputError.
class ImageFile final : public RowSource {
public:
    ImageFile(const Path& path, Storage& storage, Channels channels = Channels::color);

    [[nodiscard]] const std::string& name() const { return file_->name(); }
    [[nodiscard]] const ImageNotes& notes() const { return decoder_->layout().notes; }
    [[nodiscard]] const std::vector<Rgb>& palette() const { return decoder_->layout().palette; }
    [[nodiscard]] bool is_deep() const { return decoder_->layout().is_deep; }
    [[nodiscard]] ImageShape shape() const override { return decoder_->layout().shape; }
    void visit(RowRange rows, const Visitor& visitor) override { rows_.visit(rows, visitor); }
    void release_above(int y) override { rows_.release_above(y); }

private:
    std::unique_ptr<const InputFile> file_;
    std::unique_ptr<ImageDecoder> decoder_;
    BandedRows rows_;
};

Image read_image(const Path& path, Storage& storage, Channels channels = Channels::color);

}  // namespace mapbake
