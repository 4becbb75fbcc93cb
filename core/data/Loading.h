#pragma once

#include "core/data/Origin.h"
#include "core/data/images/Extractor.h"

namespace shiftlab {

/// A dataset for each domain in a file or an image folder; each one's origin names its domain.
/// Every failure is an InputError that starts with the path. Without `networks`, images can only
/// go through the descriptors.
std::vector<Dataset> loadDomains(const DatasetOrigin &origin, RunContext &context,
                                 const NetworkFactory &networks = {});

/// `origin`, set to read its columns in the order of the first of `others` that is a table with
/// the same headings, if their order differs.
DatasetOrigin withColumnOrderOf(DatasetOrigin origin, const std::vector<DatasetOrigin> &others);

/// Like loadDomains(), where there must be one domain.
Dataset loadDataset(const DatasetOrigin &origin, RunContext &context,
                    const NetworkFactory &networks = {});

} // namespace shiftlab
