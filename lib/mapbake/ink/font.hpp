#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "mapbake/ink/ink.hpp"
#include "mapbake/storage/storage.hpp"

namespace mapbake {

/// One line of shaped text. Its unit is the height of a capital, and it starts at the origin, on its baseline.
struct TextLine {
    struct Glyph {
        OutlinePtr outline;
        Vec at;
        /// Which letter it belongs to, counted from the left. Extra spacing goes between letters.
        int letter = 0;
    };

    std::vector<Glyph> glyphs;
    /// Where each letter starts, and where the last one ends. A script that joins its letters has `is_joined`.
    std::vector<double> edges{0};
    bool is_joined = false;
    /// Around all its glyphs.
    Box box;
    /// The characters that no font has, which are left out.
    std::u32string missing;

    [[nodiscard]] double width() const { return edges.back(); }
    [[nodiscard]] int letters() const { return static_cast<int>(edges.size()) - 1; }

    /// Appends the glyphs, upright, with capitals `size` high and the baseline starting at `start`.
    void set(std::vector<InkShape>& shapes, Vec start, double size) const;
    /// Likewise, with the middle of the capitals at `center`.
    void set_centered(std::vector<InkShape>& shapes, Vec center, double size) const {
        set(shapes, center + Vec{-width(), 1} * (size / 2), size);
    }
};

/// Shapes text with HarfBuzz. Thread-safe.
class Font {
public:
    /// Each text is set in the first of `files` that has all its characters. The default font comes last.
    /// Throws InputError for a file that is no TrueType or OpenType font.
    Font(const std::vector<Path>& files, Storage& storage);
    ~Font();

    enum class Setting { plain, spaced_capitals };
    [[nodiscard]] TextLine shape(std::string_view text, Setting setting = Setting::plain) const;

private:
    class Typeface;
    std::vector<std::unique_ptr<Typeface>> faces_;
};

}  // namespace mapbake
