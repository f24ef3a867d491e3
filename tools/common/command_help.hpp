#pragma once

#include <string>
#include <vector>

/// A command's option table, and the help, man page and shell completion that are written from it.
namespace mapbake::tools {

struct OptionHelp {
    std::string heading;
    /// Such as `-o` and `--output`, or a positional argument's one word.
    std::vector<std::string> names;
    /// What its value is called, or its choices between bars. Empty for a flag or a positional argument.
    std::string value;
    std::string help;

    [[nodiscard]] bool is_positional() const { return !names.front().starts_with('-'); }
};

struct CommandHelp {
    std::string name;
    std::string summary;
    std::string usage;
    /// Those of one heading are together.
    std::vector<OptionHelp> options;
    std::vector<std::string> examples;

    /// The summary, up to its first stop or colon.
    [[nodiscard]] std::string brief() const;
};

std::string help_text(const CommandHelp& command);

std::string man_page(const CommandHelp& command);
/// The command's entry in the list on mapbake's own page.
std::string man_entry(const CommandHelp& command);

/// The command's part of a completion file. cmake/manuals has what goes around the parts.
std::string bash_completion(const CommandHelp& command);
std::string zsh_completion(const CommandHelp& command);
std::string fish_completion(const CommandHelp& command);

}  // namespace mapbake::tools
