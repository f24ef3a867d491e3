#include "mapbake/series/shard.hpp"

#include <fmt/core.h>

#include "mapbake/core/error.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/io/image_file.hpp"

namespace mapbake {
namespace {

void refuse_to_replace(const Path& path, const SeriesOptions& options) {
    if (options.is_forced) return;
    throw UsageError(
        fmt::format("that would overwrite {}, which this command did not write: choose another -o, or give --force",
                    path.string()));
}

}  // namespace

std::string drawn_at(const Path& path, const SeriesOptions& options) {
    const auto notes = notes_at(path);
    if (notes && !notes->contains(drawn_note)) refuse_to_replace(path, options);
    return notes ? std::string(note(*notes, drawn_note)) : "";
}

void claim_text_file(const Path& path, std::string_view start, const SeriesOptions& options) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return;
    const InputFile file(path.string(), InputFile::Logged::no);
    std::vector<std::uint8_t> head(std::min<std::uint64_t>(file.size(), start.size()));
    file.read(0, head);
    if (std::string(head.begin(), head.end()) != start) refuse_to_replace(path, options);
}

void remove_if_ours(const Path& path) {
    // Another shard may be doing the same.
    if (std::error_code ignored; notes_at(path).value_or(ImageNotes()).contains(drawn_note))
        std::filesystem::remove(path, ignored);
}

Shard parse_shard(std::string_view text) {
    std::string_view rest = text;
    const std::int64_t number = parse_integer(trim(take_until(rest, '/'))).value_or(0);
    const std::int64_t count = parse_integer(trim(rest)).value_or(0);
    if (number < 1 || number > count || count > 1'000'000)
        throw UsageError(fmt::format("'{}' is not a shard: write K/N with K from 1 to N, as in 2/4", text));
    return {static_cast<int>(number), static_cast<int>(count)};
}

}  // namespace mapbake
