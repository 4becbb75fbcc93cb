#pragma once

#include "core/data/readers/ArrayFile.h"

namespace shiftlab {

/// A MATLAB file, version 4 to 7.3.
std::unique_ptr<ArrayFile> openMatFile(const Path &path);

} // namespace shiftlab
