#include "common/bake_journal.hpp"

#include <algorithm>
#include <cstdio>

#include "common/process.hpp"
#include "mapbake/core/error.hpp"
#include "mapbake/core/hash.hpp"
#include "mapbake/core/text.hpp"
#include "mapbake/io/depfile.hpp"
#include "mapbake/journal/staging.hpp"

namespace mapbake::tools {
namespace {

constexpr const char* bake_name = "mapbake bake";
/// The depfile's target.
constexpr const char* map_name = "map.png";

void say(const std::string& where, const char* severity, const std::string& message) {
    std::fprintf(stderr, "%s: %s: %s\n", where.empty() ? bake_name : where.c_str(), severity, message.c_str());
}

class BakeJournal {
public:
    explicit BakeJournal(const std::vector<std::string>& arguments) : staging_(arguments[1]), depfile_(arguments[2]) {
        const auto split = std::find(arguments.begin() + 3, arguments.end(), "--");
        flags_.assign(arguments.begin() + 3, split);
        if (split != arguments.end()) settings_.assign(split + 1, arguments.end());
    }

    int begin() {
        lock_standard_input();
        staging_.clear();
        for (const std::string& program : {settings_.at(0), executable_path().string()})
            settings_.push_back(hash_to_string(hash_stamp(stamp_of(program).value_or(FileStamp()))));
        settings_.erase(settings_.begin());
        const std::uint64_t key = staging_.key_of(settings_);

        Journal last = has("--force") ? Journal() : staging_.journal();
        std::size_t warnings = 0;
        for (const Step& step : last.steps) warnings += step.warnings;
        // A step that warned runs again for whoever must fail on its warnings, or wants to see them all.
        const bool repeats_warnings = warnings > 0 && (has("--strict") || has("--verbose"));
        if (last.key != key || repeats_warnings || !staging_.are_intact(last.steps)) {
            for (Step& step : last.steps) {
                if (repeats_warnings && step.warnings > 0) step.key = 0;
            }
            last.key = key;
            staging_.begin(last);
            return bake_has_work;
        }
        if (looks_stale(target(), update_depfile(last))) touch(target());
        if (!has("--quiet")) {
            const std::string rest = warnings > 0 ? "; --verbose repeats its " + counted(warnings, "warning") : "";
            say({}, "note", staging_.folder().string() + " is up to date" + rest);
        }
        return 0;
    }

    int commit() {
        const Journal outcome = staging_.outcome();
        // First, so that a failure to write it leaves the bake folder as it was.
        const bool has_depfile = !update_depfile(outcome).empty();
        const auto changed = staging_.commit(outcome);
        // Even if it was kept, or Make would never settle.
        if (has_depfile) touch(target());
        if (std::ranges::count(changed, map_name) > 0 && !has("--quiet")) warn_of_older_pictures(outcome);
        return 0;
    }

private:
    [[nodiscard]] bool has(std::string_view flag) const { return std::ranges::count(flags_, flag) > 0; }

    [[nodiscard]] std::string target() const { return (staging_.folder() / map_name).string(); }

    /// Gives what it lists, which is nothing if no depfile is wanted.
    [[nodiscard]] std::vector<FileUse> update_depfile(const Journal& journal) const {
        if (depfile_.empty()) return {};
        std::vector<FileUse> sources;
        for (const Step& step : journal.steps) sources.insert(sources.end(), step.sources.begin(), step.sources.end());
        write_depfile(depfile_, dependency_rule({target()}, sources), sources);
        return sources;
    }

    /// Pictures that were drawn by hand, or edited, are not the bake's to delete. But they may now show another map.
    void warn_of_older_pictures(const Journal& outcome) const {
        auto entries = list_folder(staging_.folder().string());
        std::ranges::sort(entries, {}, &FolderEntry::name);
        for (const auto& [name, is_folder] : entries) {
            const bool is_picture = name == "map.svg" || (name.starts_with("map@") && name.ends_with("x.png"));
            if (is_picture && outcome.hash_of(name) == 0)
                say((staging_.folder() / name).string(), "warning", "this is left from an earlier bake");
        }
    }

    Staging staging_;
    std::string depfile_;
    std::vector<std::string> flags_;
    std::vector<std::string> settings_;
};

}  // namespace

int run_bake_journal(const std::vector<std::string>& arguments) {
    try {
        prepare_process();
        if (arguments.size() < 3 || (arguments[0] != "begin" && arguments[0] != "commit"))
            throw UsageError("--journal is for 'mapbake bake' to call");
        BakeJournal journal(arguments);
        return arguments[0] == "begin" ? journal.begin() : journal.commit();
    } catch (const Error& error) {
        say(to_string(error.where()), "error", error.what());
        return static_cast<int>(error.fault());
    } catch (const std::exception& error) {
        say({}, "error", error.what());
        return static_cast<int>(Fault::system);
    }
}

}  // namespace mapbake::tools
