#pragma once

#include "core/base/Files.h"

namespace shiftlab {

/// Judged by the file's first bytes.
bool isGzipFile(const Path &path);

/// The decompressed content. Throws an InputError if the file is damaged or cut short.
std::string readGzipFile(const Path &path);

} // namespace shiftlab
