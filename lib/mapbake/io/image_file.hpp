#pragma once

#include <memory>
#include <optional>
#include <string>

#include "mapbake/io/image_decoder.hpp"

namespace mapbake {

/// A PNG or BMP file, told apart by its content and decoded as its rows are asked for. Pixels come as they are stored:
/// gamma and colour profiles are never applied. Anything wrong with the file throws InputError.
class ImageFile final : public RowSource {
public:
    explicit ImageFile(const Path& path, Channels channels = Channels::color);
    ~ImageFile() override;

    [[nodiscard]] const std::string& name() const { return file_.name(); }
    [[nodiscard]] const ImageNotes& notes() const { return decoder_->layout().notes; }
    [[nodiscard]] const std::vector<Rgb>& palette() const { return decoder_->layout().palette; }
    [[nodiscard]] ImageShape shape() const override { return decoder_->layout().shape; }
    void visit(RowRange rows, const Visitor& visitor) override;
    void release_above(int y) override;

private:
    class BandCache;

    InputFile file_;
    std::unique_ptr<ImageDecoder> decoder_;
    std::unique_ptr<BandCache> bands_;
};

/// The notes in the picture at `path`; nothing if there is no such file, or it is no whole picture.
std::optional<ImageNotes> notes_at(const Path& path);

Image read_image(const Path& path, Channels channels = Channels::color);

}  // namespace mapbake
