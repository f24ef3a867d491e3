#pragma once

#include <atomic>

/// Stops the work of the whole process by an exception, so that destructors clean up.
namespace mapbake {

/// It is no `std::exception`, so that nothing takes it for a fault to recover from.
struct Interrupted {};

/// Once this is set, each thread throws at its next task, read, write or wait for a lock. A signal handler may set it.
inline std::atomic<bool> is_interrupted = false;

inline void throw_if_interrupted() {
    if (is_interrupted) throw Interrupted();
}

}  // namespace mapbake
