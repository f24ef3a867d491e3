#include "mapbake/io/depfile.hpp"

#include <atomic>
#include <filesystem>
#include <mutex>
#include <set>

#include "mapbake/core/error.hpp"

namespace mapbake {
namespace {

struct Record {
    std::atomic<bool> is_on = false;
    std::mutex mutex;
    std::set<std::string> paths;
};

Record& record() {
    static Record instance;
    return instance;
}

std::string escaped(const std::string& path) {
    if (path.find_first_of("\n\r\t;=|") != std::string::npos) {
        throw InputError({path}, "a depfile cannot name a path with a line break, a tab, ';', '=' or '|' in it");
    }
    std::string text;
    for (const char c : path) {
        if (c == ' ' || c == '#' || c == ':') text += '\\';
        if (c == '$') text += '$';
        text += c;
    }
    return text;
}

}  // namespace

void start_recording_dependencies() {
    record().is_on = true;
}

void note_dependency(const std::string& path) {
    if (!record().is_on) return;
    std::string absolute = std::filesystem::absolute(path).string();
    const std::lock_guard lock(record().mutex);
    record().paths.insert(std::move(absolute));
}

std::string dependency_rule(const std::vector<std::string>& targets) {
    std::string rule;
    for (const auto& target : targets) rule += (rule.empty() ? "" : " ") + escaped(target);
    rule += ':';
    // An input that is also a target of an empty rule may be deleted without stopping Make.
    std::string empty_rules;
    const std::lock_guard lock(record().mutex);
    for (const auto& path : record().paths) {
        rule += " \\\n  " + escaped(path);
        empty_rules += escaped(path) + ":\n";
    }
    return rule + "\n\n" + empty_rules;
}

}  // namespace mapbake
