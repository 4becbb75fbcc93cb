#pragma once

#include "core/base/RunContext.h"
#include "core/data/Samples.h"

namespace shiftlab {

/// How one domain would be read.
struct DomainPreview
{
    Dataset head; ///< The first rows and features, with all the classes, columns and notes.
    Index size = 0;
    Index width = 0; ///< 0 for images, whose features are not extracted yet.
    Indices classSizes;
    std::vector<Picture> pictures; ///< Of the first rows, if there are images; empty if unreadable.
};

struct Preview
{
    Strings optionKeys;              ///< The reading options that apply to this kind of file.
    Strings fields;                  ///< Its variables or columns.
    Strings sheets;                  ///< If it is a workbook.
    std::vector<FileColumn> columns; ///< How each column was read, if it is a table.
    std::vector<DomainPreview> domains;
    std::string problem; ///< Why there are no domains.
};

/// Reads a file in full, and only lists images. A table is read to agree with the datasets `beside`
/// it. It throws nothing but Cancelled.
Preview previewOf(const DatasetOrigin &origin, RunContext &context,
                  const std::vector<SharedDataset> &beside = {});

/// Whether the file could be read otherwise beside these datasets.
bool mayBeSettledBy(const Preview &preview, const std::vector<SharedDataset> &beside);

} // namespace shiftlab
