#include "support.hpp"

#include <algorithm>
#include <random>

#include "mapbake/compute/host_device.hpp"
#include "mapbake/compute/opencl_device.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/io/png_writer.hpp"

namespace mapbake::test {

RunImage labels_from(int width, int height, const std::function<std::uint32_t(int, int)>& label) {
    RunImage image(width);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) image.append(x + 1, label(x, y));
    }
    return image;
}

RunImage labels_from(std::initializer_list<std::string_view> rows) {
    return labels_from(static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size()),
                       [&](int x, int y) { return static_cast<unsigned char>(rows.begin()[y][x]); });
}

RunImage random_labels(Dice& dice, int width, int height) {
    const int pattern = dice.roll(0, 3);
    const int count = dice.roll(2, 12);
    std::vector<std::pair<int, int>> sites(count);
    for (auto& site : sites) site = {dice.roll(0, width - 1), dice.roll(0, height - 1)};
    const int slope = dice.roll(-5, 5);
    return labels_from(width, height, [&](int x, int y) -> std::uint32_t {
        if (pattern == 0) return dice.roll(1, std::min(count, 4));
        if (pattern == 1) return dice.roll(0, width * height / count) == 0 ? dice.roll(2, 5) : 1;
        if (pattern == 2) return (x * slope + 3 * y + 100000) / (count * 2) % 3 + 1;
        const auto distance = [&](const auto& site) {
            return (site.first - x) * (site.first - x) + (site.second - y) * (site.second - y);
        };
        return static_cast<std::uint32_t>(std::ranges::min_element(sites, {}, distance) - sites.begin()) + 1;
    });
}

namespace {

/// Gets a GPU's large launches, which no other device of a machine without one does.
class HostAsGpu final : public Device {
public:
    HostAsGpu() : traits_(host_device().traits()) {
        traits_.name += " as a GPU";
        traits_.is_gpu = true;
    }

    [[nodiscard]] const DeviceTraits& traits() const override { return traits_; }
    std::unique_ptr<Queue> make_queue() override { return host_device().make_queue(); }

private:
    DeviceTraits traits_;
};

}  // namespace

const std::vector<std::unique_ptr<Device>>& all_devices() {
    // Never freed: a driver may be gone by the time that statics are.
    static const auto* const devices = [] {
        auto* found = new std::vector(all_host_devices());
        found->push_back(std::make_unique<HostAsGpu>());
        for (std::size_t index = 0; index < list_opencl_devices().size(); ++index)
            found->push_back(open_opencl_device(index));
        return found;
    }();
    return *devices;
}

Folder::Folder()
    : path_(std::filesystem::temp_directory_path() / ("mapbake-test-" + std::to_string(std::random_device()()))) {
    std::filesystem::create_directory(path_);
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

void Folder::write(std::string_view name, const RunImage& colors) const {
    write_png(path_ / name, to_picture(colors, PixelFormat::rgb8));
}

std::string codes_of(const Diagnostics& diagnostics) {
    std::vector<std::string> codes;
    for (const Warning& warning : diagnostics.warnings()) codes.emplace_back(warning.code);
    return join(codes, " ");
}

std::string error_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        Location where = error.where();
        where.file = Path(where.file).filename().string();
        return to_string(where) + ": " + error.what();
    }
    return "no error";
}

}  // namespace mapbake::test
