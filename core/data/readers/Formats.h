#pragma once

#include "core/base/TextFile.h"
#include "core/data/readers/ArrayFile.h"
#include "core/data/readers/FieldRole.h"

namespace shiftlab {

enum class SourceKind { Arrays, Table, Libsvm, Arff, ImageList, ImageFolder };

/// By its first bytes and its extension; null for what may be text. A file of a known kind that
/// cannot be read is refused with what to do instead.
std::unique_ptr<ArrayFile> openArrayFile(const Path &path);

/// By its first lines.
SourceKind formatOf(const TextFile &file);

/// The labels or names in a second file: a list with an entry on each line, a table's column, or
/// a vector in a file of arrays. `chosen` names the column or variable, or is empty.
/// A table whose rows are named as the samples are is put in their order.
Strings readSideFile(const Path &path, FieldRole role, const std::string &chosen,
                     const Samples &samples, const std::string &encoding);

} // namespace shiftlab
