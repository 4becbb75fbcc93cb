#pragma once

#include "core/data/Samples.h"
#include "core/data/readers/FieldRole.h"

namespace shiftlab {

/// The labels or names in a second file: a list with an entry on each line, a table's column, or
/// a vector in a file of arrays. `chosen` names the column or variable, or is empty.
/// A table whose rows are named as the samples are is put in their order.
Strings readSideFile(const Path &path, FieldRole role, const std::string &chosen,
                     const Samples &samples, const std::string &encoding);

} // namespace shiftlab
