#include "mapbake/series/series_folder.hpp"

#include "mapbake/io/png_mark.hpp"
#include "mapbake/storage/file_use.hpp"

namespace mapbake {
namespace {

bool starts_with(const Path& path, std::string_view start) {
    return ends_of_file(path, start.size()).head == start;
}

Mark mark_of_series_file(const Path& folder, const std::string& name) {
    const auto likely_if = [](bool is_so) { return is_so ? Mark::likely : Mark::none; };
    if (name == frame_table_name)
        return likely_if(starts_with(folder / name, std::string(frame_table_start) + "frame-0"));
    // Leaflet's files are the job's own if the page beside them is.
    if (name == tile_page_name || name == "leaflet.js" || name == "leaflet.css")
        return likely_if(starts_with(folder / tile_page_name, tile_page_start));
    const PngMark mark = png_mark_at(folder / name);
    if (mark.is_animation) return mark.has_our_ending ? Mark::certain : Mark::none;
    // One that was cut short is drawn again.
    return mark.notes.contains(drawn_note) && (mark.has_our_ending || !mark.is_whole) ? Mark::certain : Mark::none;
}

FolderRules series_rules(std::string_view author, std::string_view record, bool is_forced) {
    return {.author = author,
            .record = record,
            .mark_of = mark_of_series_file,
            .is_shared = true,
            .is_forced = is_forced,
            .fault = Fault::usage};
}

}  // namespace

FolderRules tile_folder_rules(bool is_forced) {
    return series_rules("tiles", ".mapbake-tiles", is_forced);
}

FolderRules frame_folder_rules(bool is_forced) {
    return series_rules("timelapse", ".mapbake-frames", is_forced);
}

FolderRules animation_folder_rules(bool is_forced) {
    return series_rules("timelapse", "", is_forced);
}

std::string drawn_at(const OutputFolder& folder, const std::string& name) {
    const PngMark mark = png_mark_at(folder.path() / name);
    return mark.is_whole ? std::string(note(mark.notes, drawn_note)) : "";
}

}  // namespace mapbake
