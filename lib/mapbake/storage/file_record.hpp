#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>

namespace mapbake {

/// Which files a command wrote into a folder, and what they held. As a file, it has a line `HASH NAME` for each. A name
/// may have several hashes.
class FileRecord {
public:
    /// Stands for any content.
    static constexpr std::string_view sidecar_hash = "sidecar";

    FileRecord() = default;
    explicit FileRecord(std::string_view text);

    /// A name that leads out of the folder is dropped, since files are deleted on the record's word.
    void add(std::string name, std::string hash);
    void erase(const std::string& name);

    [[nodiscard]] bool is_empty() const { return entries_.empty(); }
    [[nodiscard]] bool has(const std::string& name) const;
    [[nodiscard]] bool has(const std::string& name, std::string_view hash) const;
    [[nodiscard]] std::set<std::string> names() const;
    [[nodiscard]] std::string text() const;

private:
    std::set<std::pair<std::string, std::string>> entries_;
};

}  // namespace mapbake
