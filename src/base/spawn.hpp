#pragma once

// What Process is built on. For one thread at a time.

#include "base/process.hpp"

#include <array>

namespace figrender {

struct Pipe {
    Descriptor read, write;
};

/// Both ends close when a program is started. Throws SetupError.
Pipe make_pipe();

/// Starts `command` in process group `group` (0 for a new one), with these standard streams, no
/// other descriptor, and every signal as by default. Throws InputError.
pid_t spawn(const Command& command, const std::array<int, 3>& streams, pid_t group);

/// Waits for the end of a child.
void reap(pid_t id);

} // namespace figrender
