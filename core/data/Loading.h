#pragma once

#include "core/data/Agreement.h"
#include "core/data/Origin.h"
#include "core/data/images/Extractor.h"

namespace shiftlab {

/// A dataset for each domain in a file or an image folder; each one's origin names its domain.
/// Every failure is an InputError that starts with the path. Without `networks`, images can only
/// go through the descriptors.
std::vector<Dataset> loadDomains(const DatasetOrigin &origin, RunContext &context,
                                 const NetworkFactory &networks = {});

/// Like loadDomains(), where there must be one domain.
Dataset loadDataset(const DatasetOrigin &origin, RunContext &context,
                    const NetworkFactory &networks = {});

/// The datasets of each origin, read so that the tables among them agree about their columns with
/// each other and with those `beside` them; see agreeingOrigin(). With `oneEach`, an origin must
/// hold one domain.
std::vector<std::vector<Dataset>> loadTogether(const std::vector<DatasetOrigin> &origins,
                                               const std::vector<SharedDataset> &beside,
                                               bool oneEach, RunContext &context,
                                               const NetworkFactory &networks = {});

} // namespace shiftlab
