#pragma once

#include <cstdio>
#include <filesystem>

namespace shiftlab {

/// The file of the running program.
std::filesystem::path programPath();

bool isTerminal(std::FILE *stream);

} // namespace shiftlab
