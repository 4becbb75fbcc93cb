#pragma once

#include "core/data/readers/ArrayFile.h"

namespace shiftlab {

/// Like openMatFile(), but it also lists the fields of struct arrays, as `name(1).field`.
std::unique_ptr<ArrayFile> openMatRecords(const Path &path);

} // namespace shiftlab
