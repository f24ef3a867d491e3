#include "mapbake/ink/font.hpp"

#include <harfbuzz/hb-ot.h>
#include <harfbuzz/hb.h>
#include <unicase.h>
#include <unictype.h>
#include <unistr.h>

#include <array>
#include <cstdlib>
#include <mutex>
#include <unordered_map>

#include "mapbake/core/error.hpp"

namespace mapbake {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// Composed, since fonts draw their own accented letters better than a letter and a mark.
std::string in_capitals(std::string_view text) {
    std::size_t size = 0;
    const Owned<void> bytes(u8_toupper(reinterpret_cast<const std::uint8_t*>(text.data()), text.size(), nullptr,
                                       UNINORM_NFC, nullptr, &size),
                            std::free);
    return bytes ? std::string(static_cast<const char*>(bytes.get()), size) : std::string(text);
}

/// Takes a glyph from HarfBuzz, whose y grows upwards.
struct GlyphPen {
    Outline outline;
    double scale = 1;

    [[nodiscard]] Vec at(float x, float y) const { return Vec{x, -y} * scale; }

    static hb_draw_funcs_t* functions() {
        static const Owned<hb_draw_funcs_t> shared = [] {
            Owned<hb_draw_funcs_t> funcs(hb_draw_funcs_create(), hb_draw_funcs_destroy);
            hb_draw_funcs_set_move_to_func(funcs.get(), &add<&Outline::move_to>, nullptr, nullptr);
            hb_draw_funcs_set_line_to_func(funcs.get(), &add<&Outline::line_to>, nullptr, nullptr);
            hb_draw_funcs_set_cubic_to_func(funcs.get(), &add_curve, nullptr, nullptr);
            return funcs;
        }();
        return shared.get();
    }

    template <void (Outline::*Step)(Vec)>
    static void add(hb_draw_funcs_t* /*funcs*/, void* data, hb_draw_state_t* /*state*/, float x, float y,
                    void* /*user*/) {
        auto& pen = *static_cast<GlyphPen*>(data);
        (pen.outline.*Step)(pen.at(x, y));
    }

    static void add_curve(hb_draw_funcs_t* /*funcs*/, void* data, hb_draw_state_t* /*state*/, float x1, float y1,
                          float x2, float y2, float x, float y, void* /*user*/) {
        auto& pen = *static_cast<GlyphPen*>(data);
        pen.outline.curve_to(pen.at(x1, y1), pen.at(x2, y2), pen.at(x, y));
    }
};

}  // namespace

class Font::Typeface {
public:
    Typeface(const Path& path, Storage& storage) : bytes_(storage.read(path)), font_(nullptr, hb_font_destroy) {
        const Owned<hb_blob_t> blob(hb_blob_create(bytes_.data(), static_cast<unsigned>(bytes_.size()),
                                                   HB_MEMORY_MODE_READONLY, nullptr, nullptr),
                                    hb_blob_destroy);
        const Owned<hb_face_t> face(hb_face_create(blob.get(), 0), hb_face_destroy);
        if (hb_face_get_glyph_count(face.get()) == 0)
            throw InputError({path.string()}, "this is not a TrueType or OpenType font");
        font_.reset(hb_font_create(face.get()));
        hb_codepoint_t h = 0;
        hb_glyph_extents_t extents{};
        if (hb_font_get_nominal_glyph(font_.get(), 'H', &h) != 0) hb_font_get_glyph_extents(font_.get(), h, &extents);
        scale_ = 1 / (extents.y_bearing > 0 ? extents.y_bearing : 0.7 * hb_face_get_upem(face.get()));
    }

