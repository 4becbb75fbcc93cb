#pragma once

#include "core/base/RunContext.h"
#include "core/data/Dataset.h"

namespace shiftlab {

/// How one domain would be read.
struct DomainPreview
{
    Dataset head; ///< The first rows and columns, with the whole domain's classes and notes.
    Index size = 0;
    Index width = 0; ///< 0 for images, whose features are not extracted yet.
    Indices classSizes;
    std::vector<Picture> pictures; ///< Of the first rows, if there are images; empty if unreadable.
};

struct Preview
{
    Strings optionKeys; ///< The reading options that apply to this kind of file.
    Strings fields;     ///< Its variables or columns.
    std::vector<DomainPreview> domains;
    std::string problem; ///< Why there are no domains.
};

/// Reads a file in full, and only lists images. It throws nothing but Cancelled.
Preview previewOf(const DatasetOrigin &origin, RunContext &context);

} // namespace shiftlab
