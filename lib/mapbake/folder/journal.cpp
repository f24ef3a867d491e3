#include "mapbake/folder/journal.hpp"

#include <atomic>

#include "mapbake/core/error.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/core/words.hpp"
#include "mapbake/folder/file_names.hpp"
#include "mapbake/storage/draft.hpp"

namespace mapbake {
namespace {

/// The file starts with a hash of the rest, whose seed tells the format.
constexpr std::uint64_t journal_format = 3;
constexpr std::uint64_t journal_format_of_0_3 = 2;

void put_word(std::string& bytes, std::uint64_t word) {
    bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
}

void put_text(std::string& bytes, std::string_view text) {
    put_word(bytes, text.size());
    bytes += text;
}

std::string_view take_bytes(std::string_view& rest, std::uint64_t count) {
    if (count > rest.size()) throw InputError({}, "the journal is truncated");
    const std::string_view bytes = rest.substr(0, count);
    rest.remove_prefix(count);
    return bytes;
}

std::uint64_t take_word(std::string_view& rest) {
    return word_at<std::uint64_t>(take_bytes(rest, sizeof(std::uint64_t)).data());
}

std::string take_text(std::string_view& rest) {
    return std::string(take_bytes(rest, take_word(rest)));
}

void take_uses(std::string_view& rest, std::vector<FileUse>& uses) {
    for (std::uint64_t left = take_word(rest); left > 0; --left) {
        uses.push_back(
            {static_cast<FileUse::Kind>(take_bytes(rest, 1)[0]), take_text(rest), take_word(rest), take_word(rest)});
    }
}

Journal decode_journal(std::string_view rest) {
    Journal journal{take_word(rest), take_word(rest), take_text(rest), take_text(rest)};
    take_uses(rest, journal.sources);
    while (!rest.empty()) journal.outputs.push_back({take_text(rest), take_word(rest)});
    return journal;
}

/// A key, and for each tool three words and four lists: its program, sources, intermediate files and outputs.
Journal decode_journal_of_0_3(std::string_view rest) {
    Journal journal;
    std::vector<FileUse> others;
    std::vector<FileUse> outputs;
    for (take_word(rest); !rest.empty();) {
        take_bytes(rest, 3 * sizeof(std::uint64_t));
        for (auto* list : {&others, &journal.sources, &others, &outputs}) take_uses(rest, *list);
    }
    for (FileUse& output : outputs) journal.outputs.push_back({std::move(output.path), output.content});
    return journal;
}

}  // namespace

std::string encode_journal(const Journal& journal) {
    std::string body;
    put_word(body, journal.key);
    put_word(body, journal.warnings);
    put_text(body, journal.working_folder);
    put_text(body, journal.folder);
    put_word(body, journal.sources.size());
    for (const FileUse& use : journal.sources) {
        body += static_cast<char>(use.kind);
        put_text(body, use.path);
        put_word(body, use.stamp);
        put_word(body, use.content);
    }
    for (const auto& [name, hash] : journal.outputs) {
        put_text(body, name);
        put_word(body, hash);
    }
    std::string head;
    put_word(head, hash_text(body, journal_format));
    return head + body;
}

Journal load_journal(const Path& folder) {
    const std::string bytes = ends_of_file(folder / file_names::journal, SIZE_MAX).head;
    if (bytes.empty()) return {};
    try {
        std::string_view rest = bytes;
        const std::uint64_t checksum = take_word(rest);
        if (checksum == hash_text(rest, journal_format)) return decode_journal(rest);
        return checksum == hash_text(rest, journal_format_of_0_3) ? decode_journal_of_0_3(rest) : Journal();
    } catch (const InputError&) {
        return {};
    }
}

bool is_intact(const Journal& journal, const Path& folder) {
    std::atomic<bool> is_same = true;
    for_each_in_batches(journal.sources.size(), [&](std::size_t index, int /*worker*/) {
        if (is_same && !is_unchanged(journal.sources[index])) is_same = false;
    });
    // An output's stamp proves nothing, since it changes last of all, when the file is moved in.
    parallel_for(static_cast<int>(journal.outputs.size()), [&](int index, int /*worker*/) {
        const auto& [name, hash] = journal.outputs[index];
        if (is_same && fingerprint_of_file(folder / name).value_or(Fingerprint()).hash != hash) is_same = false;
    });
    return is_same;
}

}  // namespace mapbake
