#include "common/tool.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "mapbake/compute/choose_device.hpp"
#include "mapbake/core/interruption.hpp"
#include "mapbake/core/parallel.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/folder/folder_rules.hpp"
#include "mapbake/folder/recorded_sources.hpp"
#include "mapbake/formats/style_file.hpp"
#include "mapbake/platform/process.hpp"
#include "mapbake/storage/depfile.hpp"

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

/// A file that could not be opened has no version to compare.
bool has_changed(const FileUse& use) {
    return (use.stamp != 0 || use.content != 0) && !is_unchanged(use);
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

void Tool::add_no_clobber() {
    flag("--no-clobber", is_no_clobber, "The output is a bake folder's file: replace it only if mapbake wrote it");
    reporter.advise("file-in-the-way", "move it away, or choose another -o");
}

void Tool::add_force(const std::string& help) {
    flag("--force", is_forced_, help);
}

void Tool::add_device() {
    text("--device", "DEVICE", device_choice, "auto (default), host, or an index or name from 'mapbake devices'");
}

void Tool::add_compression() {
    choice("--compression", {"fast", "small"}, compression_, "How hard to compress PNG files (default: fast)");
}

void Tool::add_style() {
    text("--style", "STYLE", style, "political (default), atlas, outline, flat, or a TOML file");
}

void Tool::add_shared_options() {
    section("Shared options");
    integer("--threads", "N", threads_, 0, 256, "How many threads to use (default: one for each core, up to 16)");
    flag("--strict", is_strict_, "Fail on any warning, and write nothing");
    text("--depfile", "FILE", depfile, "Write a Make rule that lists every file read");
    flag("--timings", has_timings_, "Print how long each stage took");
    flag("-q,--quiet", is_quiet_, "Print errors only");
    flag("-v,--verbose", is_verbose_, "Print every warning, and more about the work");
}

int Tool::run(int argc, const char* const* argv, const std::function<void()>& work) {
    int status = 0;
    try {
        platform::prepare_process();
        add_shared_options();
        if (!parse(argc, argv)) return 0;
        if (is_quiet_ || is_verbose_) reporter.set_verbosity(is_verbose_ ? Verbosity::verbose : Verbosity::quiet);
        if (writes_png_) check_png_name(output);
        set_thread_count(threads_);
        lap_start_ = std::chrono::steady_clock::now();
        run_until_no_conflict(work);
        if (std::fflush(stdout) != 0) throw SystemError({}, "cannot write to standard output");
    } catch (const Error& error) {
        status = fail(error);
    } catch (const std::bad_alloc&) {
        status = fail(SystemError({}, "out of memory"));
    } catch (const std::exception& error) {
        status = fail(SystemError({}, error.what()));
    } catch (const Interrupted&) {
        status = static_cast<int>(Fault::system);
    }
    outputs_.reset();
    platform::exit_if_interrupted();
    return status;
}

void Tool::run_until_no_conflict(const std::function<void()>& work) {
    // Each conflict means that another run has finished.
    for (int attempts = 1000;; --attempts) {
        outputs_.reset();
        storage_ = std::make_unique<Storage>(updates_inputs ? Storage::Record::versions : Storage::Record::names);
        outputs_ = std::make_unique<OutputSet>(*storage_, RecordedSources(*storage_));
        try {
            work();
            return commit();
        } catch (const OutputSet::Conflict&) {
            if (attempts == 0) throw;
        } catch (const InputError&) {
            if (attempts == 0 || !updates_inputs || std::ranges::none_of(storage_->uses(), has_changed)) throw;
        }
        diagnostics = {};
    }
}

OutputFile& Tool::open_output() {
    if (!is_no_clobber || output == "-") return outputs_->open(output);
    FolderRules rules = bake_folder_rules(is_forced_);
    rules.is_shared = true;
    const Path path = output;
    OutputFolder& folder = outputs_->folder(path.parent_path(), std::move(rules));
    folder.check(path.filename().string());
    return folder.open(path.filename().string());
}

void Tool::commit() {
    if (!outputs_) return;
    settle_warnings();
    const std::vector<std::string> made = targets.empty() ? std::vector{output.empty() ? name_ : output} : targets;
    if (!depfile.empty()) write_depfile(*outputs_, depfile, made, storage_->uses());
    outputs_->commit();
    if (!depfile.empty()) date_targets(made);
    report_set_aside(std::exchange(outputs_, nullptr)->set_aside());
}

void Tool::report_set_aside(const std::vector<std::pair<Path, Path>>& files) {
    for (const auto& [file, copy] : files)
        reporter.note(
            fmt::format("{} was made again; in case it was edited, it is kept as {}", file.string(), copy.string()));
}

int Tool::fail(const Error& error) {
    reporter.warnings(diagnostics.warnings(), false);
    reporter.error(error.where(), reporter.with_advice(error.where(), error.what(), error.code()));
    return static_cast<int>(error.fault());
}

void Tool::settle_warnings() {
    const Diagnostics settled = std::exchange(diagnostics, {});
    reporter.warnings(settled.warnings(), is_strict_);
    if (is_strict_ && !settled.warnings().empty())
        throw InputError({}, fmt::format("--strict fails on {}", counted(settled.warnings().size(), "warning")));
}

void Tool::lap(std::string_view stage) {
    const auto now = std::chrono::steady_clock::now();
    if (has_timings_) reporter.timing(stage, std::chrono::duration<double>(now - lap_start_).count());
    const std::lock_guard lock(kernel_mutex_);
    for (const auto& [kernel, seconds] : std::exchange(kernel_seconds_, {}))
        reporter.timing(fmt::format("of that, the kernel {}", kernel), seconds);
    lap_start_ = now;
}

Style Tool::load_style() {
    return mapbake::load_style(style, *storage_);
}

std::unique_ptr<Device> Tool::open_device(double gpu_saving) {
    auto device = choose_device(device_choice, gpu_saving);
    watch(*device);
    lap("open the device");
    return device;
}

void Tool::watch(Device& device) {
    const DeviceTraits& traits = device.traits();
    if ((!traits.is_host || is_verbose_ || has_timings_) && std::exchange(named_device_, traits.name) != traits.name)
        reporter.note("the kernels run on " + traits.name);
    if (!has_timings_) return;
    device.on_kernel_done = [this](std::string_view kernel, double seconds) {
        const std::lock_guard lock(kernel_mutex_);
        kernel_seconds_[kernel] += seconds;
    };
}

}  // namespace mapbake::tools
