#include "mapbake/storage/depfile.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "mapbake/core/error.hpp"

namespace mapbake {
namespace {

bool is_prerequisite(const FileUse& use) {
    return use.kind != FileUse::Kind::sought && !Path(use.path).filename().string().starts_with(own_file_prefix);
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

/// Ninja 1.11 ends a name at the first of these, with no way to escape them, and Make gives the others a meaning.
constexpr std::string_view unreadable_characters = "\"&'<>^`\n\r\t%*;=?[\\]|";

/// Other names for paths that have such characters. Make and Ninja follow links, so the dates are the same.
class Aliases {
public:
    std::string readable(const std::string& path) {
        const std::size_t last = path.find_last_of(unreadable_characters);
        if (last == std::string::npos) return path;
        const std::size_t end = std::min(path.find('/', last), path.size());
        const auto [alias, is_new] = aliases_.try_emplace(path.substr(0, end));
        if (is_new) alias->second = link_to(alias->first);
        return alias->second + path.substr(end);
    }

private:
    static std::string link_to(const std::string& path) {
        const auto cache = platform::cache_folder();
        if (!cache) return path;
        const std::string link =
            platform::real_path(*cache).generic_string() + "/links/" + hash_to_string(hash_text(path));
        const bool is_readable = link.find_first_of(unreadable_characters) == std::string::npos;
        return is_readable && platform::make_link(link, path) ? link : path;
    }

    std::map<std::string, std::string> aliases_;
};

}  // namespace

void write_depfile(OutputSet& outputs, const Path& path, const std::vector<std::string>& targets,
                   std::span<const FileUse> uses) {
    const Path here = platform::working_folder();
    Aliases aliases;
    std::set<std::string> inputs;
    for (const FileUse& use : uses) {
        if (!is_prerequisite(use)) continue;
        std::string input = escaped(aliases.readable((here / use.path).generic_string()));
        // To Make, "my mod (2)" is a member of an archive.
        if (use.kind == FileUse::Kind::listed && input.ends_with(')')) input += "/.";
        inputs.insert(std::move(input));
    }
    std::string rule;
    for (const auto& target : targets) rule += (rule.empty() ? "" : " ") + escaped(target);
    rule += ':';
    for (const auto& input : inputs) rule.append(" \\\n  ").append(input);
    rule += "\n\n";
    // An input that is also a target of an empty rule may be deleted without stopping Make.
    for (const auto& input : inputs) rule.append(input).append(":\n");
    outputs.write(path, rule, OutputSet::IfEqual::keep_date);
}

bool looks_stale(const Path& target, std::span<const FileUse> uses) {
    const std::int64_t made = platform::status_of(target).modified;
    return std::ranges::any_of(uses, [&](const FileUse& use) {
        return is_prerequisite(use) && platform::status_of(use.path).modified > made;
    });
}

void date_targets(const std::vector<std::string>& targets) {
    for (const std::string& target : targets) platform::touch(target);
}

}  // namespace mapbake
