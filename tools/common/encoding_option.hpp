#pragma once

#include <string>

#include "common/tool.hpp"
#include "mapbake/io/table_file.hpp"

namespace mapbake::tools {

/// For the tools that read tables.
class EncodingOption {
public:
    explicit EncodingOption(Tool& tool) {
        tool.text("--encoding", "NAME", name_, "That of tables which are not UTF-8 or UTF-16, such as windows-1252");
        tool.reporter.advise("table-encoding", "or name its encoding with --encoding, such as windows-1252");
    }

    /// Empty if none was given. Throws UsageError for an unknown one.
    [[nodiscard]] const std::string& name() const {
        check_encoding(name_);
        return name_;
    }

private:
    std::string name_;
};

}  // namespace mapbake::tools
