#include "mapbake/storage/file_record.hpp"

#include <algorithm>

#include "mapbake/core/text.hpp"

namespace mapbake {

FileRecord::FileRecord(std::string_view text) {
    while (!text.empty()) {
        std::string_view name = take_line(text);
        const std::string_view hash = take_until(name, ' ');
        add(std::string(name), std::string(hash));
    }
}

void FileRecord::add(std::string name, std::string hash) {
    const auto leads_out = [](std::string_view part) { return part.empty() || part == "." || part == ".."; };
    if (!name.empty() && name.find_first_of("\\:") == std::string::npos &&
        std::ranges::none_of(split(name, '/'), leads_out))
        entries_.emplace(std::move(name), std::move(hash));
}

void FileRecord::erase(const std::string& name) {
    while (has(name)) entries_.erase(entries_.lower_bound({name, ""}));
}

bool FileRecord::has(const std::string& name) const {
    const auto first = entries_.lower_bound({name, ""});
    return first != entries_.end() && first->first == name;
}

bool FileRecord::has(const std::string& name, std::string_view hash) const {
    return entries_.contains({name, std::string(hash)});
}

std::set<std::string> FileRecord::names() const {
    std::set<std::string> names;
    for (const auto& entry : entries_) names.insert(entry.first);
    return names;
}

std::string FileRecord::text() const {
    std::string text;
    for (const auto& [name, hash] : entries_) text.append(hash).append(" ").append(name).append("\n");
    return text;
}

}  // namespace mapbake
