#pragma once

#include <stdexcept>
#include <string>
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
    Error(Fault fault, Location where, const std::string& cause)
        : std::runtime_error(cause), fault_(fault), where_(std::move(where)) {}

    [[nodiscard]] Fault fault() const { return fault_; }
    [[nodiscard]] const Location& where() const { return where_; }

private:
    Fault fault_;
    Location where_;
};

/// A file is missing, damaged or past a limit.
struct InputError : Error {
    InputError(Location where, const std::string& cause) : Error(Fault::input, std::move(where), cause) {}
};

/// The caller asked for something that makes no sense.
struct UsageError : Error {
    explicit UsageError(const std::string& cause) : Error(Fault::usage, {}, cause) {}
};

/// The disk or a device failed.
struct SystemError : Error {
    SystemError(Location where, const std::string& cause) : Error(Fault::system, std::move(where), cause) {}
};

}  // namespace mapbake
