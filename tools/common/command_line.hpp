#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace mapbake::tools {

/// One tool's options. It wraps CLI11, whose headers are too slow to compile into every tool.
///
/// A name is `--long`, `-s,--long` or, for a positional argument, `WORD`. `value` is what the help calls the value.
class CommandLine {
public:
    enum class Need { optional, required };

    CommandLine(const std::string& tool, const std::string& summary, const std::vector<std::string>& examples);
    ~CommandLine();

    void flag(const std::string& name, bool& target, const std::string& help);
    /// A pair such as `--wrap,!--no-wrap`.
    void flag(const std::string& name, std::optional<bool>& target, const std::string& help);
    void text(const std::string& name, const std::string& value, std::string& target, const std::string& help,
              Need need = Need::optional);
    void texts(const std::string& name, const std::string& value, std::vector<std::string>& target,
               const std::string& help, Need need = Need::optional);
    void choice(const std::string& name, const std::vector<std::string>& choices, std::string& target,
                const std::string& help);
    void integer(const std::string& name, const std::string& value, int& target, int least, int most,
                 const std::string& help, Need need = Need::optional);
    void number(const std::string& name, const std::string& value, double& target, double least, double most,
                const std::string& help);
    /// Options that are added from now on are listed under `heading`.
    void section(const std::string& heading);

    /// False if it printed the help or the version, and there is nothing more to do. Throws UsageError.
    bool parse(int argc, const char* const* argv);
    [[nodiscard]] bool was_given(const std::string& name) const;

private:
    struct Parser;
    std::unique_ptr<Parser> parser_;
};

}  // namespace mapbake::tools
