#include "mapbake/journal/journal.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "mapbake/core/error.hpp"
#include "mapbake/core/hash.hpp"
#include "mapbake/core/words.hpp"

namespace mapbake {
namespace {

/// The file starts with a hash of the rest, from this seed. Another format takes another seed.
constexpr std::uint64_t journal_format = 2;
constexpr std::size_t word_bytes = sizeof(std::uint64_t);
constexpr std::array step_lists{&Step::programs, &Step::sources, &Step::taken, &Step::outputs};

void put_word(std::string& bytes, std::uint64_t word) {
    bytes.append(reinterpret_cast<const char*>(&word), word_bytes);
}

std::string_view take_bytes(std::string_view& rest, std::uint64_t count) {
    if (count > rest.size()) throw InputError({}, "the journal is truncated");
    const std::string_view bytes = rest.substr(0, count);
    rest.remove_prefix(count);
    return bytes;
}

std::uint64_t take_word(std::string_view& rest) {
    return word_at<std::uint64_t>(take_bytes(rest, word_bytes).data());
}

Step take_step(std::string_view& rest) {
    Step step{take_word(rest), take_word(rest), take_word(rest)};
    for (const auto list : step_lists) {
        for (std::uint64_t left = take_word(rest); left > 0; --left) {
            (step.*list)
                .push_back({static_cast<FileUse::Kind>(take_bytes(rest, 1)[0]),
                            std::string(take_bytes(rest, take_word(rest))), take_word(rest), take_word(rest)});
        }
    }
    // A bake deletes the outputs that it no longer makes, so they must not lead out of its folder.
    if (std::ranges::any_of(step.outputs, [](const FileUse& output) { return Path(output.path).has_parent_path(); }))
        throw InputError({}, "an output is outside the bake folder");
    return step;
}

}  // namespace

std::uint64_t Journal::hash_of(std::string_view name) const {
    for (const Step& step : steps) {
        const auto output = std::ranges::find(step.outputs, name, &FileUse::path);
        if (output != step.outputs.end()) return output->content;
    }
    return 0;
}

void save_journal(const Journal& journal, const Path& path) {
    std::string body;
    put_word(body, journal.key);
    for (const Step& step : journal.steps) {
        put_word(body, step.key);
        put_word(body, step.warnings);
        put_word(body, step.basis);
        for (const auto list : step_lists) {
            put_word(body, (step.*list).size());
            for (const FileUse& use : step.*list) {
                body += static_cast<char>(use.kind);
                put_word(body, use.path.size());
                body += use.path;
                put_word(body, use.stamp);
                put_word(body, use.content);
            }
        }
    }
    std::string head;
    put_word(head, hash_text(body, journal_format));
    write_file(path, head + body);
}

Journal load_journal(const Path& path) {
    if (!stamp_of(path.string())) return {};
    try {
        const std::string bytes = read_file(path.string());
        std::string_view rest = bytes;
        const std::uint64_t checksum = take_word(rest);
        if (checksum != hash_text(rest, journal_format)) return {};
        Journal journal{take_word(rest)};
        while (!rest.empty()) journal.steps.push_back(take_step(rest));
        return journal;
    } catch (const Error&) {
        return {};
    }
}

}  // namespace mapbake
