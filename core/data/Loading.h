#pragma once

#include "core/data/Origin.h"
#include "core/data/images/Extractor.h"

namespace shiftlab {

/// A dataset for each domain in a file or an image folder; each one's origin names its domain.
/// Every failure is an InputError that starts with the path. Without `networks`, images can only
/// go through the descriptors.
std::vector<Dataset> loadDomains(const DatasetOrigin &origin, RunContext &context,
                                 const NetworkFactory &networks = {});

/// The same where there must be one domain.
Dataset loadDataset(const DatasetOrigin &origin, RunContext &context,
                    const NetworkFactory &networks = {});

} // namespace shiftlab
