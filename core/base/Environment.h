#pragma once

#include "core/base/Files.h"

namespace shiftlab {

/// Where downloads and extracted features are kept: SHIFTLAB_CACHE, else XDG_CACHE_HOME/shiftlab,
/// else ~/.cache/shiftlab. It may not exist yet.
Path cacheFolder();

/// Empty if it is not set.
std::string environmentVariable(const char *name);

} // namespace shiftlab
