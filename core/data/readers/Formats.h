#pragma once

#include "core/base/TextFile.h"
#include "core/data/readers/ArrayFile.h"

namespace shiftlab {

enum class SourceKind { Arrays, Table, Libsvm, Arff, ImageList, ImageFolder };

/// By its first bytes and its extension; null for what may be text. A file of a known kind that
/// cannot be read is refused with what to do instead.
std::unique_ptr<ArrayFile> openArrayFile(const Path &path);

/// By its first lines.
SourceKind formatOf(const TextFile &file);

} // namespace shiftlab
