#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "mapbake/compute/device.hpp"
#include "mapbake/core/diagnostics.hpp"
#include "mapbake/core/numbers.hpp"
#include "mapbake/core/runs.hpp"
#include "mapbake/storage/output_set.hpp"

namespace mapbake::test {

/// Seeded, and the same on every platform.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(scramble(seed)) {}

    /// From `least` to `most`, both included.
    int roll(int least, int most) {
        return least + static_cast<int>(scramble(state_++) % static_cast<unsigned>(most - least + 1));
    }

private:
    std::uint64_t state_;
};

RunImage labels_from(int width, int height, const std::function<std::uint32_t(int x, int y)>& label);
/// Each character is a label.
RunImage labels_from(std::initializer_list<std::string_view> rows);
/// By turns: pure noise, blobs, specks on a plain, and stripes. Labels run from 1.
RunImage random_labels(Dice& dice, int width, int height);

/// The host with each set of instructions that it has, the host posing as a GPU, and every OpenCL device.
const std::vector<std::unique_ptr<Device>>& all_devices();

/// A folder that is removed with this object.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    Path operator/(std::string_view name) const { return path_ / name; }
    [[nodiscard]] const Path& path() const { return path_; }
    void write(std::string_view name, std::string_view content) const { write_file(path_ / name, content); }
    /// The labels are packed colours.
    void write(std::string_view name, const RunImage& colors) const;

private:
    Path path_;
};

inline Storage& disk() {
    return Storage::unrecorded();
}

/// The warnings' codes, with spaces between them.
std::string codes_of(const Diagnostics& diagnostics);

/// What `work` throws, as `name:line:column: cause` with the file's folder left out; or "no error".
std::string error_of(const std::function<void()>& work);

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

}  // namespace mapbake::test
