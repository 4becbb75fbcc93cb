#pragma once

#include <cstdio>
#include <filesystem>

namespace shiftlab {

/// The file of the running program.
std::filesystem::path programPath();

bool isTerminal(std::FILE *stream);

/// Flushes the streams and ends the program. The libraries' destructors are skipped: libtorch's
/// alone take 80 ms.
[[noreturn]] void exitQuickly(int status);

} // namespace shiftlab
