#pragma once

#include "core/base/TextFile.h"
#include "core/data/readers/ArrayFile.h"
#include "core/data/readers/Parquet.h"

namespace shiftlab {

enum class SourceKind {
    Arrays,
    AnnData,
    Table,
    Parquet,
    Libsvm,
    Arff,
    ImageList,
    ImageTable,
    ImageFolder
};

/// Tells the format by the file's first bytes and its extension. It returns null for text, Parquet
/// and workbooks. A file of a known kind that cannot be read is refused with what to do instead.
std::unique_ptr<ArrayFile> openArrayFile(const Path &path, const ReadOptions &options);

/// Opens text, which may be compressed with gzip, or gives a workbook's sheet as CSV.
std::unique_ptr<TextFile> openTextFile(const Path &path, const ReadOptions &options);

/// Tells the format by the first lines.
SourceKind formatOf(const TextFile &file);

} // namespace shiftlab