    TextLine shape(std::string_view text, Setting setting) {
        thread_local const Owned<hb_buffer_t> buffer(hb_buffer_create(), hb_buffer_destroy);
        hb_buffer_clear_contents(buffer.get());
        hb_buffer_add_utf8(buffer.get(), text.data(), static_cast<int>(text.size()), 0, -1);
        // Or HarfBuzz would take the language from the locale.
        hb_buffer_set_language(buffer.get(), hb_language_from_string("und", -1));
        hb_buffer_guess_segment_properties(buffer.get());
        TextLine line{.is_joined = joins_letters(hb_buffer_get_script(buffer.get()))};
        const std::array<hb_feature_t, 2> apart{{{HB_TAG('l', 'i', 'g', 'a'), 0, 0, HB_FEATURE_GLOBAL_END},
                                                 {HB_TAG('c', 'a', 's', 'e'), 1, 0, HB_FEATURE_GLOBAL_END}}};
        hb_shape(font_.get(), buffer.get(), apart.data(), setting == Setting::plain || line.is_joined ? 0 : 2);
        if (hb_buffer_get_direction(buffer.get()) == HB_DIRECTION_RTL) turn_numbers_around(buffer.get(), text);
        unsigned count = 0;
        const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
        const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
        const std::lock_guard lock(mutex_);
        for (unsigned i = 0; i < count; ++i) {
            if (i == 0 || infos[i].cluster != infos[i - 1].cluster) line.edges.push_back(line.edges.back());
            const Vec at{line.edges.back() + places[i].x_offset * scale_, -places[i].y_offset * scale_};
            line.edges.back() += places[i].x_advance * scale_;
            // Or spaced words would run together.
            if (setting == Setting::spaced_capitals && text[infos[i].cluster] == ' ') line.edges.back() += 0.2;
            if (infos[i].codepoint == 0) {
                line.missing += first_character(text.substr(infos[i].cluster));
            } else if (const OutlinePtr& outline = outline_of(infos[i].codepoint); !outline->box().is_empty()) {
                line.glyphs.push_back({outline, at, line.letters() - 1});
                line.box.add(outline->box().moved(at));
            }
        }
        return line;
    }

private:
    static bool joins_letters(hb_script_t script) {
        constexpr std::array joined{HB_SCRIPT_ARABIC,     HB_SCRIPT_SYRIAC,  HB_SCRIPT_MONGOLIAN, HB_SCRIPT_NKO,
                                    HB_SCRIPT_DEVANAGARI, HB_SCRIPT_BENGALI, HB_SCRIPT_GURMUKHI};
        return std::ranges::find(joined, script) != joined.end();
    }

    /// Digits run from the left in every script.
    static void turn_numbers_around(hb_buffer_t* buffer, std::string_view text) {
        unsigned count = 0;
        const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
        for (unsigned start = 0, end = 0; start < count; start = ++end) {
            while (end < count && uc_decimal_value(first_character(text.substr(infos[end].cluster))) >= 0) ++end;
            hb_buffer_reverse_range(buffer, start, end);
        }
    }

    static char32_t first_character(std::string_view text) {
        ucs4_t character = 0;
        u8_mbtouc(&character, reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
        return character;
    }

    const OutlinePtr& outline_of(hb_codepoint_t glyph) {
        OutlinePtr& known = outlines_[glyph];
        if (known) return known;
        GlyphPen pen{.scale = scale_};
#if HB_VERSION_ATLEAST(7, 0, 0)
        hb_font_draw_glyph(font_.get(), glyph, GlyphPen::functions(), &pen);
#else
        hb_font_get_glyph_shape(font_.get(), glyph, GlyphPen::functions(), &pen);
#endif
        return known = share(std::move(pen.outline));
    }

    std::string bytes_;
    Owned<hb_font_t> font_;
    double scale_ = 1;
    std::mutex mutex_;
    std::unordered_map<hb_codepoint_t, OutlinePtr> outlines_;
};

void TextLine::set(std::vector<InkShape>& shapes, Vec start, double size) const {
    for (const Glyph& glyph : glyphs) shapes.push_back({glyph.outline, {start + glyph.at * size, {size, 0}}});
}

Font::Font(const std::vector<Path>& files, Storage& storage) {
    for (const Path& file : files) faces_.push_back(std::make_unique<Typeface>(file, storage));
    if (files.empty() || storage.exists(MAPBAKE_FONT))
        faces_.push_back(std::make_unique<Typeface>(MAPBAKE_FONT, storage));
}

Font::~Font() = default;

TextLine Font::shape(std::string_view text, Setting setting) const {
    std::string typed(text);
    std::ranges::replace_if(
        typed, [](unsigned char c) { return c < ' '; }, ' ');
    std::optional<TextLine> best;
    // Some alphabets have capitals that few fonts do, so the name as it was typed is tried too.
    for (const std::string& shown : {setting == Setting::plain ? typed : in_capitals(typed), typed}) {
        for (const auto& face : faces_) {
            TextLine line = face->shape(shown, setting);
            if (line.missing.empty()) return line;
            if (!best || line.missing.size() < best->missing.size()) best = std::move(line);
        }
    }
    return *best;
}

}  // namespace mapbake
