#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "mapbake/core/diagnostics.hpp"

namespace spdlog {
class logger;
}

namespace mapbake::tools {

enum class Verbosity { quiet, normal, verbose };

/// Everything that a tool says on standard error, as `file:line:col: severity: message`. Without a file, the tool's
/// name stands there.
class Reporter {
public:
    explicit Reporter(std::string tool);

    void set_verbosity(Verbosity verbosity);

    /// The library's messages name no options. This adds the remedy for an error's or a warning's code, if it has one.
    [[nodiscard]] std::string with_advice(const Location& where, std::string_view message, std::string_view code) const;
    /// For a tool that has a remedy of its own. Both are literals. `{}` in the advice stands for the file.
    void advise(std::string_view code, std::string_view advice) { advice_[code] = advice; }

    void error(const Location& where, std::string_view message);
    /// Prints the first few of each code and counts the rest; all of them if verbose.
    void warnings(std::span<const Warning> warnings, bool as_errors, std::size_t shown_of_each_code = 3);
    void note(std::string_view message);
    /// Only if verbose.
    void detail(std::string_view message);
    /// Even if quiet.
    void timing(std::string_view stage, double seconds);

private:
    [[nodiscard]] std::string format(const Location& where, std::string_view severity, std::string_view message) const;

    std::string tool_;
    Verbosity verbosity_ = Verbosity::normal;
    std::map<std::string_view, std::string_view> advice_;
    std::shared_ptr<spdlog::logger> log_;
};

/// `text` as valid UTF-8 with no control characters but line breaks, so that a file's bytes cannot steer a terminal.
std::string printable(std::string_view text);

}  // namespace mapbake::tools
