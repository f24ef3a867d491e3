#include "mapbake/storage/draft.hpp"

#include <fmt/core.h>

#include <atomic>
#include <cstring>
#include <random>
#include <utility>

#include "mapbake/core/error.hpp"
#include "mapbake/storage/file_use.hpp"

namespace mapbake {
namespace {

bool is_text(const Path& path) {
    const Path extension = path.extension();
    return extension != ".png" && extension != ".apng" && extension != ".bmp" && extension != ".glb";
}

void add_to_hash(Hasher& hasher, std::span<const std::uint8_t> bytes, bool as_text) {
    while (as_text && !bytes.empty()) {
        const auto* found = static_cast<const std::uint8_t*>(std::memchr(bytes.data(), '\r', bytes.size()));
        if (found == nullptr) break;
        hasher.add(bytes.first(found - bytes.data()));
        bytes = bytes.subspan(found - bytes.data() + 1);
    }
    hasher.add(bytes);
}

Path draft_path(Path target, std::string_view prefix) {
    static const unsigned process_mark = std::random_device()();
    static std::atomic<unsigned> serial = 0;
    do {
        target = target.parent_path();
    } while (target.has_relative_path() && platform::status_of(target).type == FileType::missing);
    return target / fmt::format("{}{:08x}-{}.tmp", prefix, process_mark, serial++);
}

}  // namespace

std::optional<Fingerprint> fingerprint_of_file(const Path& path) {
    // The first exception of a process takes as long as hashing a few megabytes.
    if (platform::status_of(path).type != FileType::file) return std::nullopt;
    try {
        const auto file = Storage::unrecorded().open(path);
        Hasher hasher;
        for_each_piece(*file, [&, as_text = is_text(path)](auto piece) { add_to_hash(hasher, piece, as_text); });
        return Fingerprint{file->size(), hasher.hash()};
    } catch (const Error&) {
        return std::nullopt;
    }
}

template <class Step>
void Draft::attempt(const Step& step) {
    try {
        step();
    } catch (const std::system_error& error) {
        throw SystemError({name_.string()}, "cannot write this file: " + error.code().message());
    }
}

Draft::Draft(Path name, Path target, std::string_view prefix)
    : name_(std::move(name)), target_(std::move(target)), is_text_(is_text(target_)), hasher_(std::in_place) {
    attempt([&] { file_.emplace(draft_path(target_, prefix), target_); });
}

Draft::Draft(Path stream) : name_(std::move(stream)) {
    attempt([&] { file_.emplace(name_); });
}

void Draft::append(std::span<const std::uint8_t> bytes) {
    if (hasher_) add_to_hash(*hasher_, bytes, is_text_);
    fingerprint_.size += bytes.size();
    attempt([&] { file_->write(bytes); });
}

Fingerprint Draft::fingerprint() {
    if (hasher_) fingerprint_.hash = std::exchange(hasher_, std::nullopt)->hash();
    return fingerprint_;
}

bool Draft::equals_target() {
    if (!equals_target_) {
        equals_target_ = std::cmp_equal(platform::status_of(target_).size, fingerprint().size) &&
                         fingerprint_of_file(target_) == fingerprint();
    }
    return *equals_target_;
}

void Draft::close() {
    static_cast<void>(fingerprint());
    attempt([&] { file_->close(); });
}

void Draft::place() {
    attempt([&] { file_->move_to(target_); });
}

}  // namespace mapbake
