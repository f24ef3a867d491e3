#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "common/command_line.hpp"
#include "common/reporter.hpp"
#include "mapbake/compute/device.hpp"
#include "mapbake/io/deflate.hpp"
#include "mapbake/model/style.hpp"
#include "mapbake/storage/output_folder.hpp"

namespace mapbake::tools {

constexpr auto required = CommandLine::Need::required;

/// What every tool has: the shared options, its inputs and outputs, messages, timings and exit statuses.
class Tool : public CommandLine {
public:
    Tool(const std::string& name, const std::string& summary, const std::vector<std::string>& examples);

    /// These add shared options that only some tools have.
    void add_output(const std::string& value, const std::string& help, Need need = required);
    /// The output is a PNG, so a name that promises another format is refused.
    void add_png_output(const std::string& help);
    /// For the tools whose one file belongs in a bake folder.
    void add_no_clobber();
    void add_force(const std::string& help = "Also replace files that this command did not write");
    void add_device();
    void add_compression();
    void add_style();

    /// Reads the command line, calls `work`, commits its outputs, and turns what happens into messages and an exit
    /// status. If another program changes a file that `work` updates, it is called again.
    int run(int argc, const char* const* argv, const std::function<void()>& work);

    /// Whatever is read through this is in the depfile, and safe from the outputs.
    [[nodiscard]] Storage& storage() { return *storage_; }
    [[nodiscard]] OutputSet& outputs() { return *outputs_; }
    /// The file that -o names.
    OutputFile& open_output();
    /// For a tool that has something to say afterwards.
    void commit();

    /// Prints the warnings so far. With --strict, throws if there were any.
    void settle_warnings();
    /// Ends a stage, for --timings.
    void lap(std::string_view stage);

    [[nodiscard]] Style load_style();
    /// `gpu_saving` is as `choose_device` takes it.
    std::unique_ptr<Device> open_device(double gpu_saving = 0);
    /// Names a device if that is of interest, and times its kernels.
    void watch(Device& device);
    /// Says where edited outputs were put.
    void report_set_aside(const std::vector<std::pair<Path, Path>>& files);

    [[nodiscard]] bool is_strict() const { return is_strict_; }
    [[nodiscard]] bool is_verbose() const { return is_verbose_; }
    [[nodiscard]] bool is_forced() const { return is_forced_; }
    [[nodiscard]] Compression compression() const {
        return compression_ == "small" ? Compression::small : Compression::fast;
    }

    std::string output;
    /// Whether the output is a bake folder's file, which is replaced only if mapbake wrote it.
    bool is_no_clobber = false;
    /// Other runs may then be changing them too, so a failure on inputs that have since changed is tried again.
    bool updates_inputs = false;
    std::string style = "political";
    std::string device_choice = "auto";
    std::string depfile;
    /// What the depfile's rule is for, if not `output` or else the tool's name.
    std::vector<std::string> targets;
    Diagnostics diagnostics;
    Reporter reporter;

private:
    void add_shared_options();
    void run_until_no_conflict(const std::function<void()>& work);
    int fail(const Error& error);

    std::string name_;
    std::string compression_ = "fast";
    std::unique_ptr<Storage> storage_;
    std::unique_ptr<OutputSet> outputs_;
    std::string named_device_;
    int threads_ = 0;
    bool writes_png_ = false;
    bool is_forced_ = false;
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
