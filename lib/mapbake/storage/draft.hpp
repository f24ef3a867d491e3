#pragma once

#include <optional>
#include <string>

#include "mapbake/core/hash.hpp"
#include "mapbake/platform/files.hpp"
#include "mapbake/storage/output_file.hpp"

namespace mapbake {

/// A file's size, and a hash of it. The hash of a text leaves out carriage returns, since version control may change
/// its line ends, and that is no edit.
struct Fingerprint {
    std::uint64_t size = 0;
    std::uint64_t hash = 0;

    bool operator==(const Fingerprint&) const = default;
};

/// Nothing if there is no such file, or it cannot be read.
std::optional<Fingerprint> fingerprint_of_file(const Path& path);

/// The next content of a file, which keeps its old one until `place`, even if the process is killed.
class Draft final : public OutputFile {
public:
    /// `name` is how the user spelled `target`, which is absolute. The draft lies in the nearest folder that exists,
    /// under a name that starts with `prefix`.
    Draft(Path name, Path target, std::string_view prefix);
    /// A device, a pipe or `-`, which is written directly.
    explicit Draft(Path stream);

    [[nodiscard]] const Path& name() const { return name_; }
    /// Empty for a stream.
    [[nodiscard]] const Path& target() const { return target_; }
    /// These end the writing.
    [[nodiscard]] Fingerprint fingerprint();
    [[nodiscard]] bool equals_target();
    /// After this, only the renaming can fail.
    void close();
    /// The target's folder must exist.
    void place();

private:
    void append(std::span<const std::uint8_t> bytes) override;
    template <class Step>
    void attempt(const Step& step);

    Path name_;
    Path target_;
    bool is_text_ = false;
    std::optional<platform::WritableFile> file_;
    std::optional<Hasher> hasher_;
    Fingerprint fingerprint_;
    std::optional<bool> equals_target_;
};

}  // namespace mapbake
