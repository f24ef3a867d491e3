#include "mapbake/folder/folder_rules.hpp"

#include "mapbake/folder/file_names.hpp"
#include "mapbake/folder/journal.hpp"
#include "mapbake/io/png_mark.hpp"

namespace mapbake {
namespace {

bool starts_as_our_text(const Path& path, std::string_view name) {
    std::string head = ends_of_file(path, 512).head;
    std::erase(head, '\r');
    if (name == file_names::world) return head.starts_with("{\n  \"format\": 1,\n  \"game\": ");
    if (name == file_names::borders) return head.starts_with("{\n  \"format\": 1,\n  \"width\": ");
    return name == file_names::svg &&
           head.find(R"( stroke-linejoin="round" stroke-linecap="round" stroke-width="0">)") != std::string::npos;
}

Mark mark_of_baked_file(const Path& folder, const std::string& name) {
    if (!name.ends_with(".png")) return starts_as_our_text(folder / name, name) ? Mark::likely : Mark::none;
    const PngMark mark = png_mark_at(folder / name);
    // The heights may be a copy of the user's own PNG, with a note added.
    if (!mark.notes.empty() && name == file_names::heights) return Mark::presumed;
    if (!mark.notes.empty()) return mark.has_our_ending ? Mark::certain : Mark::likely;
    // The mask and the maps have no notes, and any other picture that mapbake drew could pass for them.
    const auto has_notes = [&](const char* texture) { return !png_mark_at(folder / texture).notes.empty(); };
    return mark.has_our_ending && (has_notes(file_names::lookup) || has_notes(file_names::color_map)) ? Mark::presumed
                                                                                                      : Mark::none;
}

/// Up to release 0.3.0 the journal was the record.
FileRecord record_from_journal(const Path& folder) {
    FileRecord record;
    for (const auto& [name, hash] : load_journal(folder).outputs) record.add(name, hash_to_string(hash));
    return record;
}

}  // namespace

FolderRules bake_folder_rules(bool is_forced) {
    return {.author = "mapbake",
            .record = file_names::record,
            .mark_of = mark_of_baked_file,
            .older_record = record_from_journal,
            .sets_edits_aside = true,
            .is_forced = is_forced};
}

}  // namespace mapbake
