#pragma once

#include <filesystem>
#include <limits>

namespace shiftlab {

/// How much of the computer a process may use. Infinity means that nothing sets a limit.
struct Limits
{
    double memoryBytes = std::numeric_limits<double>::infinity();
    double cores = std::numeric_limits<double>::infinity(); ///< A quota may be 1.5 cores.
};

/// The tightest limits of this process's control groups (version 1 or 2) and of the groups that
/// contain them. Containers, systemd and Slurm all set theirs this way. /proc and /sys are looked
/// for under `root`.
Limits controlGroupLimits(const std::filesystem::path &root = "/");

/// The bytes that this process can have: the least of the computer's memory, the control groups'
/// limit, and the limits of `ulimit -v` and `ulimit -d`.
double memoryLimit();

} // namespace shiftlab
