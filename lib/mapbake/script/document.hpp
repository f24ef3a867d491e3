#pragma once

#include <forward_list>
#include <optional>
#include <string>
#include <vector>

#include "mapbake/core/diagnostics.hpp"
#include "mapbake/core/line_index.hpp"
#include "mapbake/script/node.hpp"

namespace mapbake::script {

/// A parsed file of Paradox script. Like the games, it reads on past unbalanced braces and quotes, with a warning.
class Document {
public:
    /// Throws InputError only past `limits::nesting_depth`.
    Document(std::string file, std::string text, Diagnostics& diagnostics);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    /// A block of the file's top-level items.
    [[nodiscard]] const Node& root() const { return nodes_.front(); }
    [[nodiscard]] const std::string& file() const { return file_; }
    [[nodiscard]] const std::string& text() const { return text_; }
    /// Not thread-safe: lines are counted at the first call.
    [[nodiscard]] Location locate(std::size_t offset) const;
    /// The same without the file, which spares a copy of its name.
    [[nodiscard]] Location line_and_column(std::size_t offset) const;
    [[nodiscard]] Location locate(const Node& node) const { return locate(node.offset); }

private:
    class Parser;

    std::string file_;
    std::string text_;
    std::vector<Node> nodes_;
    /// Texts that differ from the file's bytes: unescaped strings, and results of arithmetic.
    std::forward_list<std::string> derived_;
    mutable std::optional<LineIndex> lines_;
};

}  // namespace mapbake::script
