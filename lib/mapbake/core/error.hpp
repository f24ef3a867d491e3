#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace mapbake {

/// A place in a file. Lines and columns count from 1; 0 or an empty name means unknown.
struct Location {
    std::string file;
    int line = 0;
    int column = 0;
};

/// `file:line:column`, without the parts that are unknown.
std::string to_string(const Location& where);

/// Whose fault a failure is. The values are the tools' exit statuses.
enum class Fault { input = 1, usage = 2, system = 3 };

/// Everything that the library throws on purpose. `what()` is the cause, without the location.
class Error : public std::runtime_error {
public:
    Error(Fault fault, Location where, const std::string& cause, std::string_view code = {})
        : std::runtime_error(cause), fault_(fault), where_(std::move(where)), code_(code) {}

    [[nodiscard]] Fault fault() const { return fault_; }
    [[nodiscard]] const Location& where() const { return where_; }
    /// Empty, or a literal that names a cause for which a program may offer a remedy in its own terms.
    [[nodiscard]] std::string_view code() const { return code_; }

private:
    Fault fault_;
    Location where_;
    std::string_view code_;
};

/// A file is missing, damaged or past a limit.
struct InputError : Error {
    InputError(Location where, const std::string& cause, std::string_view code = {})
        : Error(Fault::input, std::move(where), cause, code) {}
};

/// The caller asked for something that makes no sense.
struct UsageError : Error {
    explicit UsageError(const std::string& cause, std::string_view code = {}) : Error(Fault::usage, {}, cause, code) {}
};

/// The disk or a device failed.
struct SystemError : Error {
    SystemError(Location where, const std::string& cause, std::string_view code = {})
        : Error(Fault::system, std::move(where), cause, code) {}
};

}  // namespace mapbake
