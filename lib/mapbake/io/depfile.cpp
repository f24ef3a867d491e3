#include "mapbake/io/depfile.hpp"

#include <algorithm>
#include <filesystem>

#include "mapbake/core/error.hpp"

namespace mapbake {
namespace {

bool is_prerequisite(const FileUse& use) {
    if (Path(use.path).filename().string().starts_with(own_file_prefix)) return false;
    return use.kind == FileUse::Kind::read || use.kind == FileUse::Kind::listed;
}

std::string escaped(const std::string& path) {
    std::string text;
    for (const char c : path) {
        if (c == '\n' || c == '\r' || c == '\t' || c == ';' || c == '=' || c == '|') {
            throw InputError({path}, "a depfile cannot name a path with a line break, a tab, ';', '=' or '|' in it");
        }
        if (c == ' ' || c == '#' || c == ':') text += '\\';
        if (c == '$') text += '$';
        text += c;
    }
    return text;
}

}  // namespace

std::string dependency_rule(const std::vector<std::string>& targets, std::span<const FileUse> uses) {
    const std::string here = (std::filesystem::current_path() / "").string();
    std::vector<std::string> paths;
    for (const FileUse& use : uses) {
        if (!is_prerequisite(use)) continue;
        paths.push_back(escaped(use.path.starts_with('/') ? use.path : here + use.path));
        // To Make, "my mod (2)" is a member of an archive.
        if (use.kind == FileUse::Kind::listed && use.path.ends_with(')')) paths.back() += "/.";
    }
    std::ranges::sort(paths);
    paths.erase(std::unique(paths.begin(), paths.end()), paths.end());

    std::string rule;
    for (const auto& target : targets) rule += (rule.empty() ? "" : " ") + escaped(target);
    rule += ':';
    for (const auto& path : paths) rule.append(" \\\n  ").append(path);
    rule += "\n\n";
    // An input that is also a target of an empty rule may be deleted without stopping Make.
    for (const auto& path : paths) rule.append(path).append(":\n");
    return rule;
}

void write_depfile(const Path& path, std::string_view rule, std::span<const FileUse> uses) {
    if (was_read(path, uses)) throw overwrite_error(path);
    if (!std::filesystem::is_regular_file(path) || read_file(path.string()) != rule) write_file(path, rule);
}

bool looks_stale(const std::string& target, std::span<const FileUse> uses) {
    const auto date_of = [](const std::string& path) { return stamp_of(path).value_or(FileStamp()).modified; };
    const std::int64_t made = date_of(target);
    return std::ranges::any_of(uses,
                               [&](const FileUse& use) { return is_prerequisite(use) && date_of(use.path) > made; });
}

}  // namespace mapbake
