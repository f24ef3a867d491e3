#include "common/tool.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <filesystem>
#include <utility>

#include "common/process.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/folder/file_names.hpp"
#include "mapbake/io/depfile.hpp"
#include "mapbake/io/file.hpp"

namespace mapbake::tools {
namespace {

void check_png_name(const Path& path) {
    const std::string extension = to_lower(path.extension().string());
    for (const char* other :
         {".bmp", ".csv", ".dds", ".gif", ".jpeg", ".jpg", ".json", ".pdf", ".svg", ".tga", ".tif", ".tiff", ".webp"}) {
        if (extension == other)
            throw UsageError(fmt::format("this command writes PNG, so its output should not end in {}", other));
    }
}

}  // namespace

Tool::Tool(const std::string& name, const std::string& summary, const std::vector<std::string>& examples)
    : CommandLine(name, summary, examples), reporter("mapbake " + name), name_(name) {}

void Tool::add_output(const std::string& value, const std::string& help, Need need) {
    text("-o,--output", value, output, help, need);
}

void Tool::add_png_output(const std::string& help) {
    add_output("FILE", help);
    writes_png_ = true;
}

void Tool::add_device() {
    text("--device", "DEVICE", device_, "auto (default), host, or an index or name from 'mapbake devices'");
}

void Tool::add_compression() {
    choice("--compression", {"fast", "small"}, compression_, "How hard to compress PNG files (default: fast)");
}

void Tool::add_style() {
    text("--style", "STYLE", style, "political (default), atlas, outline, flat, or a TOML file");
}

void Tool::add_shared_options() {
    section("");
    text("--bake-stage", "DIR", stage_, "");
    section(shared_heading);
    integer("--threads", "N", threads_, 0, 256, "How many threads to use (default: one for each core, up to 16)");
    flag("--strict", is_strict_, "Fail on any warning, and write nothing");
    text("--depfile", "FILE", depfile_, "Write a Make rule that lists every file read");
    flag("--timings", has_timings_, "Print how long each stage took");
    flag("-q,--quiet", is_quiet_, "Print errors only");
    flag("-v,--verbose", is_verbose_, "Print every warning, and more about the work");
}

int Tool::run(int argc, const char* const* argv, const std::function<void()>& work) {
    try {
        prepare_process();
        add_shared_options();
        if (!parse(argc, argv)) return 0;
        if (is_quiet_ || is_verbose_) reporter.set_verbosity(is_verbose_ ? Verbosity::verbose : Verbosity::quiet);
        if (writes_png_) check_png_name(output);
        set_thread_count(threads_);
        lap_start_ = std::chrono::steady_clock::now();
        stage_.empty() ? work_alone(work) : work_in_bake(work);
        if (std::fflush(stdout) != 0) throw SystemError({}, "cannot write to standard output");
        return 0;
    } catch (const Error& error) {
        return fail(error.fault(), error.where(), error.what());
    } catch (const std::bad_alloc&) {
        return fail(Fault::system, {}, "out of memory");
    } catch (const std::exception& error) {
        return fail(Fault::system, {}, error.what());
    }
}

void Tool::work_alone(const std::function<void()>& work) {
    if (!depfile_.empty()) start_file_log();
    work();
    settle_warnings();
    if (depfile_.empty()) return;
    const std::vector<FileUse> uses = finish_file_log();
    if (targets.empty()) targets = {output.empty() ? name_ : output};
    write_depfile(depfile_, dependency_rule(targets, uses), uses);
    // Writing into a folder that was read makes that folder newer than the targets, and Make would never settle.
    for (const std::string& target : targets) touch(target);
}

void Tool::work_in_bake(const std::function<void()>& work) {
    step_.emplace(Staging(stage_), settings());
    if (report_kept(step_->reuse())) return;
    step_->start();
    work();
    settle_warnings();
    step_->finish(warnings_);
}

bool Tool::keep_outputs(std::uint64_t basis, std::span<const char* const> names) {
    return step_ && report_kept(step_->keep_outputs(basis, names));
}

bool Tool::report_kept(const std::vector<std::string>& names) {
    if (!names.empty()) reporter.detail("kept " + join(names, ", "));
    return !names.empty();
}

int Tool::fail(Fault fault, const Location& where, std::string_view cause) {
    reporter.warnings(diagnostics.warnings(), false);
    reporter.error(where, cause);
    return static_cast<int>(fault);
}

void Tool::settle_warnings() {
    const Diagnostics settled = std::exchange(diagnostics, {});
    reporter.warnings(settled.warnings(), is_strict_);
    warnings_ += settled.warnings().size();
    if (is_strict_ && !settled.warnings().empty())
        throw InputError({}, fmt::format("--strict fails on {}", counted(settled.warnings().size(), "warning")));
}

void Tool::keep_inputs(const Path& target, std::initializer_list<Path> inputs) {
    for (const Path& input : inputs) {
        if (std::error_code absent; std::filesystem::equivalent(target, input, absent)) throw overwrite_error(input);
    }
}

void Tool::keep_textures(const Path& folder) const {
    using namespace file_names;
    keep_inputs(output,
                {folder / world, folder / lookup, folder / color_map, folder / region_map, folder / province_field,
                 folder / region_field, folder / mask, folder / stripe_map, folder / river_map, folder / heights});
}

void Tool::lap(std::string_view stage) {
    const auto now = std::chrono::steady_clock::now();
    if (has_timings_) reporter.timing(stage, std::chrono::duration<double>(now - lap_start_).count());
    const std::lock_guard lock(kernel_mutex_);
    for (const auto& [kernel, seconds] : std::exchange(kernel_seconds_, {}))
        reporter.timing(fmt::format("of that, the kernel {}", kernel), seconds);
    lap_start_ = now;
}

std::unique_ptr<Device> Tool::announce(std::unique_ptr<Device> device) {
    const std::string& name = device->traits().name;
    if (!step_ || step_->is_first_with(name)) reporter.note("the kernels run on " + name);
    if (has_timings_) {
        device->on_kernel_done = [this](std::string_view kernel, double seconds) {
            const std::lock_guard lock(kernel_mutex_);
            kernel_seconds_[kernel] += seconds;
        };
    }
    lap("open the device");
    return device;
}

}  // namespace mapbake::tools
