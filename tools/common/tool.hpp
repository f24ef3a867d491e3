#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/command_line.hpp"
#include "common/reporter.hpp"
#include "mapbake/compute/device.hpp"
#include "mapbake/formats/style_file.hpp"
#include "mapbake/io/deflate.hpp"
#include "mapbake/io/file.hpp"
#include "mapbake/journal/staged_step.hpp"

namespace mapbake::tools {

constexpr auto required = CommandLine::Need::required;

/// What every tool has: the shared options, messages, timings and exit statuses.
class Tool : public CommandLine {
public:
    Tool(const std::string& name, const std::string& summary, const std::vector<std::string>& examples);

    /// These add shared options that only some tools have.
    void add_output(const std::string& value, const std::string& help, Need need = required);
    /// The output is a PNG, so a name that promises another format is refused.
    void add_png_output(const std::string& help);
    void add_device();
    void add_compression();
    void add_style();

    /// Reads the command line, calls `work`, and turns what happens into messages and an exit status.
    int run(int argc, const char* const* argv, const std::function<void()>& work);

    /// Prints the warnings so far. With --strict, throws if there were any: call it before writing anything.
    void settle_warnings();
    /// Throws UsageError if `target` is one of `inputs`.
    static void keep_inputs(const Path& target, std::initializer_list<Path> inputs);
    /// Likewise for the output, and the files of a bake folder that later tools need.
    void keep_textures(const Path& folder) const;
    /// Whether the files `names` are kept from the last bake: see `StagedStep::keep_outputs`. Never, outside a bake.
    bool keep_outputs(std::uint64_t basis, std::span<const char* const> names);
    /// Ends a stage, for --timings.
    void lap(std::string_view stage);

    [[nodiscard]] bool is_strict() const { return is_strict_; }
    [[nodiscard]] std::string_view device_choice() const { return device_; }
    /// Says which device the kernels run on, once in a whole bake, and passes it on.
    std::unique_ptr<Device> announce(std::unique_ptr<Device> device);
    [[nodiscard]] Compression compression() const {
        return compression_ == "small" ? Compression::small : Compression::fast;
    }

    std::string output;
    std::string style = "political";
    /// What the depfile's rule is for, if not `output` or else the tool's name.
    std::vector<std::string> targets;
    Diagnostics diagnostics;
    Reporter reporter;

private:
    void add_shared_options();
    void work_alone(const std::function<void()>& work);
    /// Skips the work if the last bake's files are still good.
    void work_in_bake(const std::function<void()>& work);
    /// Whether there are any.
    bool report_kept(const std::vector<std::string>& names);
    int fail(Fault fault, const Location& where, std::string_view cause);

    std::string name_;
    std::string device_ = "auto";
    std::string compression_ = "fast";
    std::string depfile_;
    /// The hidden folder of the bake that this run is a step of, if any.
    std::string stage_;
    std::optional<StagedStep> step_;
    std::size_t warnings_ = 0;
    int threads_ = 0;
    bool writes_png_ = false;
    bool is_strict_ = false;
    bool is_quiet_ = false;
    bool is_verbose_ = false;
    bool has_timings_ = false;
    std::chrono::steady_clock::time_point lap_start_;
    /// Since then, for --timings.
    std::map<std::string_view, double> kernel_seconds_;
    std::mutex kernel_mutex_;
};

}  // namespace mapbake::tools
